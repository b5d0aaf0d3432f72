// Parses and answers seeded random queries. Returns the first that fails or breaks a promise, or nothing.
async (seed) => {
  const next = (below) => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) % 65521 % below;
  const pieces = [...' \t"“-—:,.#/\\()[]{}*+?^$|@_%`\n', " ", " ", "--", "..", "berth", "fohgorn", "TidalScheduling", "1.4", "v1.3.1", "2111", "QL-", "cve-2099-", "https://", "/pull/",
    "sig:", "version:", "kind:", "is:", "project:", "author:", "constructor", "__proto__", "植物", "é", "İ", "ß", "\ud83d", "😀", "\u0000", "\uffff", "pkg.go.dev/"];
  for (let round = 0; round < 1000; round++) {
    const query = Array.from({ length: 1 + next(8) }, () => (next(12) ? pieces[next(pieces.length)] : String.fromCharCode(next(0x3100)))).join("");
    try {
      const parsed = window.internals.parseQuery(query);
      const { total, hits } = await relnotes.search(query, { limit: 3 });
      const sound = parsed.chunks.every(({ words }) => words.length > 0 && words.every(Boolean)) && hits.length === Math.min(total, 3);
      if (!sound) return JSON.stringify(query);
    } catch (error) {
      return `${JSON.stringify(query)}: ${error}`;
    }
  }
  return "";
}
