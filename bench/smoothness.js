// Evaluated in a release page: the milliseconds of each frame of a fast scroll,
// and from each filter's click to its paint.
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
  return { frames, filters };
})();
