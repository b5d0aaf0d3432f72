// The script of every page.
import { startOffline } from "./offline/client";
import { followKubernetesLink, searchPage } from "./pages/search";
import { withPart } from "./part";
import { exposeApi } from "./search/api";
import { need, reachable } from "./site";
import { attachLinks, followAnchors } from "./ui/anchors";
import { attachFilters } from "./ui/filter";
import { attachFinals } from "./ui/finals";
import { attachHeader } from "./ui/header";
import { lendNotes } from "./ui/lend";
import { forward } from "./ui/locate";
import { attachOutline } from "./ui/outline";
import { keepPlace } from "./ui/place";
import { attachShortcuts, attachSuggestions } from "./ui/suggest";

lendNotes();
exposeApi();

const { page = "", project = "" } = document.body.dataset;

function startPage(): void {
  if (["home", "project", "search"].includes(page) && followKubernetesLink()) return;
  switch (page) {
    case "search":
      searchPage();
      break;
    case "security":
    case "timeline":
    case "missing":
    case "offline":
      withPart("pages", (part) => part[`${page}Page`](project));
      break;
    case "forward":
      void forward(project, reachable(need("[data-target]", HTMLAnchorElement).href));
  }
}

attachLinks();
attachHeader();
attachShortcuts();
startOffline();
for (const form of document.querySelectorAll<HTMLFormElement>("form[data-suggest]")) attachSuggestions(form);
attachOutline();
attachFinals();
const filtered = [...document.querySelectorAll<HTMLElement>("[data-filters]")].map(attachFilters);
for (const control of document.querySelectorAll<HTMLElement>("[data-save]"))
  withPart("save", ({ attachSave }) => attachSave(control, project));
followAnchors(["home", "project", "release", "group"].includes(page) ? project : "");
keepPlace(Promise.all(filtered));
startPage();

addEventListener("beforeprint", () => {
  for (const fold of document.querySelectorAll<HTMLDetailsElement>("main details")) fold.open = true;
});
