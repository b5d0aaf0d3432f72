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
import { MissingError, indexCache, keyOf, manifestKey, savedCache, savedProjects, stampKey } from "./storage";

/** What this worker knows of a download beyond what the caches show. */
interface Attempt {
  share: number;
  /** It waits until its list has come and has shown that there are files to fetch. */
  stage: "waiting" | "fetching" | "ended";
  failure?: unknown;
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
  const own: Attempt = { share: attempts.get(name)?.share ?? 0, stage: "waiting" };
  attempts.set(name, own);
  try {
    await task((share) => Object.assign(own, { share, stage: "fetching" }));
    return true;
  } catch (error) {
    own.failure = error;
    return false;
  } finally {
    own.stage = "ended";
  }
}

async function runRound(): Promise<void> {
  roundStart = Date.now();
  for (const own of attempts.values()) own.stage = "waiting";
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
export async function accept({ seen: loaded = [], sync, save, remove, removeIndex }: Message): Promise<void> {
  seen = [...seen, ...loaded.flatMap((url) => keyOf(url) ?? [])].filter(
    (key) => key !== manifestKey && key !== stampKey,
  );
  if (remove) {
    await caches.delete(savedCache(remove));
    attempts.delete(remove);
  }
  if (removeIndex) {
    wantsIndex = false;
    await idle();
    await caches.delete(indexCache);
    attempts.delete("");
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
  const { share = 0, stage = "waiting", failure } = attempts.get(name) ?? {};
  // A complete copy may be about to be replaced. It is ready once the host has said otherwise, or has kept silent.
  const isFetching = [...attempts.values()].some((own) => own.stage === "fetching");
  const isSilent = !isFetching && Date.now() - roundStart > patience;
  const isSettled = !round || isSilent || (stage === "ended" && !wantsAnotherRound);
  if (isComplete && isSettled) return { state: "ready", share: 1 };
  if (round) return { state: isComplete && stage !== "fetching" ? "checking" : "loading", share };
  const isFull = [failure, attempts.get("")?.failure].some(
    (error) => error instanceof DOMException && error.name === "QuotaExceededError",
  );
  return { state: isFull ? "full" : "paused", share };
}

export async function status(): Promise<Status> {
  const wasBusy = round !== undefined;
  // The copy of a project that the site no longer has stays as it is.
  const projects = (await savedProjects()).filter((id) => !(attempts.get(id)?.failure instanceof MissingError));
  const [kept, ...lists] = await Promise.all([keptIndex(), ...projects.map(keptProject)]);
  // Pages that were kept under another format cannot read this index.
  const allCanRead = (await isRenewed()) && lists.every((list) => !list || list.format === indexFormat);
  const hasIndex = kept?.format === indexFormat && allCanRead;
  const isWanted = hasIndex || projects.length > 0 || (!savesData && (wantsIndex || kept !== undefined));
  return {
    busy: wasBusy || round !== undefined,
    index: isWanted ? progressOf("", hasIndex) : undefined,
    saves: Object.fromEntries(projects.map((id, i) => [id, progressOf(id, hasIndex && lists[i] !== undefined)])),
  };
}
