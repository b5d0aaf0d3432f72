// Package layout knows how projects lay out their files: what changelogs are
// called, where they are kept, which folders are packages and which hold the work of others.
package layout

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const changelogWords = `change[-_ ]?logs?|changes|history|news|releases|rel(?:ease)?[-_ ]?notes?|whats[-_ ]?new|` +
	`(?:release|version)[-_ ]?history`

const changelogTitle = `(?:(?:recent|latest|full|project) )?(?:` + changelogWords + `|what['’]s new|versions|` +
	`(?:revision|update|change) history|(?:update|version|release) log|änderungen|versionshistorie|` +
	`historial de cambios|journal des modifications|история изменений|변경 내역|変更履歴|更新履歴|` +
	`更新日志|更新日誌|变更日志|更新记录|更新说明|版本记录)`

// HasChangelogTitle reports whether any line of a text could be such a heading as ChangelogTitle matches.
func HasChangelogTitle(text string) bool {
	const longestTitle = 60
	for line := range strings.Lines(text) {
		if len(line) <= longestTitle && ChangelogTitle.MatchString(line) {
			return true
		}
	}
	return false
}

// languages are those that changelogs are mostly translated into.
const languages = `zh|ja|ko|ru|de|fr|es|pt|it|cn|tr|uk|vi|fa`

var (
	// ChangelogName matches the start of the name of a changelog, or of a folder of them.
	ChangelogName = regexp.MustCompile(`(?i)^(?:` + changelogWords + `)(?:$|[._ \d-])`)
	// ChangelogFolder matches the whole name of a folder of changelogs.
	ChangelogFolder = regexp.MustCompile(`(?i)^[._]?(?:` + changelogWords + `|release)$`)
	// ChangelogTitle matches the whole of a heading that says that a changelog follows.
	ChangelogTitle = regexp.MustCompile(`(?i)^\PL*(?:` + changelogTitle + `)\PL*$`)
	// GuideName matches the name of an upgrade guide or a file of breaking changes, which may have a version in it.
	GuideName = regexp.MustCompile(`(?i)^(?:(?:[a-z]+ )?v?\d[\d.x]*[-_ ])?` +
		`(?:upgrad(?:es?|ing)|migrat(?:e|ions?|ing)|breaking(?:[-_ ]?changes?)?)(?:[-_ ]?(?:guides?|notes))?` +
		`(?:[-_ ](?:from|to|v?\d[\d.x]*))*(?:\.(?:md|markdown|mdx|rst|txt|adoc|asciidoc))?$`)
	// Readme matches the name of a README.
	Readme = regexp.MustCompile(`(?i)^readme(?:\.[a-z]+)?$`)
	// DocsFolder matches the folders of a project's manual or web site.
	DocsFolder = regexp.MustCompile(`(?i)^(?:(?:[\w-]+[-_])?docs?|documentation|docs?[-_]?(?:src|source|site)|` +
		`manual|website|sites?|www|\.github)$`)
	// Period matches a folder that holds the releases of one year or one line.
	Period = regexp.MustCompile(`(?i)^(?:v|version-?)?\d[\d.x_-]*(?:(?:alpha|beta|rc)[.\d]*)?$|` +
		`^(?:archived?s?|old|older|legacy)$`)
	// passage matches the folders that stand between a project and its changelog without naming anything.
	passage = regexp.MustCompile(
		`(?i)^(?:src|source|sources|en|en[-_]us|inst|content|debian|misc|meta|archives?)$`)
	// Translation matches CHANGELOG.zh-CN.md and docs/ja/news.md, which repeat another file.
	Translation = regexp.MustCompile(`(?i)(?:^|[/._-])(?:` + languages + `)(?:[-_][a-z]{2,4})?(?:\.\w+$|/)|` +
		`(?:^|/)(?:i18n|locales?|translations?|po)/`)
)

