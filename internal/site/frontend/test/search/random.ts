// Seeded choices for property tests. RELNOTES_FUZZ_BATCHES makes those run longer.

let state = 14;

/** Park and Miller's generator. */
export function pick<T>(items: T[]): T | undefined {
  state = (state * 48271) % 0x7fffffff;
  return items[state % items.length];
}

export function rounds(inBatch: number): number {
  return inBatch * Number(process.env.RELNOTES_FUZZ_BATCHES ?? 1);
}
