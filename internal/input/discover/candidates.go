package discover

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/input/fragments"
	"relnotes/internal/input/layout"
	"relnotes/internal/input/source"
)

// candidate is a file, or a folder of them, that may be a changelog.
type candidate struct {
	path     string // absolute
	isFolder bool
	// home is the folder of the project or package that it would describe.
	home string
	// doubtful is set when other things than changelogs often have its name.
	doubtful bool
	// unnamed is set when only its content says that it may be a changelog.
	unnamed bool
	// rejected says why it is no project's changelog, though it holds releases.
	rejected string
	holdings
	// files holds what each file of a folder has.
	files []*candidate
}

var (
	// sureName matches the names that nothing but a changelog has.
	sureName = regexp.MustCompile(`(?i)^[._]?(?:change[-_ ]?logs?|changes|news|rel(?:ease)?[-_ ]?notes?)(?:$|[._ \d-])`)
	// likelyName matches the further names that a changelog may have, such as RELEASE.md and PROJECT-CHANGES.txt.
	likelyName = regexp.MustCompile(
		`(?i)^(?:release|versions|change[-_]\w+|[\w-]+[-_.](?:change[-_]?log|changes|news|release[-_]notes))(?:\.[a-z]+)?$`)
	// pending matches the files that hold notes for the next release, or the form for them.
	pending = regexp.MustCompile(`(?i)template|\.tm?pl|\.in\.|checklist|process|guide|fragment`)
)

// candidates returns what may be changelogs in and below root, the nearest first.
func candidates(root string) []*candidate {
	var found []*candidate
	var series []string
	layout.Walk(root, func(dir string, entries []fs.DirEntry) {
		inSeries := slices.ContainsFunc(series, func(folder string) bool {
			_, within := layout.Within(folder, dir)
			return within
		})
		for _, entry := range entries {
			name := filepath.Join(dir, entry.Name())
			if inSeries || !mayHoldReleases(dir, entry) {
				continue
			}
			c := newCandidate(root, name, entry.IsDir())
			if c == nil {
				continue
			}
			found = append(found, c)
			if entry.IsDir() {
				series = append(series, name)
			}
		}
	})
	return found
}

func mayHoldReleases(dir string, entry fs.DirEntry) bool {
	name := entry.Name()
	if entry.IsDir() {
		return layout.ChangelogFolder.MatchString(name) && !layout.HoldsPackages(filepath.Base(dir))
	}
	named := layout.ChangelogName.MatchString(name) || likelyName.MatchString(name)
	return named && source.IsText(name) && !pending.MatchString(name)
}

// newCandidate returns nil for a translation, and for what lies in no package.
func newCandidate(root, name string, isFolder bool) *candidate {
	home := layout.Home(filepath.Dir(name))
	folder, within := layout.Within(root, home)
	if !within {
		home, folder = root, "."
	}
	fromHome, _ := layout.Within(home, name)
	if layout.Translation.MatchString(fromHome) || home != root && !mayBePackage(home, folder) {
		return nil
	}
	if isFolder && (hasManifest(name) || !source.HoldsOwnFiles(name)) {
		return nil // The walk goes on into it, as into any package or folder of packages.
	}
	base := filepath.Base(name)
	atHome := fromHome == base && layout.ChangelogName.MatchString(base)
	packaging := strings.HasPrefix(fromHome, "debian/")
	isPending := isFolder && slices.ContainsFunc(fragments.Folders(home), func(folder string) bool {
		_, within := layout.Within(name, folder)
		return within
	})
	isSure := atHome || sureName.MatchString(undated(base))
	return &candidate{path: name, isFolder: isFolder, home: home, doubtful: packaging || isPending || !isSure}
}

// undated returns the name of a year's file, such as 2023-news.md, without its year.
func undated(name string) string {
	return strings.TrimLeft(name, "0123456789-_")
}

func mayBePackage(home, folder string) bool {
	const maxDepthWithoutManifest = 2
	if layout.Doubtful(folder) || layout.Translation.MatchString(filepath.Base(home)+"/") && !hasManifest(home) {
		return false
	}
	near := strings.Count(folder, "/") < maxDepthWithoutManifest
	return near || hasManifest(home) || layout.HoldsPackages(filepath.Base(filepath.Dir(home)))
}

func hasManifest(dir string) bool { return layout.ReadManifest(dir).Present }

// isAmong reports whether a file is one of some candidates, or lies in one.
func isAmong(name string, candidates []*candidate) bool {
	return slices.ContainsFunc(candidates, func(c *candidate) bool {
		_, within := layout.Within(c.path, name)
		return within
	})
}
