// "Save for offline", which only a project's own page has.
export { attachSave } from "../offline/save";
