// The scripts of the pages that few readers open.
export { missingPage } from "../pages/fallback";
export { offlinePage } from "../pages/offline";
export { securityPage } from "../pages/security";
export { timelinePage } from "../pages/timeline";
