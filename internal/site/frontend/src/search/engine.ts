// Search as a page calls it: on the site's current index, which a deploy may replace while the tab is open.
import { LoadError, load } from "../load";
import { type Results, answer } from "./answer";
import { Edition } from "./edition";
import type { Store } from "./store";

export type { Hit, Results } from "./answer";
export { versionsOf } from "./doc";

const edition = new Edition(load, LoadError);

/** Runs a task against one index. It rejects with a LoadError if a file cannot be loaded. */
export function withStore<T>(task: (store: Store) => Promise<T>, found?: (result: T) => boolean): Promise<T> {
  return edition.run(task, found);
}

/** The hits of the project that is named come first. */
export function search(input: string, limit: number, project?: string): Promise<Results> {
  return withStore(
    (store) => answer(store, input, { limit, project }),
    ({ hasWhole, corrected }) => hasWhole && !corrected,
  );
}
