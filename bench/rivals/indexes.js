// Builds a Pagefind and a MiniSearch index of the same notes, each with a page that searches it.
// Both get one record a ref with all its wordings, which suits them best.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { argv } from "node:process";
import MiniSearch from "minisearch";
import * as pagefind from "pagefind";
import { miniOptions, refToken } from "./page.js";

const [notes, dir, combineWith] = argv.slice(2);

const records = new Map();
for (const project of JSON.parse(readFileSync(notes, "utf8")).projects) {
  for (const note of project.releases.flatMap((release) => release.notes)) {
    const id = `${project.id} ${note.refs[0] ?? note.id}`;
    const record = records.get(id) ?? { project: project.id, refs: note.refs, url: note.url, texts: new Set() };
    records.set(id, record);
    if (project.id !== "go" || record.texts.size === 0) record.texts.add(note.text);
  }
}
const documents = [...records.values()].map(({ texts, ...record }, id) => ({
  id,
  ...record,
  text: [...texts].join(" "),
  names: record.refs.map(refToken).join(" "),
}));

function folder(engine) {
  const path = join(dir, engine);
  mkdirSync(path, { recursive: true });
  copyFileSync(new URL("page.js", import.meta.url), join(path, "page.js"));
  writeFileSync(
    join(path, "index.html"),
    `<!doctype html><link rel="icon" href="data:,"><ol data-results></ol>
<script type="module">import { start } from "./page.js"; start("${engine}", "${combineWith}");</script>`,
  );
  return path;
}

const mini = new MiniSearch(miniOptions);
mini.addAll(documents);
writeFileSync(join(folder("minisearch"), "index.json"), JSON.stringify(mini));
copyFileSync("node_modules/minisearch/dist/es/index.js", join(dir, "minisearch", "minisearch.js"));

const { index } = await pagefind.createIndex();
for (const { project, refs, url, text, names } of documents) {
  await index.addCustomRecord({
    url,
    language: "en",
    content: `${names} ${text}`,
    meta: { project, refs: refs.join(" ") },
  });
}
await index.writeFiles({ outputPath: join(folder("pagefind"), "pagefind") });
await pagefind.close();
