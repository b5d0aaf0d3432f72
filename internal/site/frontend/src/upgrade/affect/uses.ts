// The twin of uses.go and text.go in internal/core/affect. A seeded test there compares them.
import { type Reference, identifier, isCode, onlyCode, referencesIn } from "./code";
import {
  type Shape,
  apiKeys,
  apiPattern,
  flat,
  isUnstable,
  kindKey,
  memberKey,
  pathKey,
  qualifiedKeys,
  shapeOf,
} from "./names";
import { type TreeNode, newNode, readTree } from "./tree";

/** The ways in which a file uses a name. A mention lists the forms that it is about, as a sum. */
export const Form = {
  bareFlag: 1,
  ownFlag: 2,
  foreignFlag: 4,
  setting: 8,
  field: 16,
  fieldValue: 32,
  word: 64,
  gate: 128,
  qualified: 256,
  api: 512,
  kind: 1024,
  variable: 2048,
  identifier: 4096,
};

export interface Use {
  key: string;
  form: number;
  written: string;
  line: number;
  /** Those of the project's programs that a flag is given to. */
  programs: string[];
}

/** An API version and a kind that stand together. Either is empty if it is absent or is a template's. */
export interface ApiObject {
  apiVersion: string;
  kind: string;
  line: number;
}

/** What the nodes around a node say about it. */
interface Place {
  inManifest: boolean;
  parentKey: string;
  path: string;
  command: string;
}

type Owner = Pick<Use, "form" | "programs">;

const nowhere: Place = { inManifest: false, parentKey: "", path: "", command: "" };
const maxBranches = 8;
const maxPathLength = 1000;
/** The keys that addObjects reads, and those that only refer to things, describe them or keep books. */
const unscanned = ["apiVersion", "kind", "apiGroup", "apiGroups", "description", "openAPIV3Schema", "managedFields"];
const literal = /^[\w./-]+$/;
const unassignable: Shape[] = ["flag", "apiVersion", "qualified"];

export function describe({ apiVersion, kind }: ApiObject): string {
  return `${apiVersion} ${kind}`.trim();
}

function childrenNamed(node: TreeNode, name: string): TreeNode[] {
  return node.children.filter(({ key }) => key === name);
}

function valuesUnder(nodes: TreeNode[]): string[] {
  return nodes.flatMap(({ value, children }) => [...(value === "" ? [] : [value]), ...valuesUnder(children)]);
}

/** A key's value, which may stand on the next line. It is empty if a template fills it in. */
function scalarOf(node: TreeNode): string {
  const [value = ""] = valuesUnder([node]);
  return literal.test(value) ? value : "";
}

/** The API version that a kustomize patch selects by a group and a version. */
function targetOf(node: TreeNode, at: Place): string {
  const versions = childrenNamed(node, "version");
  const parts = valuesUnder([...childrenNamed(node, "group"), ...versions]);
  return versions.length > 0 && (parts.length > 1 || at.parentKey === "target") ? parts.join("/") : "";
}

/** What a container runs: its image's name, and the words of its command up to the first flag. */
function commandOf(node: TreeNode): string {
  const images = valuesUnder(childrenNamed(node, "image")).map((image) => image.slice(image.lastIndexOf("/") + 1));
  const [before = ""] = ` ${valuesUnder(childrenNamed(node, "command")).join(" ")}`.split(" -");
  return (images.join(" ") + before).trim();
}

function isGateList(name: string): boolean {
  return flat(name).endsWith("featuregates");
}

/** A name of one hump is a gate's only in a list of gates, or in a line of text. */
function isGate(value: string, shape: Shape, at: Place): boolean {
  if (shape !== "upperCamel" && shape !== "capitalised") return false;
  const isSwitch = /^(?:true|false)$/i.test(value);
  return isGateList(at.parentKey) || (isSwitch && (shape === "upperCamel" || at.parentKey === ""));
}

function setLines(node: TreeNode, line: number): TreeNode {
  node.line = line;
  for (const child of node.children) setLines(child, line);
  return node;
}

class Scanner {
  readonly uses: Use[] = [];
  readonly objects: ApiObject[] = [];
  private readonly programs: string[];
  /** The command of the line before, if that ended in a backslash. */
  private continued = "";
  /** The last function that was called, to which a keyword belongs. */
  private callee = "";

