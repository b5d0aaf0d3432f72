// The twin of internal/core/affect/code.go, which says what each pattern is for.

const codeLine = /^(?: *(?:import|from|use|require|package|#include) .*|.*(?:\w\(|\w::\w|; *$).*)/gm;
const keyLine = /^ *(?:-|["']?[\w./-]+["']? *:(?: |$)).*/gm;
const operation = /apiVersion|\[\d+[smhd]\]|^-[A-Za-z]|^(?:[^"'\n#/]* )?--[a-z]+[-= ]/m;
const strayCode = /^ *(?:\w+\(|\w+\.\w[^:]*$|_\w|(?:import|from|use) )/;

const commentOrString =
  /\/\*[^]*?\*\/|"""[^]*?"""|'''[^]*?'''|\/\/.*|#[ !#].*|[&<]'\w+|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;
const inSentence = /--[a-z][\w-]+|\{[^}]*\}/g;
const imports = [
  /from (?<module>[\w.]+) import (?<names>\([^)]*\)|.*)/g,
  /(?<module>\w+)::\{(?<names>[^}]*)\}/g,
  /\{(?<names>[^{}]*)\} *(?:from *|= *require\()["'](?<module>[\w./@-]+)["']/g,
];
export const identifier = /[A-Za-z_]\w*/g;
const reference = /--[a-z][\w-]+|(\.|::|->|:)?[A-Za-z_]\w*(?:(?:[?&]?\.|::|->|[\\/])\$?[A-Za-z_]\w*)*([(:=])?/g;

/** A flag, or a path of identifiers. */
export interface Reference {
  written: string;
  isMember: boolean;
  /** The sign after it, if that makes it a call or a keyword. */
  after: string | undefined;
  line: number;
}

export function isCode(text: string): boolean {
  const [code, keys] = [text.match(codeLine)?.length ?? 0, text.match(keyLine)?.length ?? 0];
  return code > 0 && code >= keys && !operation.test(text);
}

export function onlyCode(text: string): string {
  return text.replace(/.+/g, (line) => (strayCode.test(line) ? line : ""));
}

function namesIn(token: string): string {
  const isString = /^["']/.test(token) && !/^(["'])\1\1/.test(token);
  if (!isString || token.includes("://")) return ` ${token.replace(/[^\n]/g, "")}`;
  return token.includes(" ") ? ` ${(token.match(inSentence) ?? []).join(" ")} ` : token;
}

function withModule(...found: unknown[]): string {
  const { module, names } = found.at(-1) as { module: string; names: string };
  return `${module} ${names.replace(identifier, `${module}.$&`)}`;
}

export function referencesIn(code: string): Reference[] {
  let text = code.replace(commentOrString, namesIn);
  for (const pattern of imports) text = text.replace(pattern, withModule);
  return text.split("\n").flatMap((line, index) =>
    [...line.matchAll(reference)].map(([written, before, after]) => ({
      written,
      isMember: Boolean(before ?? after),
      after,
      line: index + 1,
    })),
  );
}
