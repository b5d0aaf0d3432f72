// The upgrade page. From, to and group are in the URL; what the reader pastes never is.
import { t } from "../labels";
import { failure } from "../load";
import { type Child, button, copy, decode, el, fill, need, turns } from "../site";
import { type Answer, check } from "../upgrade/check";
import { actions, checklist } from "../upgrade/checklist";
import { type Catalog, findRelease, loadCatalog, loadEarlier, loadFile, loadTables, neighbours } from "../upgrade/data";
import { ticked } from "../upgrade/items";
import { Ticks, recallPasted, rememberPasted } from "../upgrade/memory";
import { selectUpgrade } from "../upgrade/select";
import { overview, sections, unchecked, warnings } from "../upgrade/view";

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
  private readonly group = need("select[data-group]", HTMLSelectElement);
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
    this.tools.after(this.caveats);
    this.pasted.value ||= recallPasted(this.project);
    this.attachCopiers();
    this.from.form?.addEventListener("submit", (event) => {
      event.preventDefault();
      this.pick();
    });
    this.from.form?.addEventListener("change", this.pick);
    this.group.addEventListener("change", this.pick);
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

  /** The second button is made here, so that a theme's own layout has it too. */
  private attachCopiers(): void {
    const whole = need("[data-copy]", HTMLElement);
    whole.after(" ", this.actionsCopier);
    for (const control of [whole, this.actionsCopier]) {
      control.addEventListener("click", () => {
        void copy(checklist(this.results.dataset.title ?? "", document, control !== whole), control);
      });
    }
  }

  private readonly showTicks = (): void => {
    const isDone = this.ticks.read();
    for (const box of this.results.querySelectorAll("input")) {
      const note = ticked.get(box);
      if (note) box.checked = isDone(note);
    }
  };

  private readonly pick = (): void => {
    const url = new URL(location.href);
    const choices = { from: this.from.value.trim(), to: this.to.value.trim() };
    url.search = new URLSearchParams({ ...choices, ...(this.group.value && { group: this.group.value }) }).toString();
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
    let outcome: Answer | Child;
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
  private async answer(catalog: Catalog): Promise<Answer | Child> {
    const typed = [asked("from") ?? this.from.defaultValue, asked("to") ?? this.to.defaultValue];
    const [start, end] = typed.map((version) => findRelease(catalog, version));
    if (!start || !end) {
      const version = typed[start ? 1 : 0]?.trim() ?? "";
      if (version === "") return t("upgrade_pick");
      const nearest = neighbours(catalog, version).map((release) => release.version);
      const values = { Project: catalog.name, Version: version, Releases: nearest.join(t("missing_between")) || "–" };
      return problem(t("upgrade_no_release", values));
    }
    if (catalog.releases.indexOf(start) > catalog.releases.indexOf(end)) {
      const sentence = t("upgrade_reversed", { From: start.version, To: end.version });
      return problem(sentence, " ", button(t("upgrade_swap"), this.swap));
    }
    const text = this.pasted.value;
    const [upgrade, tables, earlier] = await Promise.all([
      selectUpgrade(catalog, start, end, loadFile),
      loadTables(catalog, loadFile),
      text.trim() === "" ? { announcements: [], dues: {} } : loadEarlier(catalog, loadFile),
    ]);
    return check(upgrade, tables, earlier, text);
  }

  private fillGroups({ upgrade: { catalog, entries, had } }: Answer): void {
    const chosen = asked("group") ?? "";
    const slugs = new Set([...entries, ...had].flatMap(({ note }) => note.groups ?? []));
    // A group stays chosen across a range in which it has no notes.
    if (Object.hasOwn(catalog.groups, chosen)) slugs.add(chosen);
    const options = [...slugs].sort().map((slug) => el("option", { value: slug }, catalog.groups[slug]));
    fill(this.group, [this.group.options[0], ...options]);
    this.group.value = slugs.has(chosen) ? chosen : "";
    this.group.hidden = slugs.size === 0;
  }

  private show(answer: Answer): void {
    const { upgrade } = answer;
    this.fillGroups(answer);
    const range = { Project: upgrade.catalog.name, From: upgrade.from.version, To: upgrade.to.version };
    this.results.dataset.title = t("upgrade_checklist_title", range);
    this.results.classList.toggle("long", upgrade.entries.length > longList);
    fill(this.status, overview(upgrade, this.group.value));
    fill(this.caveats, [unchecked(answer)]);
    this.fillPage(sections(answer, this.group.value, this.ticks), warnings(upgrade));
    const shown = this.results.querySelectorAll("[data-affects]").length;
    const hidden = answer.entries.filter(({ match }) => match).length - this.countAffectedNotes();
    need("[data-affected]", HTMLElement).textContent =
      this.pasted.value.trim() &&
      [
        shown + hidden > 0 ? t("upgrade_matches", { Count: shown + hidden }) : t("upgrade_no_match"),
        hidden > 0 ? t("upgrade_matches_hidden", { Count: hidden }) : "",
      ].join(" ");
    this.actionsCopier.hidden = this.results.querySelector(actions) === null;
    this.tools.hidden = false;
  }

  private countAffectedNotes(): number {
    return this.results.querySelectorAll("[data-affects][data-result]").length;
  }

  private refuse(message: Child): void {
    fill(this.status, [message]);
    fill(this.caveats, []);
    this.fillPage([], []);
    this.tools.hidden = true;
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
