// In `relnotes serve`, each note offers the table of relnotes.toml that edits it. Like the rest of what the preview
// adds, it speaks the terminal's English.

/** What a release's index.json says, as far as an edit can change it. */
interface Release {
  version: string;
  notes: { id: string; markdown: string; kind: string; action_required: boolean; groups: string[] }[];
}

/** Returns an edit that changes nothing yet. JSON's strings and lists are TOML's too. */
async function snippetFor(link: HTMLAnchorElement): Promise<string> {
  const answer = await fetch(link.pathname.replace(/(?:page-\d+\/)?$/, "index.json"));
  const { version, notes } = (await answer.json()) as Release;
  const note = notes.find(({ id }) => id === decodeURIComponent(link.hash.slice(1)));
  if (!note) throw new Error("the note is not in its release");
  const line = (key: string, value: unknown): string => `${key} = ${JSON.stringify(value)}\n`;
  return [
    "[[project.edit]]\n",
    line("note", note.id),
    line("version", version),
    line("text", note.markdown),
    line("# kind", note.kind),
    line("# action_required", note.action_required),
    line("# groups", note.groups),
    line("# hide", true),
  ].join("");
}

async function show(link: HTMLAnchorElement, panel: HTMLElement): Promise<void> {
  const [hint, code] = [document.createElement("p"), document.createElement("pre")];
  hint.setAttribute("role", "status");
  panel.replaceChildren(hint, code);
  const where = "into relnotes.toml, after its [[project]]. 'relnotes init' writes that file.";
  try {
    code.textContent = await snippetFor(link);
  } catch {
    hint.textContent = "This note could not be loaded. Reload the page, and try again.";
    return;
  }
  try {
    await navigator.clipboard.writeText(code.textContent);
    hint.textContent = `Copied. Paste it ${where}`;
  } catch {
    hint.textContent = `Copy this ${where}`;
  }
}

function offer(note: Element): void {
  const link = note.querySelector<HTMLAnchorElement>("a.copy");
  if (!link) return;
  const [button, panel] = [document.createElement("button"), document.createElement("div")];
  Object.assign(button, { type: "button", className: "edit-note", textContent: "Edit", ariaExpanded: "false" });
  panel.className = "edit-snippet";
  button.addEventListener("click", () => {
    button.ariaExpanded = String(!panel.isConnected);
    if (panel.isConnected) {
      panel.remove();
      return;
    }
    note.append(panel);
    void show(link, panel);
  });
  note.append(button);
}

/** Offers the snippet on each note, also where scripts list notes later. */
export function offerSnippets(): void {
  const offerAll = (): void => {
    document.querySelectorAll(".note:not(:has(> .edit-note))").forEach(offer);
  };
  new MutationObserver(offerAll).observe(document.body, { childList: true, subtree: true });
  offerAll();
}
