// Evaluated in a release page: the milliseconds of each frame of a fast scroll,
// and from each choice of a kind, or of one of the first groups, to its paint.
(async () => {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const timed = async (action) => {
    const start = performance.now();
    action();
    await frame();
    return performance.now() - start;
  };
  await new Promise((resolve) => setTimeout(resolve, 2000));
  const frames = [];
  for (let i = 0; i < 150; i++) frames.push(await timed(() => scrollBy(0, 120)));
  scrollTo(0, 0);
  await frame();
  const filters = [];
  for (const button of document.querySelectorAll("[data-filters] button")) {
    filters.push(await timed(() => button.click()), await timed(() => button.click()));
  }
  for (const menu of document.querySelectorAll("[data-filters] select")) {
    const choose = (index) => {
      menu.selectedIndex = index;
      menu.dispatchEvent(new Event("change"));
    };
    const lastTried = Math.min(5, menu.length - 1);
    for (let index = 1; index <= lastTried; index++) {
      filters.push(await timed(() => choose(index)), await timed(() => choose(0)));
    }
  }
  return { frames, filters };
})();
