// Runs before the first paint, so that neither the theme nor the controls that need scripts flash in.
const page = document.documentElement;
page.classList.add("js");
// See ui/skipping.ts. A page that opens at an anchor, or where the reader left it, needs its true heights.
const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
if (location.hash === "" && visit?.type === "navigate") page.classList.add("skipping");
try {
  const theme = localStorage.getItem("relnotes:theme");
  if (theme) page.dataset.theme = theme;
} catch {
  // Storage is blocked; the system's theme applies.
}
export {};
