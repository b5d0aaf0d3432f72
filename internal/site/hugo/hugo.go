// Package hugo runs Hugo in memory. No other package imports Hugo, so that no other's tests wait for it to link.
package hugo

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/bep/logg"
	"github.com/gohugoio/hugo/common/loggers"
	"github.com/gohugoio/hugo/config"
	"github.com/gohugoio/hugo/config/allconfig"
	"github.com/gohugoio/hugo/deps"
	"github.com/gohugoio/hugo/hugofs"
	"github.com/gohugoio/hugo/hugolib"
	"github.com/spf13/afero"

	"relnotes/internal/output/asset"
)

var (
	workingDir = filepath.FromSlash("/site")
	publishDir = filepath.Join(workingDir, "public")
)

// Render builds a Hugo site and returns what Hugo publishes. That leaves out static/.
func Render(site asset.Files) (files asset.Files, err error) {
	source, destination := afero.NewMemMapFs(), afero.NewMemMapFs()
	for name, content := range site {
		if err := afero.WriteFile(source, filepath.Join(workingDir, filepath.FromSlash(name)), content, 0o644); err != nil {
			return nil, err
		}
	}
	flags := config.New()
	flags.Set("workingDir", workingDir)
	flags.Set("publishDir", "public")
	flags.Set("noBuildLock", true)
	var log strings.Builder
	logger := loggers.New(loggers.Options{StdOut: io.Discard, StdErr: &log, Level: logg.LevelError})
	// With an empty Environ, Hugo would read HUGO_BASEURL and the like from the process.
	configs, err := allconfig.LoadConfig(allconfig.ConfigSourceDescriptor{Fs: source, Logger: logger, Flags: flags, Environ: []string{"HUGO_ENVIRONMENT=production"}})
	if err != nil {
		return nil, explain(err, "")
	}
	sites, err := hugolib.NewHugoSites(deps.DepsCfg{
		Configs: configs, Fs: hugofs.NewFromSourceAndDestination(source, destination, flags),
		LogLevel: logg.LevelError, StdOut: io.Discard, StdErr: &log,
	})
	if err != nil {
		return nil, explain(err, log.String())
	}
	defer func() { err = errors.Join(err, sites.Close()) }()
	if err := sites.Build(hugolib.BuildCfg{}); err != nil {
		return nil, explain(err, log.String())
	}
	files = asset.Files{}
	return files, afero.Walk(destination, publishDir, func(name string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			files[filepath.ToSlash(name[len(publishDir)+1:])], err = afero.ReadFile(destination, name)
		}
		return err
	})
}

// explain names files as they are in a theme folder, on one line.
func explain(err error, log string) error {
	logged, _, _ := strings.Cut(log, "\n")
	message := strings.Join(strings.Fields(err.Error()+" "+logged), " ")
	return fmt.Errorf("a layout or page cannot be rendered: %s", strings.ReplaceAll(message, workingDir+string(filepath.Separator), ""))
}
