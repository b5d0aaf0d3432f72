// Runs before the first paint, so that neither the theme nor the controls that need scripts flash in.
import { skipFromTheStart } from "./ui/skipping";

const page = document.documentElement;
page.classList.add("js");
skipFromTheStart();
try {
  const theme = localStorage.getItem("relnotes:theme");
  if (theme) page.dataset.theme = theme;
} catch {
  // Storage is blocked; the system's theme applies.
}
