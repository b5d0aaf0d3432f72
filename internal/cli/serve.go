package cli

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"runtime/debug"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/memo"
	"relnotes/internal/output/asset"
	"relnotes/internal/output/serve"
	"relnotes/internal/site"
	"relnotes/internal/site/frontend"
	"relnotes/internal/site/hosting"
	"relnotes/internal/site/theme"
)

const defaultAddress = "127.0.0.1:1313"

func serveCommand(out *terminal) *cobra.Command {
	command := &cobra.Command{
		Use:   "serve [SOURCE...]",
		Short: "Preview the site, and rebuild it when a file changes",
		Example: `  relnotes serve --demo
  relnotes serve docs/CHANGES.md --addr 127.0.0.1:8080`,
	}
	flags := addInputFlags(command)
	flags.unreleased = true // A preview is for what is being prepared.
	flags.addBaseURL(command)
	address := command.Flags().String("addr", defaultAddress, "listen on `HOST:PORT`")
	command.RunE = running(func(command *cobra.Command, args []string) error {
		listener, err := listen(*address, command.Flags().Changed("addr"))
		if err != nil {
			return err
		}
		defer func() { _ = listener.Close() }() // Serve may have closed it already
		p := &previewer{out: out, flags: flags, args: args, origin: "http://" + listener.Addr().String()}
		p.host, _, _ = net.SplitHostPort(*address) // listen has checked it
		return p.run(command.Context(), listener)
	})
	return command
}

// listen stays on loopback unless a host is named. If the default port is taken, it picks a free one.
func listen(address string, chosen bool) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, usagef("--addr must be HOST:PORT, such as %s", defaultAddress)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
	if errors.Is(err, syscall.EADDRINUSE) && !chosen {
		return listen("127.0.0.1:0", true)
	}
	return listener, err
}

type previewer struct {
	out     *terminal
	flags   *inputFlags
	args    []string
	origin  string
	host    string // as --addr gives it
	preview *serve.Preview
	watcher *serve.Watcher
}

func (p *previewer) run(ctx context.Context, listener net.Listener) error {
	script, err := frontend.Bundle(frontend.Reload)
	if err != nil {
		return err
	}
	p.preview = serve.NewPreview(script)
	p.watcher = serve.NewWatcher()
	p.watcher.Watch(cmp.Or(p.flags.config, config.FileName))
	memo.Start()
	first, err := p.read(ctx)
	if err == nil {
		err = p.complete(ctx, first)
	}
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	handler := serve.OwnHostOnly(p.host, listener.Addr().(*net.TCPAddr).IP, p.preview)
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	go func() { stop(failure{server.Serve(listener)}) }()
	p.out.line("Serving at " + first.Settings.BaseURL + " (Ctrl-C to stop)")
	p.follow(ctx)
	if broken, ok := errors.AsType[failure](context.Cause(ctx)); ok {
		return broken
	}
	return server.Close()
}

// revision is one state of the sources, and the site that it makes.
type revision struct {
	*input
	edition *serve.Edition
	// settled is set once its whole site has been built, or has failed.
	settled atomic.Bool
}

// follow shows each change as soon as it is read, and builds the whole site behind that, until the context ends.
func (p *previewer) follow(ctx context.Context) {
	var newest *revision
	interrupt := func() {}
	for p.watcher.Wait(ctx) {
		interrupt()
		if read, err := p.read(ctx); err == nil {
			newest = read
		} else if ctx.Err() == nil {
			p.out.error(err)
			p.preview.Fail(asDiagnostic(err).Error())
		}
		if newest != nil && !newest.settled.Load() {
			interrupt = p.completeBehind(ctx, newest)
		}
	}
}

// read reads the sources, and shows the draft of their site.
func (p *previewer) read(ctx context.Context) (*revision, error) {
	in, err := p.flags.plan(ctx, p.args)
	if err != nil {
		return nil, err
	}
	in.Unreleased = true
	in.passedOver = append(in.passedOver, theme.Check(in.Settings)...)
	p.watcher.Watch(in.watchedPaths()...)
	base := hosting.BasePath(in.Settings.BaseURL)
	in.Settings.BaseURL = p.origin + base
	if err := in.load(ctx, p.out); err != nil {
		return nil, err
	}
	p.watcher.Watch(in.mediaPaths()...)
	draft, err := site.NewDraft(in.projects, in.Settings)
	if err != nil {
		return nil, err
	}
	read := &revision{input: in, edition: serve.NewDraft(draft.File, base, warningsOf(in.findings))}
	p.preview.Show(read.edition)
	return read, nil
}

func (p *previewer) completeBehind(ctx context.Context, r *revision) (interrupt func()) {
	ctx, interrupt = context.WithCancel(ctx)
	go func() {
		p.preview.Wanted(ctx)
		if ctx.Err() != nil {
			return
		}
		if err := p.complete(ctx, r); err != nil && ctx.Err() == nil {
			r.settled.Store(true)
			p.out.error(err)
			p.preview.Abandon(r.edition, asDiagnostic(err).Error())
		}
	}()
	return interrupt
}

// complete builds the whole site of a revision.
func (p *previewer) complete(ctx context.Context, r *revision) error {
	files := asset.Files{}
	if _, err := r.produce(ctx, p.out, site.Build, files.Sink()); err != nil {
		return err
	}
	r.settled.Store(true)
	p.preview.Complete(r.edition, files)
	p.out.summary("Built", r.input)
	memo.Sweep()
	go debug.FreeOSMemory() // the process now idles, perhaps for hours
	return nil
}

func warningsOf(findings diag.List) []string {
	var warnings []string
	for _, d := range findings {
		if d.Severity == diag.Warning {
			warnings = append(warnings, d.Error())
		}
	}
	return warnings
}
