// The upgrade page. From, to and group are in the URL; what the reader pastes never is.
import { failure } from "../load";
import { type Child, button, copy, count, el, fill, need, stored, turns } from "../site";
import { type Catalog, findRelease, loadCatalog, neighbours } from "../upgrade/data";
import { pastedKeys } from "../upgrade/pasted";
import { type Upgrade, selectUpgrade } from "../upgrade/select";
import { checklist, overview, sections, warnings } from "../upgrade/view";

export function upgradePage(project: string): void {
  const from = need("input[name=from]", HTMLInputElement);
  const to = need("input[name=to]", HTMLInputElement);
  const group = need("select[data-group]", HTMLSelectElement);
  const pasted = need("textarea", HTMLTextAreaElement);
  const results = need("[data-results]", HTMLElement);
  const status = need("[data-status]", HTMLElement);
  const tools = need("[data-tools]", HTMLElement);
  const copier = need("[data-copy]", HTMLElement);
  const done = new Set(stored.get(`done:${project}`));
  const begin = turns();
  let shown: { catalog: Catalog; upgrade: Upgrade } | undefined;

  const render = (): void => {
    const keys = pastedKeys(pasted.value);
    const parts = shown ? sections(shown.catalog, shown.upgrade, { group: group.value, pasted: keys, done }) : [];
    results.classList.toggle("long", (shown?.upgrade.entries.length ?? 0) > 1500);
    fill(results, parts);
    fill(need("[data-warnings]", HTMLElement), shown ? warnings(shown.upgrade) : []);
    fill(
      need("[data-outline]", HTMLElement),
      parts.map(({ id, dataset }) =>
        el("li", {}, el("a", { href: `#${id}` }, dataset.title, " ", el("small", {}, dataset.size))),
      ),
    );
    const affected = results.querySelectorAll("[data-affects]").length;
    need("[data-affected]", HTMLElement).textContent =
      pasted.value.trim() && `Found ${count(keys.size, "name")}, matching ${count(affected, "change")}.`;
    tools.hidden = !shown;
    results.ariaBusy = "false";
  };
  const refuse = (...message: Child[]): void => {
    shown = undefined;
    fill(status, message);
    render();
  };
  const problem = (...message: Child[]): HTMLElement => el("span", { class: "failure", role: "alert" }, ...message);

  const answer = async (catalog: Catalog, isCurrent: () => boolean): Promise<void> => {
    const [start, end] = [from, to].map(({ value }) => findRelease(catalog, value));
    if (!start || !end) {
      const typed = (start ? to : from).value.trim();
      const nearest = neighbours(catalog, typed).map(({ version }) => version);
      refuse(
        typed
          ? problem(`${catalog.name} has no release ${typed}; nearest: ${nearest.join(" and ") || "none"}.`)
          : "Pick the version that you run and the one that you want.",
      );
      return;
    }
    if (catalog.releases.indexOf(start) > catalog.releases.indexOf(end)) {
      refuse(
        problem(`The range is reversed: ${start.version} is newer than ${end.version}. `, button("Swap them", swap)),
      );
      return;
    }
    const upgrade = await selectUpgrade(catalog, start, end);
    if (!isCurrent()) return;
    const slugs = [...new Set([...upgrade.entries, ...upgrade.had].flatMap(({ note }) => note.groups ?? []))].sort();
    const chosen = new URLSearchParams(location.search).get("group") ?? "";
    fill(group, [group.options[0], ...slugs.map((slug) => el("option", { value: slug }, catalog.groups[slug]))]);
    group.value = slugs.includes(chosen) ? chosen : "";
    group.hidden = slugs.length === 0;
    shown = { catalog, upgrade };
    fill(status, overview(upgrade));
    render();
  };
  const run = async (): Promise<void> => {
    const isCurrent = begin();
    results.ariaBusy = "true";
    try {
      const catalog = await loadCatalog(project);
      if (isCurrent()) await answer(catalog, isCurrent);
    } catch {
      // After a deploy the files have other names, which only a fresh page knows.
      if (isCurrent())
        refuse(
          failure("The notes of these releases", () => {
            location.reload();
          }),
        );
    }
  };
  const record = (): boolean => {
    const url = new URL(location.href);
    url.search = new URLSearchParams({
      from: from.value.trim(),
      to: to.value.trim(),
      ...(group.value && { group: group.value }),
    }).toString();
    const changed = url.search !== location.search;
    url.hash = "";
    if (changed) history.pushState(null, "", url);
    return changed;
  };
  const pick = (): void => {
    if (record()) void run();
  };
  const swap = (): void => {
    [from.value, to.value] = [to.value, from.value];
    pick();
  };
  const restore = (): void => {
    const asked = new URLSearchParams(location.search);
    if (shown && location.hash !== "" && asked.get("from") === from.value && asked.get("to") === to.value) return; // a jump within the page
    from.value = asked.get("from") ?? from.defaultValue;
    to.value = asked.get("to") ?? to.defaultValue;
    void run();
  };

  from.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    pick();
  });
  from.form?.addEventListener("change", pick);
  group.addEventListener("change", () => {
    record();
    render();
  });
  let pause = 0;
  pasted.addEventListener("input", () => {
    results.ariaBusy = "true";
    clearTimeout(pause);
    pause = window.setTimeout(render, 150);
  });
  results.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    if (target.checked) done.add(target.value);
    else done.delete(target.value);
    stored.set(`done:${project}`, [...done]);
  });
  copier.addEventListener(
    "click",
    () => void copy(checklist(`${shown?.catalog.name ?? ""} ${from.value} to ${to.value}`, document), copier),
  );
  addEventListener("popstate", restore);
  restore();
}
