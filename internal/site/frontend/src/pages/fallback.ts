// The page that is served at any address that the site lacks.
import { parts, t } from "../labels";
import { el, fill, href, need, segments, separated } from "../site";
import { forward, isUnreleasedPage } from "../ui/locate";
import { loadCatalog } from "../upgrade/data";
import { locate, neighbours } from "../upgrade/locate";

/** Does for /v1.2.3/ what _redirects does on the hosts that read it, or else suggests the nearest releases. */
export async function missingPage(): Promise<void> {
  // Groups that are named as Windows' devices are had these addresses until they got an underscore.
  const portable = location.pathname.replace(
    /(\/(?:sig|component|package)\/(?:.*\/)?(?:con|prn|aux|nul|com\d|lpt\d))\//,
    "$1_/",
  );
  if (portable !== location.pathname) {
    location.replace(portable + location.search + location.hash);
    return;
  }
  const [project = "", version = ""] = segments();
  need("input[name=q]", HTMLInputElement).value = segments().at(-1) ?? "";
  // A site of few projects lists them all, which spares a request that would fail.
  const listed = [...document.querySelectorAll<HTMLElement>("[data-project-link]")];
  const known = listed.length === 0 || listed.some(({ dataset }) => dataset.projectLink === project);
  if (known && isUnreleasedPage()) return forward(project, href(`/${project}/`));
  const catalog = known && /\d/.test(version) ? await loadCatalog(project).catch(() => undefined) : undefined;
  if (!catalog) return;
  const at = locate(catalog.releases, version);
  const release = at.found ? catalog.releases[at.index] : undefined;
  if (release && new URL(href(release.url)).pathname !== location.pathname) {
    location.replace(href(release.url) + location.search + location.hash);
    return;
  }
  const links = neighbours(catalog.releases, at).map((near) => el("a", { href: href(near.url) }, near.version));
  const nearest = el("span", {}, ...separated(links, t("missing_between")));
  const values = { Project: catalog.name, Version: version, Releases: nearest };
  fill(need("[data-status]", HTMLElement), parts("missing_release", values));
}
