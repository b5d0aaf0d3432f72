// The stylesheet hides a stream's pre-releases while a box is ticked. This keeps that choice in the address, and in
// the links to the stream's other pages.
const query = "?prereleases=no";

export function attachFinals(): void {
  const box = document.querySelector<HTMLInputElement>("[data-finals]");
  const carry = (search: string): void => {
    for (const link of document.querySelectorAll<HTMLAnchorElement>(".stream-end a, .title a[rel=first]"))
      link.search = search;
  };
  if (location.search === query) carry(query);
  if (!box) return;
  box.checked = location.search === query;
  box.addEventListener("change", () => {
    const search = box.checked ? query : "";
    history.replaceState(null, "", location.pathname + search);
    carry(search);
  });
}
