// Writes the site that stock Hugo is timed on: the sources as they are, cut into one Markdown page a release.
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { argv } from "node:process";

const [kubernetes, kotlin, go, dir] = argv.slice(2);

function write(name, text) {
  mkdirSync(dirname(join(dir, name)), { recursive: true });
  writeFileSync(join(dir, name), text);
}

let pages = 0;
function page(title, body) {
  write(`content/${String(++pages)}.md`, `${JSON.stringify({ title })}\n${body.replace(/\{\{(?=[<%])/g, "{ {")}`);
}

write("hugo.toml", 'disableKinds = ["taxonomy", "term", "rss", "sitemap", "section", "home"]\n');
write(
  "layouts/all.html",
  '<!doctype html><html lang="en"><title>{{ .Title }}</title><main data-pagefind-body>{{ .Content }}</main>',
);
for (const [folder, heading] of [
  [kubernetes, /^(?=# v\d\S*$)/m],
  [kotlin, /^(?=## \d)/m],
]) {
  for (const name of readdirSync(folder)) {
    const releases = readFileSync(join(folder, name), "utf8")
      .split(heading)
      .filter((text) => heading.exec(text)?.index === 0);
    for (const release of releases) page(release.split("\n")[0], release);
  }
}
for (const name of readdirSync(go).filter((file) => file.startsWith("go1"))) {
  page(name, readFileSync(join(go, name), "utf8").replace(/^pkg .*/gm, "- `$&`"));
}
