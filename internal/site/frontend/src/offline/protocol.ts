// What a page and the service worker agree on.

/** A list that internal/site/offline writes. */
export interface FileList {
  /** The format of the search index that its files use. The first lists had none. */
  format?: number;
  id: string;
  bytes: number;
  /** About how many bytes a host that compresses sends for them. */
  packedBytes?: number;
  files: string[];
  /** For each file, something that changes when it does. */
  checksums?: string[];
}

/** What a page asks of the worker. The answer is a Status. */
export interface Message {
  /** URLs that pages loaded before the worker could see them. */
  seen?: string[];
  /** Asks to bring what is kept up to date, and to go on with what was interrupted. */
  sync?: {
    /** Whether to fetch the whole index. If not, only one that is already there is kept up to date. */
    index: boolean;
    saveData: boolean;
  };
  /** The id of a project to keep whole. */
  save?: string;
  /** The id of a project to keep no longer. */
  remove?: string;
  /** Asks to keep the index no longer. */
  removeIndex?: boolean;
}

/** The state of the index or of a saved project. One that is being checked is complete, and a paused one resumes. */
export interface Progress {
  state: "checking" | "loading" | "paused" | "full" | "ready";
  /** From 0 to 1. */
  share: number;
}

export interface Status {
  busy: boolean;
  /** Absent if nobody has asked for it. */
  index?: Progress | undefined;
  saves: Record<string, Progress | undefined>;
}

/** Every cache's name holds the site's path, so that two sites on one origin stay apart. */
export function cacheName(root: URL, kind: "index" | "visited" | `saved:${string}`): string {
  return `relnotes:${root.pathname}:${kind}`;
}
