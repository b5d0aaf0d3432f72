package layout

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"relnotes/internal/core/diag"
	"relnotes/internal/input/charset"
)

// Manifest is what a package's own description says of it.
type Manifest struct {
	// Present is set when there is one, even if it gives no name.
	Present bool
	Name    string
	// Repository is the address on a public forge that it gives for a repository of the package's name, if any.
	Repository string
	// Private is set when it says that the package is not to be published.
	Private bool
	// Fault says why a manifest that gave no name could not be read.
	Fault *diag.Diagnostic
}

// manifests lists the files that make a folder a package, and how each gives the package's name.
var manifests = []struct {
	pattern string
	name    func(text string) string
}{
	{"Cargo.toml", inTOML},
	{"pyproject.toml", inTOML},
	{"setup.cfg", first(`(?m)^\[metadata\][^\[]*?^name\s*=\s*(\S+)`)},
	{"setup.py", first(`\bname\s*=\s*["']([\w.-]+)["']`)},
	{"composer.json", inJSON},
	{"*.gemspec", first(`\.name\s*=\s*["']([\w.-]+)["']`)},
	{"mix.exs", first(`\bapp:\s*:(\w+)`)},
	{"pubspec.yaml", first(yamlName)},
	{"Chart.yaml", first(yamlName)},
	{"*.cabal", first(`(?im)^name:\s*(\S+)`)},
	{"DESCRIPTION", first(`(?m)^Package:\s*(\S+)`)},
	{"Project.toml", first(`(?m)^name\s*=\s*"([^"]+)"`)},
	{"dist.ini", first(`(?m)^name\s*=\s*(\S+)`)},
	{"Package.swift", first(`Package\(\s*name:\s*"([^"]+)"`)},
	{"pom.xml", inPOM},
	{"go.mod", goModule},
	{"package.json", inJSON},
	{"deno.json", inJSON},
	{"*.csproj", first(`<PackageId>([\w.-]+)</PackageId>`)},
	{"*.fsproj", first(`<PackageId>([\w.-]+)</PackageId>`)},
	{"build.gradle*", nil},
	{"*.podspec", nil},
	{"*.opam", nil},
	{"Makefile.PL", nil},
}

const (
	yamlName         = `(?m)^name:\s*["']?([^\s"']+)`
	maxManifestBytes = 1 << 20
	maxNameBytes     = 214 // npm's limit, which is the most generous
)

// private matches how npm's, Cargo's and Dart's manifests keep a package from being published.
var private = regexp.MustCompile(`(?m)"private"\s*:\s*true|^publish\s*=\s*false|^publish_to:\s*["']?none`)

// Vendor returns who publishes the package, where its name says so as in @acme/lid and acme/lid.
func (m Manifest) Vendor() string {
	vendor, _, found := strings.Cut(strings.TrimPrefix(m.Name, "@"), "/")
	if !found {
		return ""
	}
	return strings.ToLower(vendor)
}

// ReadManifest returns what the manifest in a folder says.
func ReadManifest(dir string) Manifest {
	var manifest Manifest
	entries, _ := os.ReadDir(dir) // a folder that cannot be read has none
	for _, kind := range manifests {
		for _, entry := range entries {
			if matches, _ := path.Match(kind.pattern, entry.Name()); !matches || entry.IsDir() {
				continue
			}
			file := filepath.Join(dir, entry.Name())
			if entry.Type() == fs.ModeSymlink && !BoundsOf(dir).Hold(file) {
				continue
			}
			manifest.Present = true
			if kind.name == nil {
				continue
			}
			text := readText(file)
			name := strings.Join(strings.Fields(charset.Clean(kind.name(text))), " ")
			if name != "" && len(name) <= maxNameBytes {
				return Manifest{
					Present: true, Name: name, Repository: repositoryNamed(text, name), Private: private.MatchString(text),
				}
			}
			manifest.Fault = cmp.Or(manifest.Fault, faultIn(entry.Name(), text))
		}
	}
	return manifest
}

// faultIn returns what is wrong with a manifest in JSON or TOML, if anything. Its file is the manifest's own name.
func faultIn(name, text string) *diag.Diagnostic {
	var content any
	var err error
	switch path.Ext(name) {
	case ".json":
		err = json.Unmarshal([]byte(text), &content)
	case ".toml":
		err = toml.Unmarshal([]byte(text), &content)
	}
	if err == nil {
		return nil
	}
	fault := &diag.Diagnostic{File: name, Severity: diag.Warning, Code: "bad-manifest", Message: err.Error()}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		fault.Line = 1 + strings.Count(text[:syntax.Offset], "\n")
	}
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		fault.Line, _ = syntax.Position()
	}
	return fault
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

func readText(name string) string {
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxManifestBytes {
		return ""
	}
	data, _ := os.ReadFile(name) // without its manifest, a package is named after its heading or its folder
	text, _, _ := charset.Decode(data)
	return text
}

// first returns a function that gives the first group of a pattern's first match.
func first(pattern string) func(string) string {
	compiled := regexp.MustCompile(pattern)
	return func(text string) string {
		if match := compiled.FindStringSubmatch(text); match != nil {
			return match[1]
		}
		return ""
	}
}

type named struct{ Name string }

func inJSON(text string) string {
	var manifest named
	_ = json.Unmarshal([]byte(text), &manifest) // a broken manifest gives no name
	return manifest.Name
}

func inTOML(text string) string {
	var manifest struct {
		Package, Project named
		Tool             struct{ Poetry named }
	}
	_ = toml.Unmarshal([]byte(text), &manifest) // a broken manifest gives no name
	for _, table := range []named{manifest.Package, manifest.Project, manifest.Tool.Poetry} {
		if table.Name != "" {
			return table.Name
		}
	}
	return ""
}

var (
	pomParent   = regexp.MustCompile(`(?s)<parent>.*?</parent>`)
	pomArtifact = first(`<artifactId>([\w.-]+)</artifactId>`)
	// goModule gives the last word of a module's path, before any major version.
	goModule = first(`(?m)^module\s+"?(?:\S*?/)??([^\s/"]+)(?:/v\d+)?"?\s*$`)
)

func inPOM(text string) string { return pomArtifact(pomParent.ReplaceAllString(text, "")) }

var forgeAddress = regexp.MustCompile(`\b(?:github\.com|gitlab\.com|codeberg\.org)/[\w.-]+/[\w.-]+`)

func repositoryNamed(text, name string) string {
	for _, address := range forgeAddress.FindAllString(text, -1) {
		address = strings.TrimSuffix(address, ".git")
		if strings.EqualFold(path.Base(address), path.Base(name)) {
			return "https://" + address
		}
	}
	return ""
}