  constructor(programs: string[]) {
    this.programs = programs;
  }

  private add(key: string, form: number, written: string, line: number): void {
    this.uses.push({ key, form, written, line, programs: [] });
  }

  walk(node: TreeNode, around: Place): void {
    const at = { ...around, command: commandOf(node) || around.command };
    const [versions, kinds] = [childrenNamed(node, "apiVersion"), childrenNamed(node, "kind")];
    const hasMetadata = childrenNamed(node, "metadata").length > 0;
    // A kind alone deep in a manifest is a reference, such as a binding's to its role.
    if (versions.length > 0 || (kinds.length > 0 && (hasMetadata || at.path === ""))) {
      this.addObjects(versions, kinds);
      at.inManifest = hasMetadata || childrenNamed(node, "spec").length > 0;
    }
    const [target, kind] = [targetOf(node, at), kinds[0]];
    if (target !== "" && versions.length === 0 && kind) this.addObject(target, scalarOf(kind), kind.line);
    for (const child of node.children) {
      if (unscanned.includes(child.key)) continue;
      this.addKey(child, at);
      const below = child.key === "" ? at : { ...at, parentKey: child.key, path: `${at.path} ${child.key}` };
      this.addValue(child, below);
      this.walk(child, below);
    }
  }

  private addObjects(versions: TreeNode[], kinds: TreeNode[]): void {
    if (versions.length === 0) for (const kind of kinds) this.addObject("", scalarOf(kind), kind.line);
    for (const [i, version] of versions.entries()) {
      const own = kinds.length === versions.length ? kinds.slice(i, i + 1) : kinds.slice(0, maxBranches);
      for (const kind of own.length > 0 ? own.map(scalarOf) : [""])
        this.addObject(scalarOf(version), kind, version.line);
    }
  }

  private addObject(apiVersion: string, kind: string, line: number): void {
    if (apiVersion === "" && kind === "") return;
    const object = { apiVersion, kind, line };
    this.objects.push(object);
    for (const key of apiKeys(apiVersion, kind)) this.add(key, Form.api, describe(object), line);
    if (kind !== "") this.add(kindKey(kind), Form.kind, describe(object), line);
  }

  private addKey({ key, value, line }: TreeNode, at: Place): void {
    const isFlag = at.parentKey.toLowerCase().endsWith("args") && !/[A-Z]/.test(key);
    const keyForm = at.inManifest ? Form.field : Form.setting;
    const form = isFlag ? Form.bareFlag : keyForm;
    const shape = shapeOf(key);
    if (shape === "noName" || !literal.test(key)) return;
    if (unassignable.includes(shape)) {
      this.addText(key, line, at, Form.word);
      return;
    }
    if (shape === "snake" && /^[A-Z]/.test(key)) this.add(flat(key), Form.variable, key, line);
    else if (isGate(value, shape, at)) this.add(flat(key), Form.gate, key, line);
    else if (!isGateList(key)) this.add(flat(key), form, key, line);
    const parts = `${at.parentKey}.${key}`.split(".").slice(-2);
    if (parts[0] !== "") this.add(pathKey(parts), form, parts.join("."), line);
  }

  private addValue({ key, value, line }: TreeNode, at: Place): void {
    if (value === "") return;
    if (value.includes("apiVersion") && key !== "" && at.path.length < maxPathLength)
      this.walk(setLines(readTree(value), line), at);
    else if (key === "name" && at.path.toLowerCase().endsWith("args name"))
      this.addKey(newNode({ key: value, line }), { ...nowhere, parentKey: "args" });
    else this.addText(value, line, at, at.path === "" ? Form.word : Form.fieldValue);
  }

