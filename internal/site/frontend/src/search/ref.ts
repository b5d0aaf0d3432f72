// Reads a PR, an issue or an advisory as people write it or paste its address.

export interface Ref {
  number: string;
  /** "pr", "kt" and so on, the likeliest first; none for a bare number. */
  prefixes: string[];
  /** Such as "github.com/golang/go" or "golang/go", if the text says. */
  repository?: string;
  /** Whether it came as an address, and so is complete. */
  pasted?: boolean;
}

/** The short addresses that projects give their trackers. */
const shortAddresses: [RegExp, string][] = [
  [/^(?:go\.dev|golang\.org)\/issues?\//, "github.com/golang/go/issues/"],
  [/^prs?\.k8s\.io\//, "github.com/kubernetes/kubernetes/pull/"],
  [/^issues?\.k8s\.io\//, "github.com/kubernetes/kubernetes/issues/"],
  [/^(?:kep|features)\.k8s\.io\//, "github.com/kubernetes/enhancements/issues/"],
  [/^redirect\.github\.com\//, "github.com/"],
];

export function isAddress(text: string): boolean {
  return /^(?:https?:\/\/|[\w-]+(?:\.[\w-]+)+(?::\d+)?\/)/i.test(text);
}

/** An address in lower case, less its scheme, query and fragment. */
export function plainAddress(address: string): string {
  return address.toLowerCase().replace(/^(?:https?:\/\/)?(?:www\.)?|(?:\.git)?\/?(?:[?#].*)?$/g, "");
}

/** The PR or issue that an address names. */
export function parseAddress(address: string): Ref | undefined {
  const path = shortAddresses.reduce((text, [short, long]) => text.replace(short, long), plainAddress(address));
  const onForge = /^(.+?)(\/-)?\/(pulls?|pull-requests|merge_requests|issues?|work_items)\/(\d+)(?:$|[/.])/.exec(path);
  if (onForge) {
    const [, repository = "", gitLab, section = "", number = ""] = onForge;
    const prefixes = /^(?:issue|work)/.test(section) ? ["issue", "pr"] : ["pr", "issue"];
    // On GitLab, merge request 32 and issue 32 are two things.
    const countsApart = gitLab !== undefined || section === "merge_requests";
    return { number, prefixes: countsApart ? prefixes.slice(0, 1) : prefixes, repository, pasted: true };
  }
  const [, prefix, number] = /(?:\/(?:issue|browse)|^kotl\.in)\/([a-z]+)-(\d+)/.exec(path) ?? [];
  return prefix && number ? { number, prefixes: [prefix], pasted: true } : undefined;
}

function parseAdvisory(text: string): Ref | undefined {
  const [, year, serial] = /(?:^|[/=])cve[- ]?(\d{4})[- ]?(\d+)(?:$|[/?#&])/.exec(text) ?? [];
  if (year && serial) return { number: `${year}-${serial}`, prefixes: ["cve"], pasted: isAddress(text) };
  const [, id] = /(?:^|\/)ghsa-(\w{4}-\w{4}-\w{4})(?:$|[/?#])/.exec(text) ?? [];
  return id ? { number: id, prefixes: ["ghsa"], pasted: isAddress(text) } : undefined;
}

/** The ref that a whole text is, if it is one. */
export function parseRef(typed: string): Ref | undefined {
  const text = typed.toLowerCase().replace(/^[(<[`]+|[)>\]`,.:]+$/g, "");
  const advisory = parseAdvisory(text);
  if (advisory) return advisory;
  if (isAddress(text)) return /\s/.test(text) ? undefined : parseAddress(text);
  const signed = /^(?:(?:pr|mr|pull|issue) ?)?([\w.-]+(?:\/[\w.-]+)+)?([#!]|gh-)(\d+)$/.exec(text);
  if (signed) {
    const [, repository, sign, number = ""] = signed;
    return { number, prefixes: sign === "!" ? ["pr"] : ["pr", "issue"], ...(repository && { repository }) };
  }
  const [, prefix, number] = /^([a-z]{1,12})?[-/ ]?(\d+)$/.exec(text) ?? [];
  return number ? { number, prefixes: prefix ? [prefix] : [] } : undefined;
}

/** Whether a repository's address is the one that a ref names, which may lack the host. */
export function isRepository(address: string, named: string): boolean {
  return `/${plainAddress(address)}`.endsWith(`/${named}`);
}
