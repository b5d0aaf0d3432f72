// The upgrade page. The range and the filters are in the URL; what the reader pastes never is.
import { t } from "../labels";
import { failure } from "../load";
import { type Child, button, copy, decode, el, fill, need, turns } from "../site";
import { type Advisory, advisoriesOf } from "../upgrade/advisories";
import { type Answer, check } from "../upgrade/check";
import { actions, checklist } from "../upgrade/checklist";
import { commandOf } from "../upgrade/command";
import { Controls } from "../upgrade/controls";
import { type Catalog, loadCatalog, loadEarlier, loadFile, loadTables } from "../upgrade/data";
import { loadExposures } from "../upgrade/exposure";
import { filterOf } from "../upgrade/filter";
import { ticked } from "../upgrade/items";
import { neighbours } from "../upgrade/locate";
import { type Markup, loadMarkup } from "../upgrade/markup";
import { Ticks, recallPasted, rememberPasted } from "../upgrade/memory";
import { endAt, isReversed, locateEnd, selectUpgrade } from "../upgrade/select";
import { notesOf, overview, sections, unchecked, warnings } from "../upgrade/view";

/** An answer, with all that it takes to show it. */
type Outcome = Answer & { markup: Markup; advisories: Advisory[] };

/** Beyond this many entries, the browser may skip laying out those that are out of view. */
const longList = 1500;
const typingPauseMs = 150;

function asked(name: string): string | null {
  return new URLSearchParams(location.search).get(name);
}

function problem(...message: Child[]): HTMLElement {
  return el("span", { class: "failure", role: "alert" }, ...message);
}

class UpgradePage {
  private readonly from = need("input[name=from]", HTMLInputElement);
  private readonly to = need("input[name=to]", HTMLInputElement);
  private readonly controls = new Controls(need("select[data-group]", HTMLSelectElement), () => {
    this.pick();
  });
  private readonly command = el("code");
  private readonly commandLine = el("p", { class: "command", "data-command": "", hidden: "" });
  private readonly pasted = need("textarea", HTMLTextAreaElement);
  private readonly results = need("[data-results]", HTMLElement);
  private readonly status = need("[data-status]", HTMLElement);
  private readonly tools = need("[data-tools]", HTMLElement);
  private readonly caveats = el("div");
  private readonly actionsCopier = el("button", { type: "button", "data-copy-actions": "" }, t("upgrade_copy_actions"));
  private readonly begin = turns();
  private readonly project: string;
  private readonly ticks: Ticks;
  /** The query that the page answers, or is about to. */
  private query: string | undefined;
  private pause = 0;

  constructor(project: string) {
    this.project = project;
    this.ticks = new Ticks(project);
  }

  start(): void {
    this.tools.after(this.commandLine, this.caveats);
    this.pasted.value ||= recallPasted(this.project);
    this.attachCopiers();
    this.from.form?.addEventListener("submit", (event) => {
      event.preventDefault();
      this.pick();
    });
    this.from.form?.addEventListener("change", this.pick);
    this.pasted.addEventListener("input", () => {
      rememberPasted(this.project, this.pasted.value);
      this.begin(); // An answer to the text before this one is no longer wanted.
      this.results.ariaBusy = "true";
      clearTimeout(this.pause);
      this.pause = window.setTimeout(() => void this.run(), typingPauseMs);
    });
    addEventListener("storage", this.showTicks);
    addEventListener("pageshow", this.showTicks);
    addEventListener("popstate", this.restore);
    this.restore();
  }

  /** All but the first button are made here, so that a theme's own layout has them too. */
  private attachCopiers(): void {
    const whole = need("[data-copy]", HTMLElement);
    whole.after(" ", this.actionsCopier);
    for (const control of [whole, this.actionsCopier]) {
      control.addEventListener("click", () => {
        void copy(checklist(this.results.dataset.title ?? "", document, control !== whole), control);
      });
    }
    const copier = button(t("upgrade_copy_command"), () => void copy(this.command.textContent, copier));
    fill(this.commandLine, [this.command, " ", copier]);
  }

  private readonly showTicks = (): void => {
    const isDone = this.ticks.read();
    for (const box of this.results.querySelectorAll("input")) {
      const task = ticked.get(box);
      if (task) box.checked = isDone(task);
    }
  };

  private readonly pick = (): void => {
    const url = new URL(location.href);
    const choices = { from: this.from.value.trim(), to: this.to.value.trim() };
    const filters = Object.entries({ ...this.controls.filter }).filter(([, value]) => value !== "");
    url.search = new URLSearchParams([...Object.entries(choices), ...filters]).toString();
    url.hash = "";
    if (url.search !== location.search) history.pushState(null, "", url);
    this.restore();
  };

  private readonly swap = (): void => {
    [this.from.value, this.to.value] = [this.to.value, this.from.value];
    this.pick();
  };

