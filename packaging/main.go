// Command packaging makes the parts of a release that GoReleaser does not. Its hooks in .goreleaser.yaml run it.
//
//	packaging notices DIR                        the licences of all that is linked in
//	packaging launcher DIR VERSION               the npm package that users install
//	packaging wrap DIR VERSION GOOS_GOARCH FILE  a binary's npm package and its wheel
//
// It runs at the top of the checkout. The notices go to DIR, and the packages to DIR/packages.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
)

const (
	summary     = "Turn changelogs into a site to browse, link into, search and compare"
	licence     = "Apache-2.0"
	noticesFile = "NOTICES.txt"
)

func main() {
	log.SetFlags(0)
	err := run(os.Args[1:])
	if err != nil {
		log.Fatal("packaging: ", err)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 2 && args[0] == "notices":
		return writeNotices(filepath.Join(args[1], noticesFile))
	case len(args) == 3 && args[0] == "launcher":
		return newRelease(args[1], args[2]).writeLauncher()
	case len(args) == 5 && args[0] == "wrap":
		return newRelease(args[1], args[2]).wrap(args[3], args[4])
	}
	return errors.New("give notices DIR, launcher DIR VERSION, or wrap DIR VERSION GOOS_GOARCH FILE")
}

// platform is one of a release's targets, by the names that each ecosystem has for it.
type platform struct {
	target          string
	nodeOS, nodeCPU string
	wheelTag        string
	binary          string
}

// The binaries are static, so they run with any C library. Go itself needs macOS 12.
var platforms = []platform{
	{"linux_amd64", "linux", "x64", "manylinux_2_17_x86_64.manylinux2014_x86_64.musllinux_1_1_x86_64", "relnotes"},
	{"linux_arm64", "linux", "arm64", "manylinux_2_17_aarch64.manylinux2014_aarch64.musllinux_1_1_aarch64", "relnotes"},
	{"darwin_amd64", "darwin", "x64", "macosx_12_0_x86_64", "relnotes"},
	{"darwin_arm64", "darwin", "arm64", "macosx_12_0_arm64", "relnotes"},
	{"windows_amd64", "win32", "x64", "win_amd64", "relnotes.exe"},
	{"windows_arm64", "win32", "arm64", "win_arm64", "relnotes.exe"},
}

type release struct {
	dir, version string
	// npmScope is the scope that the maintainers hold on npm, such as @example, if they hold one.
	npmScope string
}

func newRelease(dir, version string) release { return release{dir, version, os.Getenv("NPM_SCOPE")} }

// file is one file of a package.
type file struct {
	name       string
	content    []byte
	executable bool
}

func (r release) wrap(target, binaryPath string) error {
	binary, err := os.ReadFile(binaryPath)
	if err != nil {
		return err
	}
	licences, err := readFiles("LICENSE", filepath.Join(r.dir, noticesFile))
	if err != nil {
		return err
	}
	for _, p := range platforms {
		if p.target == target {
			return errors.Join(r.writePlatformPackage(p, binary, licences), r.writeWheel(p, binary, licences))
		}
	}
	return fmt.Errorf("%s is not one of the platforms", target)
}

func readFiles(paths ...string) ([]file, error) {
	var files []file
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name: filepath.Base(path), content: content})
	}
	return files, nil
}

func (r release) writePackage(name string, content []byte) error {
	return writeFile(filepath.Join(r.dir, "packages", name), content)
}

func writeFile(path string, content []byte) error {
	err := os.MkdirAll(filepath.Dir(path), 0o755)
	if err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o644)
}
