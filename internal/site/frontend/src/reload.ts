// Only `relnotes serve` adds this script. It reloads the page after a rebuild, and shows why one failed.
interface State {
  build: string;
  error: string;
}

const script = document.currentScript as HTMLScriptElement;
let events: EventSource | undefined;

function show({ build, error }: State): void {
  if (build !== script.dataset.build) location.reload();
  document.querySelector(".build-error")?.remove();
  if (error === "") return;
  const banner = document.createElement("pre");
  banner.className = "build-error";
  banner.role = "alert";
  banner.textContent = `The rebuild failed; this is the last good site.\n${error}`;
  document.body.append(banner);
}

// A browser has few connections to one host, so hidden tabs give theirs up.
function connect(): void {
  events?.close();
  if (document.hidden) return;
  events = new EventSource(new URL("events", script.src));
  events.onmessage = ({ data }) => {
    show(JSON.parse(data as string) as State);
  };
}

document.addEventListener("visibilitychange", connect);
addEventListener("pagehide", () => events?.close());
connect();
export {};
