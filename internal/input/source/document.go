// Package source turns the locations that users give into named, decoded documents.
package source

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/charset"
	"relnotes/internal/input/inventory"
)

// Document is one source's text and what its location says about it.
type Document struct {
	Place
	File *model.File
	Text string
	// FrontMatter is the YAML or TOML that opens the file, with its fences. In Text its lines are blank.
	FrontMatter string
	// Files holds what lies beside a document that is not on disk, such as the demo's images.
	Files      fs.FS
	Origin     string // the SOURCE that it was found through
	Project    string // the ID that it was given, if any
	Folder     string // the name of its folder or repository
	Repository string // the URL of the repository that it lies in, if known
	// Forge is the kind of service that Repository is on, where more than the name of its host tells that.
	Forge model.Forge
	// Release is the version that the release tool's JSON is about, where its folder or an index says that.
	Release string
	// Inventory lists what can be linked to in the project's Sphinx docs.
	Inventory inventory.Inventory
	// Incidental is set when a folder or glob brought it in, so it need not be a changelog.
	Incidental bool
	// BadLine is the first line that is not UTF-8, if there is one.
	BadLine int
	// History is set when it stands for the tags and commits of its checkout, and has no text.
	History bool
	// AtTags is set when it stands for a file as the tags of its checkout have it.
	AtTags bool

	// address is where it was fetched from, with any password. It is nil unless its source is a plain address.
	address *url.URL
	// below is the folder of posts that it lies in, where it has a folder of its own or of its year there.
	below string
}

// IsJSON reports whether the document is, or was meant to be, JSON.
func (d *Document) IsJSON() bool {
	const opening = 200
	return strings.EqualFold(path.Ext(d.File.Name), ".json") || jsonStart.MatchString(d.Text[:min(len(d.Text), opening)])
}

var (
	jsonStart   = regexp.MustCompile(`^\s*(?:\[\s*){0,2}\{\s*"[^"]*"\s*:`)
	frontMatter = regexp.MustCompile(
		`^\s*(?:---[ \t]*\n(?:[ \t]*(?:#.*)?\n)*[ \t]*(?:\{ ?)?[\pL\w"'-]+ ?:(?s:.*?)\n(?:---|\.\.\.)|` +
			`\+\+\+[ \t]*\n(?s:.*?)\n\+\+\+)[ \t]*(?:\n|$)`)
)

// versionLine matches a line that has a version among its first words, as a release's heading does in any syntax.
var versionLine = regexp.MustCompile(`(?m)^[^\pL\d\n]{0,12}(?:\S{1,30} ){0,2}[^\pL\d\s]{0,3}[vV]?\d+\.\d+`)

// HeadsVersions reports whether at least so many lines could be the headings of releases.
// It is a quick way to rule out a text without reading it.
func (d *Document) HeadsVersions(fewest int) bool {
	return len(versionLine.FindAllStringIndex(d.Text, fewest)) == fewest
}

// Decode sets the document's text from bytes, or says why they cannot be a changelog.
func (d *Document) Decode(data []byte) error {
	data, err := d.unpack(data)
	if err != nil {
		return err
	}
	text, badLine, err := charset.Decode(data)
	if err != nil {
		return diag.Errorf(d.File.Path, 0, "%v", err)
	}
	if strings.TrimSpace(text) == "" {
		return diag.Errorf(d.File.Path, 0, emptyFile)
	}
	d.Text, d.BadLine = text, badLine
	if d.IsJSON() {
		return nil
	}
	if len(text) > MaxTextBytes {
		return tooLarge(d.File.Path, MaxTextBytes)
	}
	if header := frontMatter.FindString(text); header != "" {
		d.FrontMatter = strings.Clone(header)
		d.Text = strings.Repeat("\n", strings.Count(header, "\n")) + text[len(header):]
	}
	if line, why := OverLimit(d.Text); why != "" {
		return diag.Errorf(d.File.Path, line, "%s", why)
	}
	return nil
}

const (
	emptyFile   = "the file is empty"
	emptyFolder = "this folder holds no changelog"
)

// IsEmpty reports whether an error says that a file or a folder has nothing in it.
func IsEmpty(err error) bool {
	fault, _ := errors.AsType[diag.Diagnostic](err)
	return fault.Message == emptyFile || fault.Message == emptyFolder
}

func tooLarge(name string, limit int) error {
	const megabyte = 1 << 20
	return diag.Errorf(name, 0, "the file is over the size limit of %d MB", limit/megabyte)
}

const gzipMark = "\x1f\x8b"

// unpack returns what a gzip file holds, and names the document after that, so that its ending tells its syntax.
func (d *Document) unpack(data []byte) ([]byte, error) {
	if !bytes.HasPrefix(data, []byte(gzipMark)) {
		return data, nil
	}
	reader, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(reader, MaxBytes+1))
	}
	if err != nil {
		return nil, diag.Errorf(d.File.Path, 0, "the compressed file is truncated or damaged: %v", err)
	}
	if len(data) > MaxBytes {
		return nil, tooLarge(d.File.Path, MaxBytes)
	}
	d.File.Name = strings.TrimSuffix(d.File.Name, ".gz")
	return data, nil
}
