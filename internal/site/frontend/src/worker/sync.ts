// Runs the downloads that pages ask for, one round at a time, and says how far they have got.
import type { Message, Progress, Status } from "../offline/protocol";
import { indexFormat } from "../search/packs";
import {
  type Report,
  isRenewed,
  keepSeen,
  keptIndex,
  keptProject,
  renewVisited,
  syncIndex,
  syncProject,
} from "./copies";
import { patience } from "./respond";
import { keyOf, manifestKey, savedCache, savedProjects, stampKey } from "./storage";

/** What this worker knows of a download beyond what the caches show. */
interface Attempt {
  share: number;
  /** Whether files are being fetched, and not just a list. */
  fetching: boolean;
  storageIsFull: boolean;
}

/** By project. The index has the empty name. */
const attempts = new Map<string, Attempt>();
let round: Promise<void> | undefined;
let roundStart = 0;
let wantsAnotherRound = false;
let wantsIndex = false;
let savesData = false;
let seen: string[] = [];

/** Reports whether a download went through. */
async function attempt(name: string, task: (report: Report) => Promise<void>): Promise<boolean> {
  const own: Attempt = { share: attempts.get(name)?.share ?? 0, fetching: false, storageIsFull: false };
  attempts.set(name, own);
  try {
    await task((share) => Object.assign(own, { share, fetching: true }));
    return true;
  } catch (error) {
    own.storageIsFull = error instanceof DOMException && error.name === "QuotaExceededError";
    return false;
  } finally {
    own.fetching = false;
  }
}

async function runRound(): Promise<void> {
  roundStart = Date.now();
  await keepSeen(seen.splice(0)).catch(() => undefined);
  const projects = await savedProjects();
  // A saved project needs the index for search, for timelines and for the pages that lead to it.
  const isWanted = projects.length > 0 || (!savesData && (wantsIndex || (await keptIndex()) !== undefined));
  if (!isWanted) return;
  const hasIndex = await attempt("", async (report) => {
    await syncIndex(report);
    if (!(await isRenewed())) await renewVisited();
  });
  for (const project of hasIndex ? projects : []) await attempt(project, (report) => syncProject(project, report));
}

async function runRounds(): Promise<void> {
  while (wantsAnotherRound) {
    wantsAnotherRound = false;
    await runRound().catch(() => undefined);
  }
  round = undefined;
}

/** Takes in what a page asks. The work goes on after this returns, until idle does. */
export async function accept({ seen: loaded = [], sync, save, remove }: Message): Promise<void> {
  seen = [...seen, ...loaded.flatMap((url) => keyOf(url) ?? [])].filter(
    (key) => key !== manifestKey && key !== stampKey,
  );
  if (remove) {
    await caches.delete(savedCache(remove));
    attempts.delete(remove);
  }
  if (save) await caches.open(savedCache(save));
  if (sync) {
    wantsIndex ||= sync.index;
    savesData = sync.saveData;
  }
  if (!sync && !save) return;
  wantsAnotherRound = true;
  round ??= runRounds();
}

export function idle(): Promise<void> {
  return round ?? Promise.resolve();
}

function progressOf(name: string, isComplete: boolean): Progress {
  const { share = 0, storageIsFull = false } = attempts.get(name) ?? {};
  // A complete copy may be about to be replaced. It is ready once the host has said otherwise, or has kept silent.
  const isFetching = [...attempts.values()].some(({ fetching }) => fetching);
  const isSettled = !round || (!isFetching && Date.now() - roundStart > patience);
  if (isComplete && isSettled) return { state: "ready", share: 1 };
  if (round) return { state: isComplete && !isFetching ? "checking" : "loading", share };
  return { state: storageIsFull ? "full" : "paused", share };
}

export async function status(): Promise<Status> {
  const busy = round !== undefined;
  const projects = await savedProjects();
  const kept = await keptIndex();
  const hasIndex = kept?.format === indexFormat && (await isRenewed());
  const saves: Status["saves"] = {};
  for (const project of projects) {
    saves[project] = progressOf(project, hasIndex && (await keptProject(project))?.format === indexFormat);
    if (attempts.get("")?.storageIsFull) saves[project] = { state: "full", share: 0 };
  }
  const isWanted = hasIndex || projects.length > 0 || (!savesData && (wantsIndex || kept !== undefined));
  return { busy: busy || round !== undefined, index: isWanted ? progressOf("", hasIndex) : undefined, saves };
}
