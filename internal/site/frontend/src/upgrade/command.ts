// The command that prints what the page shows, with the hosted project as its source.
import { decode, onDisk, root } from "../site";
import type { Filter } from "./filter";
import type { Upgrade } from "./select";

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function commandOf({ catalog, from, to }: Upgrade, { group, label, has, prereleases }: Filter): string {
  const address = new URL(`${catalog.id}/`, root);
  const flags = Object.entries({ group, label, has }).flatMap(([name, value]) => (value ? [`--${name}`, value] : []));
  const words = ["relnotes", "diff", from.version, to.version, onDisk ? decode(address.pathname) : address.href];
  return [...words, ...flags, ...(prereleases === "no" ? ["--no-prereleases"] : [])].map(quoted).join(" ");
}
