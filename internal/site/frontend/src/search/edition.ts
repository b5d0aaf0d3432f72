// Keeps a tab on the site's current index.
import { type Loader, indexFormat } from "./packs";
import { type Manifest, Store } from "./store";

/** For so many milliseconds after the host last vouched for the index, a query that finds something trusts it. */
const trustedFor = 10_000;
/** A query waits no longer than this for the host to say which index it has. */
const longestWait = 1500;
/** Once the host has kept a query waiting, none waits for it for this long. */
const ignoredFor = 30_000;

export class Edition {
  private current: Promise<Store> | undefined;
  private asking: Promise<unknown> | undefined;
  private trustedUntil = 0;
  private ignoredUntil = 0;

  constructor(
    private readonly load: Loader,
    private readonly LoadError: new (message: string) => Error,
  ) {}

  /**
   * Runs a task, and runs it again on a newer index if there is one. The host is
   * asked when the task found nothing, when a shard is gone, and now and then.
   */
  async run<T>(task: (store: Store) => Promise<T>, found: (result: T) => boolean = () => true): Promise<T> {
    const store = await this.store();
    const asked = Date.now() > this.trustedUntil ? this.hostsId() : undefined;
    let result: T;
    try {
      result = await task(store);
    } catch (error) {
      const fresh = error instanceof this.LoadError ? await this.reopen() : store;
      if (fresh.id === store.id) throw error;
      return task(fresh);
    }
    const id = await (asked ?? (found(result) ? undefined : this.hostsId()));
    if (typeof id !== "string" || id === store.id) return result;
    // If the newer index cannot be loaded, what the old one found is still true, but that it found nothing is not.
    const again = this.reopen().then(task);
    return found(result) ? again.catch(() => result) : again;
  }

  private store(): Promise<Store> {
    if (!this.current) {
      this.trustedUntil = Date.now() + trustedFor;
      // The browser's cache may hold a manifest of another format.
      this.current = this.open("").catch(() => this.open(`?${Date.now()}`));
      this.current.catch(() => (this.current = undefined));
    }
    return this.current;
  }

  private async open(suffix: string): Promise<Store> {
    const manifest = (await this.load(`search/index.js${suffix}`)) as Manifest;
    if (manifest.format !== indexFormat) throw new this.LoadError("the search index is of another format");
    return new Store(manifest, this.load);
  }

  /** Loads the manifest again, past the browser's cache. If it has not changed, the loaded shards stay. */
  private async reopen(): Promise<Store> {
    const fresh = await this.open(`?${Date.now()}`);
    const known = await this.store();
    if (known.id === fresh.id) return known;
    this.current = Promise.resolve(fresh);
    return fresh;
  }

  /** The id of the index that the host has now, if it answers in time. */
  private hostsId(): Promise<unknown> {
    if (Date.now() < this.ignoredUntil) return Promise.resolve(undefined);
    this.asking ??= new Promise((resolve) => {
      const timer = setTimeout(() => {
        this.ignoredUntil = Date.now() + ignoredFor;
        resolve(undefined);
      }, longestWait);
      const answered = (id: unknown): void => {
        clearTimeout(timer);
        this.trustedUntil = Date.now() + trustedFor;
        resolve(id);
      };
      this.load(`search/stamp.js?${Date.now()}`).then(answered, answered);
    }).finally(() => (this.asking = undefined));
    return this.asking;
  }
}
