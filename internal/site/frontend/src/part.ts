// Loads the scripts in parts/, which only some pages need. Left in app.ts they would hold up every first search.
import { t } from "./labels";
import { failure, load } from "./load";
import * as client from "./offline/client";
import type * as pages from "./parts/pages";
import type * as save from "./parts/save";
import * as engine from "./search/engine";
import { el, need } from "./site";

interface Parts {
  pages: typeof pages;
  save: typeof save;
}

/** The bundler supplies the path of each part. */
declare const RELNOTES_PARTS: Record<keyof Parts, string>;

// These modules have state, so a part gets the page's own in place of a copy. frontend.go lists the same.
Object.assign(window, { relnotesShared: { "offline/client.ts": client, "search/engine.ts": engine } });

/** Runs a task with what a part exports. If the part fails to load, the page says so. */
export function withPart<Name extends keyof Parts>(name: Name, task: (part: Parts[Name]) => unknown): void {
  load<Parts[Name]>(RELNOTES_PARTS[name]).then(task, () => {
    const notice = el("p", { class: "notice" });
    const retry = (): void => {
      notice.remove();
      withPart(name, task);
    };
    notice.append(failure(t("load_part"), retry));
    need("main", HTMLElement).prepend(notice);
  });
}
