// Package hugo runs Hugo in memory. No other package imports Hugo, so that no other's tests wait for it to link.
package hugo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"html/template"
	"io"
	"maps"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/bep/logg"
	"github.com/gohugoio/hugo/common/loggers"
	"github.com/gohugoio/hugo/config"
	"github.com/gohugoio/hugo/config/allconfig"
	"github.com/gohugoio/hugo/deps"
	"github.com/gohugoio/hugo/hugofs"
	"github.com/gohugoio/hugo/hugolib"
	"github.com/gohugoio/hugo/resources/page"
	"github.com/spf13/afero"

	"relnotes/internal/core/parallel"
	"relnotes/internal/output/asset"
	"relnotes/internal/site/hugo/source"
	"relnotes/internal/site/pages"
)

var (
	workingDir = filepath.FromSlash("/site")
	publishDir = filepath.Join(workingDir, "public")
)

// run is a Hugo project that has been read, and must be closed.
type run struct {
	project *source.Project
	sites   *hugolib.HugoSites
	output  *output
	log     strings.Builder

	mu         sync.Mutex
	partialErr error
}

// Render hands each file that Hugo publishes of a project to sink, which leaves out static/. It gives up soon after the
// context ends.
func Render(ctx context.Context, project *source.Project, sink asset.Sink) error {
	r, err := open(project, sink)
	if err != nil {
		return err
	}
	return errors.Join(r.render(ctx), r.sites.Close())
}

func open(project *source.Project, sink asset.Sink) (*run, error) {
	input, err := inputOf(project)
	if err != nil {
		return nil, err
	}
	r := &run{project: project, output: newOutput(sink)}
	flags := config.New()
	flags.Set("workingDir", workingDir)
	flags.Set("publishDir", "public")
	flags.Set("noBuildLock", true)
	configs, err := allconfig.LoadConfig(allconfig.ConfigSourceDescriptor{
		Fs: input, Flags: flags,
		Logger: loggers.New(loggers.Options{StdOut: io.Discard, StdErr: &r.log, Level: logg.LevelError}),
		// With an empty Environ, Hugo would read HUGO_BASEURL and the like from the process.
		Environ: []string{"HUGO_ENVIRONMENT=production"},
	})
	if err != nil {
		return nil, r.explain(err)
	}
	r.sites, err = hugolib.NewHugoSites(deps.DepsCfg{
		Configs: configs, Fs: hugofs.NewFromSourceAndDestination(input, r.output, flags),
		LogLevel: logg.LevelError, StdOut: io.Discard, StdErr: &r.log,
	})
	if err != nil {
		return nil, r.explain(err)
	}
	return r, nil
}

func inputOf(project *source.Project) (afero.Fs, error) {
	files := maps.Clone(project.Files)
	for _, content := range project.Pages {
		file, err := content.BareFile()
		if err != nil {
			return nil, err
		}
		files[content.Name] = file
	}
	input := afero.NewMemMapFs()
	for name, content := range files {
		if err := afero.WriteFile(input, filepath.Join(workingDir, name), content, 0o644); err != nil {
			return nil, err
		}
	}
	return input, nil
}

// render has Hugo assemble the pages, gives each its params, and then has Hugo render them.
func (r *run) render(ctx context.Context) error {
	defer context.AfterFunc(ctx, func() { r.sites.FatalError(context.Cause(ctx)) })()
	if err := r.sites.Build(hugolib.BuildCfg{SkipRender: true}); err != nil {
		return r.explain(err)
	}
	r.giveParams(ctx)
	if err := cmp.Or(context.Cause(ctx), r.partialErr); err != nil {
		return err
	}
	// Hugo takes a second call for a rebuild, which it allows only to its own server. TestParamsAreGivenBetweenTwoBuilds
	// says if a newer Hugo stops allowing this.
	r.sites.BuildState.BuildCounter.Store(0)
	if err := r.renderPages(); err != nil {
		if errors.Is(err, errGaveUp) && ctx.Err() == nil {
			return r.findFailure(ctx)
		}
		return cmp.Or(context.Cause(ctx), err)
	}
	for _, page := range r.project.Pages {
		if !r.output.has(page.Path()) {
			return fmt.Errorf("the page %s was not rendered; is its layout empty?", page.URL)
		}
	}
	return nil
}

var errGaveUp = errors.New("a layout or page cannot be rendered: Hugo gave up, as ten pages failed")

// renderPages does not wait for ever: once ten pages have failed, Hugo stops its workers, and may then never return.
func (r *run) renderPages() error {
	const patience = time.Second
	result := make(chan error, 1)
	go func() { result <- r.sites.Build(hugolib.BuildCfg{PartialReRender: true}) }()
	var err error
	select {
	case err = <-result:
	case <-r.sites.Done():
		select {
		case err = <-result:
		case <-time.After(patience):
			r.output.closed.Store(true)
			return errGaveUp
		}
	}
	if err != nil {
		return r.explain(err)
	}
	return nil
}

// findFailure gets the error that Hugo kept to itself, by rendering a missing page of each layout alone.
func (r *run) findFailure(ctx context.Context) error {
	tried := map[string]bool{}
	for _, content := range r.project.Pages {
		if r.output.has(content.Path()) || tried[content.Layout] || len(r.project.Pages) == 1 {
			continue
		}
		tried[content.Layout] = true
		if err := Render(ctx, r.project.Only(content), func(string, []byte) error { return nil }); err != nil {
			return err
		}
	}
	return errGaveUp
}

func (r *run) giveParams(ctx context.Context) {
	values := source.Values{Render: r.partial}
	byFile := map[string]pages.Params{}
	for _, content := range r.project.Pages {
		byFile[filepath.Join(workingDir, content.Name)] = content.Params
	}
	parallel.Each(r.sites.Pages(), func(p page.Page) {
		if p.File() == nil || ctx.Err() != nil {
			return
		}
		if params, generated := byFile[p.File().Filename()]; generated {
			maps.Copy(p.Params(), values.Of(params))
		}
	})
}

// partial keeps a failure in partialErr.
func (r *run) partial(name string, data map[string]any) template.HTML {
	out := asset.Borrow()
	defer out.Return()
	templates := r.sites.GetTemplateStore()
	err := templates.ExecuteWithContext(context.Background(), templates.LookupPartial(name), out, data)
	if err != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.partialErr = r.explain(err)
	}
	return template.HTML(out.String()) // a template has escaped it
}

// explain names files as they are in a theme folder, on one line.
func (r *run) explain(err error) error {
	logged, _, _ := strings.Cut(r.log.String(), "\n")
	message := strings.Join(strings.Fields(err.Error()+" "+logged), " ")
	message = strings.ReplaceAll(message, workingDir+string(filepath.Separator), "")
	return errors.New("a layout or page cannot be rendered: " + message)
}