  private addText(written: string, line: number, at: Place, firstForm: number): void {
    const firstFlag = written.search(/(?:^|[\s"'=])--?[A-Za-z]/);
    const command = this.continued + (firstFlag < 0 ? written : written.slice(0, firstFlag + 1));
    this.continued = written.endsWith("\\") ? `${command.slice(0, maxPathLength)} ` : "";
    const owner = this.ownerOf(command, at);
    const text = written.replace(/\b\w+:\/\/\S+/g, (url) => apiPattern.exec(url)?.[0] ?? "");
    const assignment = /["']? *=(?: *["']?(\w+)|[^=]|$)/y;
    let hasFlag = false;
    for (const run of text.matchAll(/[\w./-]+/g)) {
      const word = /^.*[^./_-]/.exec(run[0])?.[0] ?? "";
      const shape = shapeOf(word);
      assignment.lastIndex = run.index + run[0].length;
      const assigned = assignment.exec(text);
      hasFlag ||= shape === "flag";
      const form = hasFlag ? Form.word : firstForm;
      if (shape === "noName" || isGateList(word)) continue;
      if (shape === "flag") {
        this.uses.push({ key: flat(word), written: word, line, ...owner });
        // A note may call --collector.ntp "the ntp collector".
        if (word.includes(".")) this.add(flat(word.slice(word.lastIndexOf("."))), Form.fieldValue, word, line);
      } else if (assigned && !unassignable.includes(shape)) {
        const inManifest = at.inManifest && form !== Form.word;
        this.addKey(newNode({ key: word, value: assigned[1] ?? "", line }), { ...nowhere, inManifest });
      } else if (shape !== "plainWord" && shape !== "capitalised") {
        this.addName(word, shape, line, form);
      } else if (hasFlag || word === text) {
        // In any other text, a plain word is only English.
        this.add(flat(word), Form.fieldValue, word, line);
      }
    }
  }

  addReference({ written, isMember, after, line }: Reference): void {
    if (written.startsWith("--")) {
      this.add(written, Form.identifier, written, line);
      return;
    }
    if (isUnstable(written) && shapeOf(written) === "apiVersion")
      this.addName(written, "apiVersion", line, Form.fieldValue);
    const parts = written.match(identifier) ?? [];
    for (const [i, part] of parts.entries()) {
      const pair = parts.slice(i - 1, i + 1);
      if (i > 0) this.add(memberKey(pair), Form.identifier, pair.join("."), line);
      if (i > 0 || (parts.length === 1 && isMember) || written.startsWith(".") || /_|.[A-Z]/.test(part))
        this.add(part, Form.identifier, part, line);
    }
    const last = parts.at(-1) ?? "";
    if (after === "(") this.callee = last;
    else if (after && this.callee !== "" && parts.length === 1)
      this.add(memberKey([this.callee, last]), Form.identifier, last, line);
  }

  private ownerOf(command: string, at: Place): Owner {
    const context = flat(at.path + at.command + command);
    const programs = this.programs.filter((program) => context.includes(program));
    if (programs.length > 0) return { form: Form.ownFlag, programs };
    const hasCommand = /[A-Za-z]/.test(at.command + command.replace(/\b(?:export\s+)?\w+\+?=["']?/g, ""));
    return { form: hasCommand ? Form.foreignFlag : Form.bareFlag, programs };
  }

  private addName(word: string, shape: Shape, line: number, form: number): void {
    if (shape === "apiVersion") {
      // A stable version in a value is mostly a path of the reader's own, such as /api/v1.
      const api = apiPattern.exec(word)?.[1] ?? "";
      if (form === Form.word || isUnstable(api)) this.addObject(api, "", line);
    } else if (shape === "qualified") for (const key of qualifiedKeys(word)) this.add(key, Form.qualified, word, line);
    else if (shape === "dotted")
      this.add((form === Form.word ? memberKey : pathKey)(word.split(".")), form, word, line);
    else this.add(flat(word), shape === "snake" ? Form.variable : form, word, line);
  }
}

function asASCII(text: string): string {
  return text
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/[^\n -\u{10ffff}]|\p{Z}/gu, " ")
    .replace(/[^\n -~]/gu, "?");
}

/** Returns the names and the objects in a text. The programs are the project's. */
export function scan(pasted: string, programs: string[]): { uses: Use[]; objects: ApiObject[] } {
  const scanner = new Scanner(programs);
  let text = asASCII(pasted);
  if (!isCode(text)) {
    scanner.walk(readTree(text), nowhere);
    text = onlyCode(text);
  }
  for (const reference of referencesIn(text)) scanner.addReference(reference);
  return { uses: scanner.uses, objects: scanner.objects };
}
