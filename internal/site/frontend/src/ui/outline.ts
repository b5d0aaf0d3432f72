// On a narrow page the outline is a sheet over the text, which gives way once it has been used.
export function attachOutline(): void {
  const opener = document.querySelector<HTMLDetailsElement>(".outline .opener");
  if (!opener) return;
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Node && opener.contains(target))) opener.open = false;
  });
  opener.parentElement?.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !opener.open) return;
    opener.open = false;
    opener.querySelector("summary")?.focus();
  });
}
