package theme

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/input/git"
	"relnotes/internal/input/layout"
	"relnotes/internal/output/asset"
)

// themeFolders are the folders of a theme that are read.
var themeFolders = []string{"content", "layouts", "i18n", "static"}

// hostsNames start with a dot, but are meant for the host of a site. Any other such name may hold secrets.
var hostsNames = []string{".well-known", ".nojekyll", ".htaccess", ".domains"}

// Why a file is left out.
var (
	errOutside  = errors.New("it is a link to something outside the project's folder")
	errHidden   = errors.New("it is a hidden file, or a link to one")
	errNotAFile = errors.New("it is neither a file nor a folder")
)

// own is what the user adds to our theme.
type own struct {
	// files holds the theme's files by their paths in its folder.
	files    asset.Files
	logo     []byte
	warnings diag.List
	// open holds the real paths of the folders that are being read, so that a link back to one ends there.
	open map[string]bool
}

// Check returns a warning for each file that the settings name and that is not published.
func Check(settings config.Config) diag.List {
	user, _ := readOwn(settings) // Load reports the error
	return user.warnings
}

func readOwn(settings config.Config) (*own, error) {
	o := &own{files: asset.Files{}, open: map[string]bool{}}
	if err := o.readLogo(settings); err != nil || settings.Theme == "" {
		return o, err
	}
	if info, err := os.Stat(settings.Theme); err != nil || !info.IsDir() {
		return o, diag.Errorf(settings.Path, 0, "the theme folder %s does not exist", settings.Theme)
	}
	home := homeOf(settings.Theme, settings.Dir())
	for _, folder := range themeFolders {
		dir := filepath.Join(settings.Theme, folder)
		if _, err := os.Lstat(dir); err != nil {
			continue
		}
		if err := o.read(dir, folder, home); err != nil {
			return o, diag.Errorf(dir, 0, "cannot read the theme: %v", err)
		}
	}
	return o, nil
}

func (o *own) readLogo(settings config.Config) error {
	if settings.Logo == "" {
		return nil
	}
	_, info, err := o.admit(settings.Logo, homeOf(settings.Logo, settings.Dir()))
	if info != nil {
		o.logo, err = os.ReadFile(settings.Logo)
	}
	if err != nil {
		return diag.Errorf(settings.Path, 0, "cannot read the logo: %v", err)
	}
	return nil
}

// read adds a file, or all that is below a folder, under a name.
func (o *own) read(file, name, home string) error {
	target, info, err := o.admit(file, home)
	if info == nil || o.open[target] {
		return err
	}
	if !info.IsDir() {
		o.files[name], err = os.ReadFile(target)
		return err
	}
	o.open[target] = true
	defer delete(o.open, target)
	entries, err := os.ReadDir(target)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if isLitter(entry.Name()) {
			continue
		}
		if err := o.read(filepath.Join(file, entry.Name()), path.Join(name, entry.Name()), home); err != nil {
			return err
		}
	}
	return nil
}

// admit returns a file's real path and what it is. For one that must not be published it warns, and returns neither.
func (o *own) admit(file, home string) (string, fs.FileInfo, error) {
	info, err := os.Stat(file)
	if err != nil {
		return "", nil, err
	}
	target := realPath(file)
	var reason error
	switch inHome, isInside := layout.Within(home, target); {
	case !isInside:
		reason = errOutside
	case isHidden(file), isHidden(target), slices.Contains(strings.Split(inHome, "/"), ".git"):
		reason = errHidden
	case !info.IsDir() && !info.Mode().IsRegular():
		reason = errNotAFile
	default:
		return target, info, nil
	}
	o.warnings.Warn(file, 0, "not-published", "it is not published, as %v", reason)
	return "", nil, nil
}

// homeOf returns the folder that the links in a theme or a logo may not leave: the config's checkout, or else its
// folder. What the config names beyond that is at home where it lies.
func homeOf(named, configDir string) string {
	home := projectAround(configDir)
	named, _ = filepath.Abs(named) // without a working folder, no config could have been read
	for dir := filepath.Dir(named); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if realPath(dir) == home {
			return home
		}
	}
	if info, err := os.Stat(named); err == nil && info.IsDir() {
		return projectAround(named)
	}
	return projectAround(filepath.Dir(named))
}

func projectAround(dir string) string {
	dir = realPath(dir)
	if checkout := git.Find(dir); checkout != nil {
		return realPath(checkout.Dir)
	}
	return dir
}

func realPath(name string) string {
	absolute, _ := filepath.Abs(name) // without a working folder, no config could have been read
	if resolved, err := filepath.EvalSymlinks(absolute); err == nil {
		return resolved
	}
	return absolute
}

func isHidden(file string) bool {
	name := filepath.Base(file)
	return strings.HasPrefix(name, ".") && !slices.Contains(hostsNames, name)
}

// isLitter matches what editors, file managers and Git leave behind.
func isLitter(name string) bool {
	isBackup := strings.HasPrefix(name, ".#") || strings.HasSuffix(name, "~") || strings.HasSuffix(name, ".swp")
	return isBackup || name == ".DS_Store" || strings.HasPrefix(name, ".git") || name == ".keep"
}
