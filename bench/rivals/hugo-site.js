// Writes the site that stock Hugo is timed on: one Markdown page a release, and nothing else.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { argv } from "node:process";

const [notes, dir] = argv.slice(2);

function write(name, text) {
  mkdirSync(dirname(join(dir, name)), { recursive: true });
  writeFileSync(join(dir, name), text);
}

function bullet({ markdown, links, authors, groups }) {
  const credits = [...links.map(({ label, url }) => `[${label}](${url})`), ...authors.map((name) => `[@${name}](https://github.com/${name})`)];
  return `- ${markdown.replaceAll("\n", "\n  ")} (${credits.join(", ")}) ${groups.join(", ")}\n`;
}

write("hugo.toml", 'disableKinds = ["taxonomy", "term", "rss", "sitemap", "section", "home"]\n');
write("layouts/all.html", '<!doctype html><html lang="en"><title>{{ .Title }}</title><main data-pagefind-body><h1>{{ .Title }}</h1>{{ .Content }}</main>');
for (const project of JSON.parse(readFileSync(notes, "utf8")).projects) {
  for (const release of project.releases) {
    const body = [
      ...release.prose.map(({ section, markdown }) => `## ${section}\n\n${markdown}\n\n`),
      ...release.notes.map((note, i) => (note.section === release.notes[i - 1]?.section ? "" : `\n## ${note.section}\n\n`) + bullet(note)),
      ...release.dependencies.map(({ module, from, to }) => `- ${module}: ${from} → ${to}\n`),
    ];
    const front = JSON.stringify({ title: `${project.name} ${release.version}`, url: release.url });
    write(`content${release.url.replaceAll(".", "_").slice(0, -1)}.md`, `${front}\n${body.join("").replace(/\{\{(?=[<%])/g, "{ {")}`);
  }
}
