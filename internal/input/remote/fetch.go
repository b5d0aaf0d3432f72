package remote

import (
	"bytes"
	"context"
	"crypto/rand"
	"time"
)

// Fetch is the requests of one source. Either all of them go to the server or all of them go to the cache, so that a
// source is never part new and part old. What is downloaded reaches the cache only through Keep.
type Fetch struct {
	client   *Client
	cached   bool
	answers  map[string]*entry // by their paths in the cache
	changed  bool
	oldest   time.Time
	warnings []string
}

// Offline reports whether the network may not be used.
func (c *Client) Offline() bool { return c.options.Offline }

// FromServer starts a fetch that asks the server, which may confirm what the cache has.
func (c *Client) FromServer() *Fetch { return &Fetch{client: c, answers: map[string]*entry{}} }

// FromCache starts a fetch that does not use the network.
func (c *Client) FromCache() *Fetch { return &Fetch{client: c, cached: true} }

// Changed reports whether the server gave anything that the cache does not have.
func (f *Fetch) Changed() bool { return f.changed }

// Age returns when the oldest answer of a fetch from the cache was downloaded.
func (f *Fetch) Age() time.Time { return f.oldest }

// Warnings says what the fetch had to leave out.
func (f *Fetch) Warnings() []string { return f.warnings }

// Keep stores what was downloaded in the cache.
func (f *Fetch) Keep() error {
	batch, now := rand.Text(), time.Now()
	for path, answer := range f.answers {
		answer.Batch, answer.Fetched = batch, now
		if err := answer.store(path); err != nil {
			return err
		}
	}
	return nil
}

func (f *Fetch) get(ctx context.Context, wanted request) (*entry, error) {
	path := f.client.cachePath(wanted)
	cached, cacheErr := loadEntry(path)
	if f.cached {
		if cacheErr == nil && (f.oldest.IsZero() || cached.Fetched.Before(f.oldest)) {
			f.oldest = cached.Fetched
		}
		return &cached, cacheErr
	}
	fresh, err := f.client.download(ctx, wanted, cached)
	if err != nil {
		return nil, err
	}
	fresh.CutShort = "" // the next page is about to be asked for again
	f.changed = f.changed || cacheErr != nil || !bytes.Equal(fresh.Body, cached.Body)
	f.answers[path] = &fresh
	return &fresh, nil
}
