package history

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/meaning"
	"relnotes/internal/core/model"
	"relnotes/internal/input/git"
	"relnotes/internal/input/tags"
)

// files is what each commit changes. It is nil where a clone cannot tell.
type files map[*git.Commit][]git.Change

// within returns the files that some commits change in a folder, which is empty for the whole checkout.
func (f files) within(folder string, commits []*git.Commit) []string {
	if folder != "" {
		folder += "/"
	}
	var paths []string
	for _, commit := range commits {
		for _, change := range f[commit] {
			if rest, isInside := strings.CutPrefix(change.Path, folder); isInside {
				paths = append(paths, rest)
			}
		}
	}
	return paths
}

// touch reports whether some commits may change a folder.
func (f files) touch(folder string, commits []*git.Commit) bool {
	return folder == "" || f == nil || len(f.within(folder, commits)) > 0
}

// concerns reports whether a change is a product's. Where its files are not known, it is unless its scope is another's.
func (r *reading) concerns(p product, c change) bool {
	if r.files != nil || p.folder == "" {
		return r.files.touch(p.folder, c.work())
	}
	scope := model.GroupSlug(meaning.ReadOpening(c.title, false).Scope)
	isNamed := func(other product) bool {
		isScope := func(name string) bool { return model.GroupSlug(name) == scope }
		return scope != "" && slices.ContainsFunc(tags.PackageNames(other.name, other.folder), isScope)
	}
	return isNamed(p) || !slices.ContainsFunc(r.products, isNamed)
}

// reach is whom a change of some files concerns. Of several files, the greatest counts.
type reach int

const (
	maintainers reach = iota + 1
	readers
	users
)

// reaches says which files are no part of what a project ships. The first row that matches counts.
var reaches = []struct {
	reach   reach
	pattern *regexp.Regexp
}{
	// Tests.
	{maintainers, regexp.MustCompile(`(?i)(?:^|/)(?:(?:[^/]+[._-])?(?:tests?|specs|benchmarks?)|__\w+__|testdata|` +
		`fixtures|e2e|benches)/|^(?:spec|t|bench|testing|cypress)/|` +
		`(?:[._-](?:test|spec)s?|/test_[^/]+|^test_[^/]+|conftest|^tests?)\.\w+$`)},
	// CI, and the settings of tools, which mostly start with a dot.
	{maintainers, regexp.MustCompile(`(?i)^(?:\.|ci/|hack/)|(?:^|/)(?:\.[^/]+|jenkinsfile|codeowners|owners|tox\.ini|` +
		`noxfile\.py|(?:appveyor|azure-pipelines|renovate|codecov|phpunit|phpcs|phpstan|psalm|netlify|mkdocs)[^/]*` +
		`\.(?:ya?ml|json5?|xml|neon|dist|toml)|(?:eslint|prettier|jest|vitest|playwright|karma|commitlint)\.conf[^/]+|` +
		`(?:test|dev)-requirements\.txt|requirements-(?:test|dev)\.txt|[^/]+\.slnx?)$`)},
	// Papers about the project, and its notes.
	{maintainers, regexp.MustCompile(`(?i)^(?:contributing|code[-_]of[-_]conduct|authors|contributors|maintainers|` +
		`change(?:log|s)|news|history|agents|claude)(?:\.(?:md|rst|txt|adoc))?$`)},
	{readers, regexp.MustCompile(`(?i)^(?:docs?|documentation|examples?|samples?|website|man)/|\.docc/|` +
		`(?:^|/)readme[^/]*$|^[^/]+\.(?:md|rst|adoc)$`)},
}

func reachOf(name string) reach {
	for _, row := range reaches {
		if row.pattern.MatchString(name) {
			return row.reach
		}
	}
	return users
}

// judgeReach says whom each change concerns. Where hardly any would reach users, such files
// are what the project ships, as with a book or a set of workflows, and nothing is said.
func (f files) judgeReach(changes [][]change, folder string) {
	const fewestToJudge, oneIn = 20, 10
	known := map[string]reach{}
	total, shipped := 0, 0
	for _, own := range changes {
		for i := range own {
			c := &own[i]
			for _, name := range f.within(folder, c.work()) {
				if known[name] == 0 {
					known[name] = reachOf(name)
				}
				c.reach = max(c.reach, known[name])
			}
			total++
			if c.reach = cmp.Or(c.reach, users); c.reach == users {
				shipped++
			}
		}
	}
	if total < fewestToJudge || shipped*oneIn >= total {
		return
	}
	for _, own := range changes {
		for i := range own {
			own[i].reach = users
		}
	}
}
