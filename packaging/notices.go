package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceName = regexp.MustCompile(`(?i)^(?:un)?(?:licen[cs]e|copying|notice|patents)(?:$|[._-])`)

// writeNotices gathers the licences of Go, and of each module that is linked in on any platform.
func writeNotices(path string) error {
	folders, err := linkedFolders()
	if err != nil {
		return err
	}
	var out strings.Builder
	out.WriteString("relnotes is built from the work of others, under the licences below.\n")
	for _, module := range slices.Sorted(maps.Keys(folders)) {
		texts, err := licencesIn(slices.Sorted(maps.Keys(folders[module])))
		if err != nil {
			return err
		}
		if len(texts) == 0 {
			return fmt.Errorf("%s has no licence file", module)
		}
		rule := strings.Repeat("=", len(module))
		fmt.Fprintf(&out, "\n\n%s\n%s\n%s\n\n%s", rule, module, rule, strings.Join(texts, "\n\n"))
	}
	return writeFile(path, []byte(out.String()))
}

// linkedFolders returns, by module, the folders of its linked packages and those above them.
// A package that was copied from elsewhere has a licence of its own beside it.
func linkedFolders() (map[string]map[string]bool, error) {
	const format = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}	{{.Dir}}	{{$.Dir}}{{end}}{{end}}`
	goRoot, err := goCommand("", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	folders := map[string]map[string]bool{"The Go standard library": {strings.TrimSpace(goRoot): true}}
	for _, system := range []string{"linux", "darwin", "windows"} {
		listed, err := goCommand(system, "list", "-deps", "-f", format, "./cmd/relnotes")
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(strings.TrimSpace(listed)) {
			fields := strings.Split(strings.TrimSpace(line), "\t")
			module, top, dir := fields[0], fields[1], fields[2]
			if folders[module] == nil {
				folders[module] = map[string]bool{}
			}
			for ; len(dir) >= len(top); dir = filepath.Dir(dir) {
				folders[module][dir] = true
			}
		}
	}
	return folders, nil
}

func goCommand(system string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "GOOS="+system, "CGO_ENABLED=0")
	command.Stderr = os.Stderr
	output, err := command.Output()
	return string(output), err
}

func licencesIn(folders []string) ([]string, error) {
	var texts []string
	for _, folder := range folders {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if entry.IsDir() || !licenceName.MatchString(entry.Name()) || filepath.Ext(entry.Name()) == ".go" {
				continue
			}
			text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
			if err != nil {
				return nil, err
			}
			texts = append(texts, strings.TrimSpace(string(text)))
		}
	}
	return texts, nil
}
