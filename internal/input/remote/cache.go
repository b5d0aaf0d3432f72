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

	"github.com/google/renameio/v2/maybe"
)

// entry is one cached response. On disk it is a line of JSON and then the body,
// in a file named by a hash: neither the URL nor any request header is stored.
// Entries of the first release have no SHA256 and no Batch.
type entry struct {
	ETag    string    `json:"etag"`
	Link    string    `json:"link"`
	Fetched time.Time `json:"fetched"`
	Size    int       `json:"size"`
	SHA256  string    `json:"sha256,omitempty"`
	// Batch is equal for the entries that one Fetch stored.
	Batch string `json:"batch,omitempty"`
	// CutShort is the server's reason for not giving the page after this one.
	CutShort string `json:"cut_short,omitempty"`
	Body     []byte `json:"-"`
}

var errDamaged = errors.New("its copy in the download cache is damaged; fetch it again without --offline")

func checksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func (c *Client) cachePath(wanted request) string {
	if c.options.CacheDir == "" {
		return ""
	}
	return filepath.Join(c.options.CacheDir, "v1", checksum([]byte(wanted.accept+" "+wanted.key)))
}

// loadEntry fails with errNotCached or errDamaged.
func loadEntry(path string) (entry, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return entry{}, errNotCached
	}
	header, body, _ := bytes.Cut(data, []byte("\n"))
	var cached entry
	if json.Unmarshal(header, &cached) != nil || cached.Size != len(body) {
		return entry{}, errDamaged
	}
	if cached.SHA256 != "" && cached.SHA256 != checksum(body) {
		return entry{}, errDamaged
	}
	cached.Body = body
	return cached, nil
}

func (e entry) store(path string) error {
	if path == "" {
		return nil
	}
	e.Size, e.SHA256 = len(e.Body), checksum(e.Body)
	header, err := json.Marshal(e)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return maybe.WriteFile(path, fmt.Appendf(nil, "%s\n%s", header, e.Body), 0o600)
}
