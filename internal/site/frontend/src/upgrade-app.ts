// The upgrade page's own script, kept out of app.ts so that a first search does not wait for it.
import { upgradePage } from "./pages/upgrade";

upgradePage(document.body.dataset.project ?? "");