// Home returns the folder of the project whose changelog lies in dir.
func Home(dir string) string {
	dir = aboveManual(dir)
	for leadsToChangelog(filepath.Base(dir)) && !isProject(dir) {
		dir = filepath.Dir(dir)
	}
	return dir
}

// aboveManual returns the manual or the folder of changelogs that dir lies in, else dir.
// The folders in those are chapters, languages and years, and no projects.
func aboveManual(dir string) string {
	const maxChapters = 4
	found := dir
	for range maxChapters {
		if isProject(dir) || ReadManifest(dir).Present && !DocsFolder.MatchString(filepath.Base(dir)) {
			break
		}
		if DocsFolder.MatchString(filepath.Base(dir)) || isSeries(dir, found) {
			found = dir
		}
		dir = filepath.Dir(dir)
	}
	return found
}

// isSeries reports whether dir is a folder of changelogs, and inner one of its periods.
func isSeries(dir, inner string) bool {
	inPeriod := filepath.Dir(inner) == dir && Period.MatchString(filepath.Base(inner))
	return inPeriod && ChangelogFolder.MatchString(filepath.Base(dir))
}

func leadsToChangelog(name string) bool {
	return ChangelogFolder.MatchString(name) || DocsFolder.MatchString(name) || passage.MatchString(name)
}

// isProject reports whether a folder is a project whatever its name, as packages/docs is.
func isProject(dir string) bool {
	return exists(filepath.Join(dir, ".git")) || HoldsPackages(filepath.Base(filepath.Dir(dir)))
}

var (
	containers = strings.Fields(`packages package pkgs crates libs libraries modules plugins apps services components
		charts gems extensions integrations adapters providers projects sdk sdks clients tools`)
	// vendored folders hold copies of other projects.
	vendored = strings.Fields(`vendor vendors vendored node_modules bower_components third_party third-party thirdparty
		3rdparty 3rd_party 3rd-party 3rd site-packages pods carthage subprojects submodules bundled venv`)
	// samples hold made-up projects.
	samples = strings.Fields(`testdata test-data test_data testfiles fixture fixtures test-fixtures test_fixtures
		testfixtures tests example examples sample samples demos snapshots mocks`)
	// doubtful folders are mostly of those two sorts, or hold what a build made. Yet a package may have such a name.
	doubtful = strings.Fields(`test t spec e2e integration integration-tests demo playground playgrounds sandbox
		bench benches benchmark benchmarks template templates deps dependencies external externals extern ext contrib
		build dist target out tmp temp public coverage assets static wwwroot images img fonts`)
)

// HoldsPackages reports whether a folder's name says that each folder in it is a package.
func HoldsPackages(name string) bool { return slices.Contains(containers, strings.ToLower(name)) }

// plain returns a folder's name without the underscores of _vendor and __fixtures__.
func plain(name string) string { return strings.ToLower(strings.Trim(name, "_")) }

func segments(relative string) []string { return strings.Split(filepath.ToSlash(relative), "/") }

// Foreign reports whether a relative path leads through vendored code, tests' fixtures or examples.
func Foreign(relative string) bool {
	return slices.ContainsFunc(segments(relative), func(name string) bool {
		return slices.Contains(vendored, plain(name)) || slices.Contains(samples, plain(name))
	})
}

// Doubtful reports whether a relative path leads through a folder that seldom holds a project's own packages.
func Doubtful(relative string) bool {
	names := segments(relative)
	last := len(names) - 1
	if last > 0 && HoldsPackages(names[last-1]) {
		names = names[:last]
	}
	return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(doubtful, plain(name)) })
}

// Within returns the path from root to dir, with forward slashes, if dir is root or lies in it.
func Within(root, dir string) (string, bool) {
	relative, err := filepath.Rel(root, dir)
	if err != nil || !filepath.IsLocal(relative) {
		return "", false
	}
	return filepath.ToSlash(relative), true
}
