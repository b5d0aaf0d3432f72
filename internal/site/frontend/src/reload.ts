// Only `relnotes serve` adds this script. It reloads the page after a rebuild, and shows what the terminal says of it,
// in the terminal's English.
import { offerSnippets } from "./preview/snippet";

interface State {
  build: string;
  error: string;
  warnings: string[] | null;
}

const retryMilliseconds = 1000;
const script = document.currentScript as HTMLScriptElement;
const report = part("aside", "build-report");
let events: EventSource | undefined;

function part(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

function show({ build, error, warnings }: State): void {
  if (build !== script.dataset.build) location.reload();
  report.replaceChildren();
  if (error !== "") {
    const banner = part("pre", "build-error", `The rebuild failed; this is the last good site.\n${error}`);
    banner.setAttribute("role", "alert");
    report.append(banner);
  }
  if (warnings?.length) {
    const summary = part("summary", "", `Warnings: ${String(warnings.length)}`);
    report.append(part("details", "build-warnings", summary, part("pre", "", warnings.join("\n"))));
  }
}

// A browser has few connections to one host, so hidden tabs give theirs up.
function connect(): void {
  events?.close();
  if (document.hidden) return;
  events = new EventSource(new URL("events", script.src));
  events.onmessage = ({ data }) => {
    show(JSON.parse(data as string) as State);
  };
  // A browser gives up for good after any answer but a stream, which it may get while the server restarts.
  events.onerror = () => {
    events?.close();
    setTimeout(connect, retryMilliseconds);
  };
}

// What a maintainer previews is most often the release to come.
for (const fold of document.querySelectorAll<HTMLDetailsElement>(".unreleased > details")) fold.open = true;

report.setAttribute("aria-label", "Build report");
document.body.append(report);
document.addEventListener("visibilitychange", connect);
addEventListener("pagehide", () => events?.close());
connect();
offerSnippets();
