// Opens an index that a Go test has written to the folder that an environment variable names.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Manifest, Store } from "../../src/search/store";

export function folder(variable: string): string {
  const dir = process.env[variable];
  assert.ok(dir, `${variable} is not set`);
  return dir;
}

export async function readData(dir: string, path: string): Promise<unknown> {
  const script = await readFile(join(dir, path.replace(/\?.*/, "")), "utf8");
  return JSON.parse(script.slice("relnotesData(".length, -1));
}

export async function openIndex(variable: string): Promise<Store> {
  const dir = folder(variable);
  return new Store((await readData(dir, "search/index.js")) as Manifest, (path) => readData(dir, path));
}
