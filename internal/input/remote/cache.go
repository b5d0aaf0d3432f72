package remote

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// entry is one cached response. On disk it is a line of JSON and then the body,
// in a file named by a hash: neither the URL nor any request header is stored.
type entry struct {
	ETag    string    `json:"etag"`
	Link    string    `json:"link"`
	Fetched time.Time `json:"fetched"`
	Size    int       `json:"size"`
	Body    []byte    `json:"-"`
}

func (c *Client) cachePath(address, accept string) string {
	if c.options.CacheDir == "" {
		return ""
	}
	return filepath.Join(c.options.CacheDir, "v1", fmt.Sprintf("%x", sha256.Sum256([]byte(accept+" "+address))))
}

// loadEntry treats a damaged file as a missing one.
func loadEntry(path string) (entry, bool) {
	data, err := os.ReadFile(path)
	header, body, _ := bytes.Cut(data, []byte("\n"))
	var cached entry
	if err != nil || json.Unmarshal(header, &cached) != nil || cached.Size != len(body) {
		return entry{}, false
	}
	cached.Body = body
	return cached, true
}

func (e entry) store(path string) error {
	if path == "" {
		return nil
	}
	e.Size = len(e.Body)
	header, err := json.Marshal(e)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "partial-")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(file, "%s\n%s", header, e.Body)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return os.Rename(file.Name(), path)
}
