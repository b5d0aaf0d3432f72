// Holds an upgrade against what the reader pasted. It is the twin of check.go, earlier.go and caveats.go in analysis.
import { Inventory, type Match, Stance } from "./affect/match";
import { apiKeys, isUnstable } from "./affect/names";
import { Form, describe } from "./affect/uses";
import { type Caveat, rangeCaveats } from "./caveats";
import { type Announcement, type Earlier, type Release, type TableRow, type Tables, asksForAction } from "./data";
import { type Entry, type Timing, type Upgrade, timingOf } from "./select";

export type Matched<T> = T & { match: Match | undefined };
export type EarlierEntry = Matched<{ note: Announcement; release: Release; falls: Timing | undefined }>;

export interface Answer {
  upgrade: Upgrade;
  tables: Tables;
  entries: Matched<Entry>[];
  prose: Matched<Entry>[];
  events: Matched<TableRow>[];
  earlier: EarlierEntry[];
  earlierEvents: Matched<TableRow>[];
  caveats: Caveat[];
}

/** The events that an upgrade tells of, the most pressing first. */
const reported = ["removed", "default-off", "default-on", "locked", "deprecated"];

/** Orders what affects the reader: removals, required actions, deprecations, the rest. Then come the others. */
function urgency({ note, match }: Matched<Entry>): number {
  const steps = [match?.stance === Stance.removed, asksForAction(note), match?.stance === Stance.deprecated, true];
  return match ? steps.indexOf(true) : steps.length;
}

function byUrgency(a: Matched<Entry>, b: Matched<Entry>): number {
  return urgency(a) - urgency(b) || a.note.topic - b.note.topic;
}

function matched(entry: Entry, inventory: Inventory): Matched<Entry> {
  const mentions = [entry, ...entry.replaced].flatMap(({ note }) => note.mentions ?? []);
  return { ...entry, match: inventory.match(mentions) };
}

/** A text that several releases repeat is listed once, for the last of them. */
function proseOf({ passages }: Upgrade, inventory: Inventory): Matched<Entry>[] {
  const shown = passages.map((entry) => matched(entry, inventory)).filter(({ note, match }) => note.listed ?? match);
  const last = new Map(shown.map((entry) => [entry.note.digest, entry]));
  return shown.filter((entry) => last.get(entry.note.digest) === entry).sort(byUrgency);
}

function eventsAt(timing: Timing, upgrade: Upgrade, tables: Tables, inventory: Inventory): Matched<TableRow>[] {
  return tables.events
    .filter((row) => reported.includes(row.event) && timingOf(upgrade, row) === timing)
    .map((row) => ({ ...row, match: inventory.match(row.mentions) }))
    .sort((a, b) => Number(!a.match) - Number(!b.match) || reported.indexOf(a.event) - reported.indexOf(b.event));
}

/** Lists each change once, in its last wording: those that fall due first, and then the newest. */
function earlierOf(
  upgrade: Upgrade,
  entries: Matched<Entry>[],
  earlier: Earlier,
  inventory: Inventory,
): EarlierEntry[] {
  const seen = new Set(entries.filter(({ match }) => match).map(({ note }) => note.change));
  const found: EarlierEntry[] = [];
  for (const note of earlier.announcements) {
    const release = upgrade.catalog.releases[note.release];
    if (!release || !upgrade.has.has(release.version) || seen.has(note.change)) continue;
    const match = inventory.match(note.mentions);
    if (!match) continue;
    seen.add(note.change);
    const due = earlier.dues[match.due];
    found.push({ note, release, match, falls: due && timingOf(upgrade, due) });
  }
  return found.sort((a, b) => Number(a.falls !== "in-range") - Number(b.falls !== "in-range"));
}

function caveatsOf(upgrade: Upgrade, tables: Tables, inventory: Inventory): Caveat[] {
  const { catalog, to } = upgrade;
  const caveats = rangeCaveats(upgrade);
  const state = (reason: string, holds: boolean): void => {
    if (holds) caveats.push({ reason, names: [] });
  };
  const list = (reason: string, names: string[]): void => {
    if (names.length > 0) caveats.push({ reason, names: [...new Set(names)] });
  };
  const known = new Set(tables.events.flatMap(({ mentions }) => mentions.map(([key]) => key)));
  const gates = inventory.uses.filter(({ form }) => form === Form.gate);
  const unknownGates = tables.hasGates ? gates.filter(({ key }) => !known.has(key)) : [];
  const foreign = catalog.programs ? inventory.uses.filter(({ form }) => form === Form.foreignFlag) : [];
  const partial = inventory.objects.filter(({ apiVersion }) => apiVersion === "");
  const unknown = inventory.objects.filter(
    ({ apiVersion, kind }) => isUnstable(apiVersion) && !apiKeys(apiVersion, kind).some((key) => known.has(key)),
  );

  const mayHaveAPIs = tables.hasGates || inventory.objects.length > 0 || catalog.hasGates === true;
  state("no_api_table", !tables.hasAPIs && mayHaveAPIs);
  state("no_gate_table", !tables.hasGates && (tables.hasAPIs || gates.length > 0 || catalog.hasGates === true));
  for (const { file, version, beyond } of tables.ends) if (to.order >= beyond) list("table_ends", [file, version]);
  state("no_files", !inventory.given);
  state("only_names", inventory.given);
  state("empty", inventory.given && inventory.uses.every(({ form }) => form === Form.fieldValue));
  list("partial", partial.map(describe));
  list("unknown_apis", unknown.map(describe));
  list(
    "unknown_gates",
    unknownGates.map(({ written }) => written),
  );
  list(
    "foreign_flags",
    foreign.map(({ written }) => written),
  );
  return caveats;
}

export function check(upgrade: Upgrade, tables: Tables, earlier: Earlier, pasted: string): Answer {
  const inventory = new Inventory(pasted, upgrade.catalog.programs ?? []);
  const entries = upgrade.entries.map((entry) => matched(entry, inventory)).sort(byUrgency);
  return {
    upgrade,
    tables,
    entries,
    prose: proseOf(upgrade, inventory),
    events: eventsAt("in-range", upgrade, tables, inventory),
    earlier: earlierOf(upgrade, entries, earlier, inventory),
    earlierEvents: eventsAt("past", upgrade, tables, inventory).filter(({ match, gate }) => match && !gate),
    caveats: caveatsOf(upgrade, tables, inventory),
  };
}
