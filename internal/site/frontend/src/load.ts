// Data comes as classic scripts, which load from file:// where fetch does not.
import { t } from "./labels";
import { button, el, href } from "./site";

declare global {
  interface Window {
    relnotesData?: (value: unknown) => void;
  }
}

// The value goes on the script's own element, as more than one bundle may be waiting for data.
window.relnotesData ??= (value) => {
  Object.assign(document.currentScript ?? {}, { delivered: value });
};

export class LoadError extends Error {}

export function load<T>(path: string): Promise<T> {
  return new Promise((resolve, reject) => {
    const script = el("script", { src: href(path) });
    // A host may answer a missing file with a page, which loads but delivers nothing.
    script.onload = script.onerror = () => {
      script.remove();
      if ("delivered" in script) resolve(script.delivered as T);
      else reject(new LoadError(`could not load ${path}`));
    };
    document.head.append(script);
  });
}

/** Remembers what has loaded, and forgets a failure so that it can be retried. */
export function remembering<T>(get: (key: string) => Promise<T>): (key: string) => Promise<T> {
  const known = new Map<string, Promise<T>>();
  return (key) => {
    let value = known.get(key);
    if (!value) {
      value = get(key);
      known.set(key, value);
      value.catch(() => known.delete(key));
    }
    return value;
  };
}

/** Says that something, named in the site's language, failed to load, and offers to try again. */
export function failure(what: string, retry: () => void): HTMLElement {
  const message = t("load_failed", { What: what });
  return el("span", { class: "failure", role: "alert" }, message, " ", button(t("load_retry"), retry));
}
