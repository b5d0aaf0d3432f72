// Says which advisories list a version as affected.
import { count, need } from "../site";
import { bare, compareTo, numbersOf } from "../versions";

interface Affected {
  from: string;
  to: string;
  before?: boolean;
}

function affects({ from, to, before }: Affected, version: string): boolean {
  const lastAffected = before ? -1 : 0;
  return (
    (from === "" || compareTo(version, from) >= 0) && (to === "" || Math.sign(compareTo(version, to)) <= lastAffected)
  );
}

export function securityPage(): void {
  const input = document.querySelector<HTMLInputElement>("input[name=version]");
  if (!input) return; // the project has no CVEs
  const status = need("[data-status]", HTMLElement);
  const entries = [...document.querySelectorAll<HTMLElement>("[data-ranges]")].map((element) => ({
    element,
    ranges: JSON.parse(element.dataset.ranges ?? "[]") as Affected[],
  }));
  const unstated = entries.filter(({ ranges }) => ranges.length === 0).length;

  const check = (): void => {
    const version = bare(input.value);
    const valid = numbersOf(version).length >= 2;
    let affected = 0;
    for (const { element, ranges } of entries) {
      const listed = valid && ranges.some((range) => affects(range, version));
      element.hidden = valid && !listed;
      element.toggleAttribute("data-affected", listed);
      affected += Number(listed);
    }
    const verdict = `${affected === 0 ? "No advisory lists" : affected === 1 ? "1 advisory lists" : `${String(affected)} advisories list`} ${version} as affected.`;
    const caveat =
      unstated > 0
        ? ` For ${count(unstated, "other CVE")} the changelog gives no affected versions; clear the box to see them.`
        : "";
    status.textContent = valid ? verdict + caveat : version && "Enter a version such as 1.2.3.";
  };
  input.addEventListener("input", () => {
    const url = new URL(location.href);
    url.search = input.value && new URLSearchParams({ version: input.value }).toString();
    history.replaceState(null, "", url);
    check();
  });
  input.form?.addEventListener("submit", (event) => {
    event.preventDefault();
  });
  input.value = new URLSearchParams(location.search).get("version") ?? "";
  check();
}
