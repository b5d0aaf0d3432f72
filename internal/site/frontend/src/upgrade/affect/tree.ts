// The twin of internal/core/affect/tree.go, which says why this is not a YAML library's work.

/** A key with its value, an item of a list, or a line of other text. */
export interface TreeNode {
  key: string;
  value: string;
  line: number;
  children: TreeNode[];
  /** The column of a node in block style. Inside brackets it is inFlow. */
  indent: number;
  isItem: boolean;
}

const inFlow = -2;
const atRoot = -1;
const maxDepth = 100;

const blockKey = /^(?:"([^"]*)"|'([^']*)'|([\w./<-]+)) *:(?: +|$)/;
const itemMark = /^-(?: +|$)/;
const separator = /^(?:---|\.\.\.)(?: +|$)/;
const property = /^(?:!\S*|&([\w-]+))(?: +|$)/;
const blockMark = /^[|>][-+\d]*$/;
const flowToken = /^ *(?:([{}[\],:])|"((?:[^"\\]|\\.)*)"|'([^']*)'|((?:[^{}[\],:]|:[^\s{}[\],"])+))/;
const quotedOrComment = /"(?:[^"\\]|\\.)*"|'[^']*'|((?:^| )#)/g;
const escapes: Record<string, string | undefined> = { n: "\n", t: " " };

export function newNode(fields: Partial<TreeNode>): TreeNode {
  return { key: "", value: "", line: 0, children: [], indent: 0, isItem: false, ...fields };
}

function withoutComment(line: string): string {
  const comment = line.includes("#") ? [...line.matchAll(quotedOrComment)].find((found) => found[1]) : undefined;
  return line.slice(0, comment?.index).trimEnd();
}

function unescaped(text: string): string {
  return text.replace(/\\([nt"/\\])/g, (_, letter: string) => escapes[letter] ?? letter);
}

function unquoted(text: string): string {
  return /^(["']).*\1$/s.test(text) ? unescaped(text.slice(1, -1)) : text;
}

class TreeReader {
  readonly root = newNode({ indent: atRoot });
  /** From the root down to the node that is being filled. */
  private open = [this.root];
  private readonly anchors = new Map<string, string>();
  /** The key inside brackets whose value has not come yet. */
  private pending: TreeNode | undefined;

  private get top(): TreeNode {
    return this.open.at(-1) ?? this.root;
  }

  private add(fields: Partial<TreeNode>): TreeNode {
    const node = newNode(fields);
    this.top.children.push(node);
    return node;
  }

  private enter(node: TreeNode): void {
    if (this.open.length < maxDepth) this.open.push(node);
  }

  startItem(indent: number, line: number): void {
    this.enter(this.add({ indent, line, isItem: true }));
  }

  /** Closes the nodes that cannot hold what starts at a column. A list may stand at its key's own column. */
  private leave(indent: number, forItem: boolean): void {
    for (let top = this.top; top.indent !== atRoot; top = this.top) {
      const holds = top.indent < indent || (top.indent === indent && forItem && !top.isItem);
      if (holds && top.indent !== inFlow) return;
      this.open.pop();
    }
  }

  readLine(text: string, line: number): void {
    let rest = text.replace(/^ +/, "");
    let indent = text.length - rest.length;
    if (separator.test(rest)) {
      this.startDocument(indent, line);
      rest = rest.replace(separator, "");
    }
    if (this.top.indent === inFlow) {
      this.readFlow(rest, line);
      return;
    }
    // A template's own lines stand at any column, and so say nothing of the shape.
    if (rest === "" || rest.startsWith("{{")) {
      this.add({ value: rest, line });
      return;
    }
    for (let mark = itemMark.exec(rest); mark; mark = itemMark.exec(rest)) {
      this.leave(indent, true);
      this.startItem(indent, line);
      indent += mark[0].length;
      rest = rest.slice(mark[0].length);
    }
    this.leave(indent, false);
    const node = this.add({ indent, line });
    const key = blockKey.exec(rest);
    if (key) {
      node.key = key[1] ?? key[2] ?? key[3] ?? "";
      this.enter(node);
    }
    this.readValue(node, rest.slice(key?.[0].length ?? 0));
  }

  /** Starts a document of the file or, where the mark is indented, one inside a block of text. */
  private startDocument(indent: number, line: number): void {
    this.leave(indent, false);
    const holder = this.top;
    if (holder.indent === atRoot) {
      this.open = [this.root];
      this.startItem(atRoot, line);
      return;
    }
    this.open.pop();
    this.enter(this.add({ indent: holder.indent, line }));
  }

  private readValue(node: TreeNode, written: string): void {
    let text = written;
    let anchor = "";
    for (let found = property.exec(text); found; found = property.exec(text)) {
      anchor = found[1] ?? anchor;
      text = text.slice(found[0].length);
    }
    const alias = text.startsWith("*") ? this.anchors.get(text.slice(1)) : undefined;
    if (/^(?:\[|\{(?!\{))/.test(text)) this.readFlow(text, node.line);
    else if (!blockMark.test(text)) node.value = alias ?? unquoted(text);
    if (anchor !== "") this.anchors.set(anchor, node.value);
  }

  /** Reads one line's worth of what stands inside brackets. */
  private readFlow(written: string, line: number): void {
    let text = written;
    let last: TreeNode | undefined;
    for (let token = flowToken.exec(text); token; token = flowToken.exec(text)) {
      text = text.slice(token[0].length);
      const [, sign, doubleQuoted = "", singleQuoted = "", plain = ""] = token;
      const pending = this.pending;
      this.pending = undefined;
      if (sign === "{" || sign === "[") {
        const holder = pending ?? this.add({ line, isItem: true });
        holder.indent = inFlow;
        this.enter(holder);
      } else if (sign === "}" || sign === "]") {
        if (this.top.indent === inFlow) this.open.pop();
      } else if (sign === ":" && last?.key === "") {
        [last.key, last.value, this.pending] = [last.value, "", last];
      } else if (sign === undefined) {
        last = pending ?? this.add({ line });
        last.value = unescaped(doubleQuoted) + singleQuoted + plain.trim();
      }
    }
  }
}

/** Returns a node that holds each document of a text. */
export function readTree(text: string): TreeNode {
  const reader = new TreeReader();
  reader.startItem(atRoot, 1);
  for (const [index, line] of text.split("\n").entries()) reader.readLine(withoutComment(line), index + 1);
  return reader.root;
}