  private readonly restore = (): void => {
    if (this.query === location.search) return; // a jump within the page
    this.query = location.search;
    this.from.value = asked("from") ?? this.from.defaultValue;
    this.to.value = asked("to") ?? this.to.defaultValue;
    void this.run().then(revealAnchor);
  };

  private async run(): Promise<void> {
    const isCurrent = this.begin();
    this.results.ariaBusy = "true";
    let outcome: Outcome | Child;
    try {
      outcome = await this.answer(await loadCatalog(this.project));
    } catch {
      // After a deploy the files have other names, which only a fresh page knows.
      outcome = failure(t("upgrade_these_notes"), () => {
        location.reload();
      });
    }
    if (!isCurrent()) return;
    if (typeof outcome === "object" && "upgrade" in outcome) this.show(outcome);
    else this.refuse(outcome);
    this.results.ariaBusy = "false";
  }

  /** Returns the answer, or else a message that says why there is none. */
  private async answer(catalog: Catalog): Promise<Outcome | Child> {
    const first = locateEnd(catalog, asked("from") ?? this.from.defaultValue);
    const second = locateEnd(catalog, asked("to") ?? this.to.defaultValue);
    const unknown = [first, second].find(({ placed }) => !placed);
    if (unknown) {
      if (unknown.version === "") return t("upgrade_pick");
      const nearest = neighbours(catalog.releases, unknown).map(({ version }) => version);
      const releases = nearest.join(t("missing_between")) || "–";
      return problem(t("upgrade_no_release", { Project: catalog.name, Version: unknown.version, Releases: releases }));
    }
    const [start, end] = [endAt(catalog, first), endAt(catalog, second)];
    if (isReversed(start, end)) {
      const sentence = t("upgrade_reversed", { From: start.version, To: end.version });
      return problem(sentence, " ", button(t("upgrade_swap"), this.swap));
    }
    const text = this.pasted.value;
    const [upgrade, tables, earlier, exposures] = await Promise.all([
      selectUpgrade(catalog, start, end, loadFile),
      loadTables(catalog, loadFile),
      text.trim() === "" ? { announcements: [], dues: {} } : loadEarlier(catalog, loadFile),
      catalog.hasRecords ? loadExposures(this.project) : undefined,
    ]);
    const advisories = exposures ? advisoriesOf(upgrade, exposures) : [];
    return { ...check(upgrade, tables, earlier, text), advisories, markup: await loadMarkup(notesOf(upgrade)) };
  }

  private show(answer: Outcome): void {
    const { upgrade, markup, advisories } = answer;
    this.controls.show(answer, filterOf(new URLSearchParams(location.search)));
    const { filter } = this.controls;
    const range = { Project: upgrade.catalog.name, From: upgrade.from.version, To: upgrade.to.version };
    const maker = { markup, groups: upgrade.catalog.groups, ticks: this.ticks, isDone: this.ticks.read() };
    this.results.dataset.title = t("upgrade_checklist_title", range);
    this.results.classList.toggle("long", upgrade.entries.length > longList);
    this.command.textContent = commandOf(upgrade, filter);
    fill(this.status, overview(answer, filter, this.controls.describe()));
    fill(this.caveats, [unchecked(answer)]);
    this.fillPage(sections(answer, advisories, filter, maker), warnings(answer, markup));
    const shown = this.results.querySelectorAll("[data-affects]").length;
    const hidden = answer.entries.filter(({ match }) => match).length - this.countAffectedNotes();
    need("[data-affected]", HTMLElement).textContent =
      this.pasted.value.trim() &&
      [
        shown + hidden > 0 ? t("upgrade_matches", { Count: shown + hidden }) : t("upgrade_no_match"),
        hidden > 0 ? t("upgrade_matches_hidden", { Count: hidden }) : "",
      ].join(" ");
    this.actionsCopier.hidden = this.results.querySelector(actions) === null;
    this.tools.hidden = this.commandLine.hidden = false;
  }

  private countAffectedNotes(): number {
    return this.results.querySelectorAll("[data-affects][data-result]").length;
  }

  private refuse(message: Child): void {
    fill(this.status, [message]);
    fill(this.caveats, []);
    this.fillPage([], []);
    this.tools.hidden = this.commandLine.hidden = true;
  }

  private fillPage(parts: HTMLElement[], notices: HTMLElement[]): void {
    fill(this.results, parts);
    fill(need("[data-warnings]", HTMLElement), notices);
    const links = parts.map(({ id, dataset }) =>
      el("li", {}, el("a", { href: `#${id}` }, dataset.title, " ", el("small", {}, dataset.size))),
    );
    fill(need("[data-outline]", HTMLElement), links);
  }
}

/** The browser looked for the address's anchor before the sections were there. */
function revealAnchor(): void {
  document.getElementById(decode(location.hash.slice(1)))?.scrollIntoView();
}

export function upgradePage(project: string): void {
  new UpgradePage(project).start();
}
