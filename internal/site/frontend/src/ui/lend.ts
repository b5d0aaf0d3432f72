// From disk, the upgrade page reads a release's notes by framing its page.
import { onDisk } from "../site";

export const lendingFrame = "relnotes-notes";

export function lendNotes(): void {
  // A page on disk has no origin that could be named.
  if (onDisk && window.name === lendingFrame) parent.postMessage(document.body.innerHTML, "*");
}
