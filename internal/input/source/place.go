package source

import (
	"os"
	"path/filepath"
	"regexp"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/charset"
	"relnotes/internal/input/git"
	"relnotes/internal/input/layout"
)

// Place is where a local document lies. It is empty for any other.
type Place struct {
	// Checkout is nil outside Git.
	Checkout *git.Checkout
	// Home is the folder of the project or package that the document describes, as an absolute path.
	Home     string
	Manifest layout.Manifest
	// Searched is the folder whose search found the document. It is empty if the user named the source.
	Searched string
	// Conventional is set when the document is named and placed as Home's own changelog would be.
	Conventional bool
	// Foreign is set for vendored code, a test's fixture or an example.
	Foreign bool
	// Tagged holds the versions that the tags of its checkout name, if it is that checkout's own changelog.
	Tagged []version.Version
}

// AtTop reports whether the document describes a whole checkout.
func (p Place) AtTop() bool { return p.Checkout != nil && p.Home == p.Checkout.Dir }

// placer works out places, and looks at each folder once.
type placer struct {
	checkouts map[string]*git.Checkout
	homes     map[string]string
	manifests map[string]layout.Manifest
}

func newPlacer() *placer {
	return &placer{
		checkouts: map[string]*git.Checkout{}, homes: map[string]string{}, manifests: map[string]layout.Manifest{},
	}
}

// checkout returns the checkout that a folder lies in. All its folders get the same value.
func (p *placer) checkout(dir string) *git.Checkout {
	checkout, known := p.checkouts[dir]
	if known {
		return checkout
	}
	checkout = git.At(dir)
	if checkout == nil && dir != filepath.Dir(dir) {
		checkout = p.checkout(filepath.Dir(dir))
	}
	p.checkouts[dir] = checkout
	return checkout
}

func (p *placer) place(dir, home string, found Found) Place {
	place := Place{Checkout: p.checkout(dir), Home: home, Searched: found.Searched}
	if found.Home != "" {
		place.Home = found.Home
	}
	if _, known := p.manifests[place.Home]; !known {
		p.manifests[place.Home] = layout.ReadManifest(place.Home)
	}
	place.Manifest = p.manifests[place.Home]
	if place.Checkout != nil {
		relative, _ := layout.Within(place.Checkout.Dir, place.Home)
		place.Foreign = layout.Foreign(relative)
	}
	return place
}

var (
	// oneRelease matches the name of a file that holds one release or one line.
	oneRelease = regexp.MustCompile(`(?i)^(?:v|version[-_]?)?\d`)
	// unnamedFolder matches the folders that give way to their parent when a project is named after its folder.
	unnamedFolder = regexp.MustCompile(
		`^(?:docs?|(?i:change[-_ ]?logs?|changes|history|news|releases|release[-_ ]?notes))$`)
)

// locate says where a file lies, names its folder and, in a checkout, gives its repository and its address there.
func (p *placer) locate(document *Document, found Found) {
	absolute, err := filepath.Abs(document.File.Path)
	if err != nil {
		return
	}
	dir := filepath.Dir(absolute)
	if p.homes[dir] == "" {
		p.homes[dir] = layout.Home(dir)
	}
	document.Place = p.place(dir, p.homes[dir], found)
	inSeries := layout.ChangelogFolder.MatchString(filepath.Base(dir)) && oneRelease.MatchString(document.File.Name)
	name := document.File.Name
	isNamed := changelogName.MatchString(name) || layout.Readme.MatchString(name) || layout.GuideName.MatchString(name)
	document.Conventional = found.Home != "" || inSeries || isNamed

	document.Release = releaseOf(filepath.ToSlash(absolute))
	folder := dir
	switch {
	case found.Home != "":
		folder = found.Home
	case document.Release != "":
		folder = filepath.Dir(dir)
	case document.below != "":
		folder, _ = filepath.Abs(document.below) // it failed above if it can fail
	}
	isCheckout := document.Checkout != nil && folder == document.Checkout.Dir
	if found.Home == "" && !isCheckout && unnamedFolder.MatchString(filepath.Base(folder)) {
		folder = filepath.Dir(folder)
	}
	document.Folder = charset.Clean(filepath.Base(folder))

	remote := document.Checkout.Remote()
	if remote == "" {
		return
	}
	relative, _ := layout.Within(document.Checkout.Dir, absolute)
	document.File.URL = remote + "/blob/HEAD/" + relative
	if !document.Foreign {
		document.Repository, document.Forge = remote, forgeOf(document.Checkout)
	}
}

// forgeFiles holds the files in which each forge looks for its settings.
var forgeFiles = []struct {
	name  string
	forge model.Forge
}{{".forgejo", model.Forgejo}, {".gitea", model.Forgejo}, {".gitlab-ci.yml", model.GitLab}, {".gitlab", model.GitLab}}

// namedForge matches an address whose host says what it is. A mirror there may well have another forge's files.
var namedForge = regexp.MustCompile(`^\w+://[^/]*(?:github|gitlab|codeberg|forgejo|gitea|gitee|bitbucket|sr\.ht)`)

// forgeOf returns the forge that a checkout's own server runs, as far as its files tell.
func forgeOf(checkout *git.Checkout) model.Forge {
	if namedForge.MatchString(checkout.Remote()) {
		return ""
	}
	for _, file := range forgeFiles {
		if _, err := os.Stat(filepath.Join(checkout.Dir, file.name)); err == nil {
			return file.forge
		}
	}
	return ""
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}
