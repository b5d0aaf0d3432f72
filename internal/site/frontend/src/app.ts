// The script of every page.
import { startOffline } from "./offline/client";
import { attachSave } from "./offline/save";
import { missingPage } from "./pages/fallback";
import { offlinePage } from "./pages/offline";
import { searchPage } from "./pages/search";
import { securityPage } from "./pages/security";
import { timelinePage } from "./pages/timeline";
import { exposeApi } from "./search/api";
import { need, reachable } from "./site";
import { attachLinks, followAnchors } from "./ui/anchors";
import { attachFilters } from "./ui/filter";
import { attachHeader } from "./ui/header";
import { keepPlace } from "./ui/place";
import { attachShortcuts, attachSuggestions } from "./ui/suggest";

exposeApi();

const { page = "", project = "" } = document.body.dataset;
const pages: Record<string, ((project: string) => unknown) | undefined> = {
  search: searchPage,
  security: securityPage,
  timeline: timelinePage,
  missing: missingPage,
  offline: offlinePage,
  forward: () => {
    if (document.querySelector(".moved :target")) return;
    location.replace(reachable(need("[data-target]", HTMLAnchorElement).href) + location.hash);
  },
};

attachLinks();
attachHeader();
attachShortcuts();
startOffline();
for (const form of document.querySelectorAll<HTMLFormElement>("form[data-suggest]")) attachSuggestions(form);
for (const filters of document.querySelectorAll<HTMLElement>("[data-filters]")) attachFilters(filters);
for (const control of document.querySelectorAll<HTMLElement>("[data-save]")) void attachSave(control, project);
followAnchors(["home", "project", "release"].includes(page) ? project : "");
keepPlace();
pages[page]?.(project);

addEventListener("beforeprint", () => {
  for (const fold of document.querySelectorAll<HTMLDetailsElement>("main details")) fold.open = true;
});
