// Laying out a long page's notes all at once would freeze a slow phone, so the browser may pass over the lists out of
// view: the longer ones from the start, and all of them once a filter is used. It then guesses their
// heights, so a jump to an anchor ends this.
const { classList } = document.documentElement;

/** False after a reload, or going back or forward. */
export function isNewVisit(): boolean {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return visit?.type === "navigate";
}

/** A page that opens at an anchor, or where the reader left it, needs its true heights. */
export function skipFromTheStart(): void {
  if (location.hash === "" && isNewVisit()) classList.add("skipping");
}

export function skipWhileFiltered(): void {
  classList.add("filtered");
}

/** Gives every list its true height, and reports whether any may have lacked it. */
export function stopSkipping(): boolean {
  const skipped = document.querySelector(":is(.skipping, .filtered) [data-long], .skipping .lines") !== null;
  classList.remove("skipping", "filtered");
  return skipped;
}
