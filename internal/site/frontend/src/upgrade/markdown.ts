// Writes text as Markdown that stays text. It is the twin of internal/output/export/inline.go.

/** Keeps plain text from turning into markup. An underscore inside a word cannot. */
export function literal(text: string): string {
  return text.replace(/[\\`*<[\]~|$]|&#?\w+;|\b_+|_+\b/g, (found) =>
    found.startsWith("_") ? found.replaceAll("_", "\\_") : `\\${found}`,
  );
}

/** Keeps an escaped text from opening a heading, a quotation or a list. */
export function atLineStart(text: string): string {
  return text.replace(/^(\d*)(>|#(?=#)|[-+#=.)](?= |$))/, "$1\\$2");
}

export function codeSpan(text: string): string {
  const code = text.trim().replace(/\s+/g, " ");
  const longest = Math.max(0, ...(code.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longest + 1);
  return longest > 0 ? `${fence} ${code} ${fence}` : fence + code + fence;
}
