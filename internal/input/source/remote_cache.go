package source

import (
	"context"
	"errors"
	"slices"
	"time"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/parallel"
)

// Check says why a downloaded document is not what its source should hold, as when a server sends an error
// message in its place. A nil Check accepts any text.
type Check func(*Document) error

// load returns a source as the server has it. If that cannot be fetched or read, the cached copy stays, and is
// used with a warning.
func (d download) load(ctx context.Context, check Check) ([]*Document, error) {
	client, name := d.client, remoteName(d.source)
	fromServer, fromCache := d, d
	fromServer.fetch, fromCache.fetch = client.FromServer(), client.FromCache()
	if client.Offline() {
		defer fromCache.warn()
		return fromCache.documents(ctx)
	}
	fresh, err := fromServer.documents(ctx)
	var faults map[string]error
	if err == nil && fromServer.fetch.Changed() {
		faults = check.faults(fresh)
	}
	if ctx.Err() == nil && (err != nil || len(faults) > 0) {
		cached, cacheErr := fromCache.documents(ctx)
		if err == nil {
			err = check.firstSpoilt(cached, faults)
		}
		if err != nil && cacheErr == nil {
			day := fromCache.fetch.Age().Format(time.DateOnly)
			client.Warnings.Warn(name, 0, "stale-source", "%s; using the cached copy from %s", causeOf(err), day)
			fromCache.warn()
			return cached, nil
		}
	}
	if err != nil {
		return nil, err
	}
	fromServer.warn()
	if len(faults) == len(fresh) {
		return fresh, nil // the reader will say what is wrong with it
	}
	if err := fromServer.fetch.Keep(); err != nil {
		client.Warnings.Warn(name, 0, "cache", "cannot write the download cache: %v", err)
	}
	return fresh, nil
}

func (d download) warn() {
	for _, warning := range d.fetch.Warnings() {
		d.client.Warnings.Warn(remoteName(d.source), 0, "incomplete-list", "%s", warning)
	}
}

// faults returns, by path, why documents fail the check.
func (c Check) faults(documents []*Document) map[string]error {
	if c == nil {
		return nil
	}
	faults := map[string]error{}
	for i, err := range parallel.Map(documents, c) {
		if err != nil && documents[i].index() == nil {
			faults[documents[i].File.Path] = err
		}
	}
	return faults
}

// firstSpoilt returns the fault of a document whose cached copy has none. Any other may never have been a changelog.
func (c Check) firstSpoilt(cached []*Document, faults map[string]error) error {
	i := slices.IndexFunc(cached, func(d *Document) bool { return faults[d.File.Path] != nil && c(d) == nil })
	if i < 0 {
		return nil
	}
	return faults[cached[i].File.Path]
}

func causeOf(err error) string {
	if explained, ok := errors.AsType[diag.Diagnostic](err); ok {
		return explained.Message
	}
	return err.Error()
}
