// The files of the index. A pack holds a run of shards, and each shard is also a file of its own.

/** The format of the index that this code reads. */
export const indexFormat = 3;

/** A pack as the manifest lists it. */
export interface Pack {
  hash: string;
  shards: number;
}

/** A shard's columns. */
export type Shard = string[];

/** What a pack's file holds: for each column, that column of every shard. */
export type PackData = string[][];

export type Loader = (path: string) => Promise<unknown>;

export function shardOf(pack: PackData, index: number): Shard {
  return pack.map((column) => column[index] ?? "");
}

/** Loading a whole pack is cheaper than loading more than this share of its shards one by one. */
const worthWholePack = 0.5;

/** The shards of one sort, numbered through all their packs. They are kept as text, which takes the least memory. */
export class Shards {
  private readonly places: { pack: Pack; index: number }[];
  private readonly loading = new Map<string, Promise<unknown>>();

  constructor(
    packs: Pack[],
    private readonly load: Loader,
  ) {
    this.places = packs.flatMap((pack) => Array.from({ length: pack.shards }, (_, index) => ({ pack, index })));
  }

  async get(number: number): Promise<Shard> {
    const place = this.places[number];
    if (!place) return [];
    const { pack, index } = place;
    const own = `${pack.hash}-${index}`;
    const fromPack = pack.shards === 1 || (this.loading.has(pack.hash) && !this.loading.has(own));
    return fromPack ? shardOf((await this.file(pack.hash)) as PackData, index) : ((await this.file(own)) as Shard);
  }

  /** Loads whole packs in place of their shards, where many of those are about to be asked for. */
  async expect(numbers: Set<number>): Promise<void> {
    const missing = new Map<Pack, number>();
    for (const number of numbers) {
      const place = this.places[number];
      if (place && !this.loading.has(`${place.pack.hash}-${place.index}`))
        missing.set(place.pack, (missing.get(place.pack) ?? 0) + 1);
    }
    const whole = [...missing].filter(([pack, count]) => count > worthWholePack * pack.shards);
    await Promise.all(whole.map(([pack]) => this.file(pack.hash)));
  }

  /** Remembers what has loaded, and forgets a failure so that it can be retried. */
  private file(name: string): Promise<unknown> {
    let data = this.loading.get(name);
    if (!data) {
      data = this.load(`assets/search/${name}.js`);
      this.loading.set(name, data);
      data.catch(() => this.loading.delete(name));
    }
    return data;
  }
}
