package catalog

import (
	"cmp"
	"errors"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/media"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/source"
	"relnotes/internal/output/asset"
)

// shelf collects a project's images and videos while its texts are rendered side by side.
type shelf struct {
	project   *model.Project
	settings  config.Config
	documents map[*model.File]*source.Document

	lock     sync.Mutex
	byPath   map[string]*model.Media
	byURL    map[string]*model.Media
	warnings diag.List
}

func newShelf(project *model.Project, parts []*draft.Part, settings config.Config) *shelf {
	s := &shelf{
		project: project, settings: settings, documents: map[*model.File]*source.Document{},
		byPath: map[string]*model.Media{}, byURL: map[string]*model.Media{},
	}
	for _, part := range parts {
		s.documents[part.Input.File] = part.Input.Document
	}
	return s
}

// take returns the image or video at an address in a text, or nil if it cannot be shown.
func (s *shelf) take(address string, at model.Position) *model.Media {
	document := s.documents[at.File]
	target, err := url.Parse(address)
	if err == nil && (target.Scheme != "" || target.Host != "") {
		return s.remote(target)
	}
	if document == nil {
		return nil
	}
	if source.IsRemote(document.Origin) {
		return s.besideRemote(document, address)
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	found, err := s.local(document, address)
	if err != nil {
		code := "bad-media"
		if errors.Is(err, media.ErrMissing) {
			code = "missing-media"
		}
		line := lineOf(address, document, at.Line)
		s.warnings.Warn(at.File.Path, line, code, "the image or video %q %v, and is not shown", address, err)
	}
	return found
}

func (s *shelf) remote(target *url.URL) *model.Media {
	isHost := func(host string) bool { return strings.EqualFold(host, target.Host) }
	secure := *target
	secure.Scheme = cmp.Or(target.Scheme, "https")
	if secure.Scheme != "https" || target.User != nil || !slices.ContainsFunc(s.settings.ImageHosts, isHost) {
		return nil
	}
	return &model.Media{URL: secure.String()}
}

// besideRemote returns a file beside a source that was fetched. It is on that source's host, like any remote one.
func (s *shelf) besideRemote(document *source.Document, address string) *model.Media {
	base, err := url.Parse(document.File.URL)
	if err != nil || strings.Contains(base.Path, "/blob/") { // a forge's page about a file is not the file
		return nil
	}
	target, err := base.Parse(address)
	if err != nil {
		return nil
	}
	return s.remote(target)
}

func (s *shelf) local(document *source.Document, address string) (*model.Media, error) {
	folder := s.folderOf(document)
	name, err := folder.Find(address)
	if err != nil {
		return nil, err
	}
	path := folder.Path(name)
	if known := s.byPath[path]; known != nil && path != "" {
		return known, nil
	}
	file, err := folder.Read(name)
	if err != nil {
		return nil, err
	}
	found := &model.Media{
		URL:   "/" + asset.Dir + "media/" + s.project.ID + "/" + asset.Hash(file.Content) + file.Ending,
		Width: file.Width, Height: file.Height, Content: file.Content, Path: path,
	}
	s.byPath[path], s.byURL[found.URL] = found, found
	return found, nil
}

func (s *shelf) folderOf(document *source.Document) media.Folder {
	if document.Files != nil {
		return media.InMemory(document.Files)
	}
	configDir := ""
	if s.settings.Path != "" {
		configDir = s.settings.Dir()
	}
	sourceDir := document.Origin
	if strings.ContainsAny(sourceDir, "*?[{") {
		sourceDir, _ = doublestar.SplitPattern(filepath.ToSlash(sourceDir))
	}
	return media.Around(document.File.Path, configDir, sourceDir)
}

// lineOf returns the line of an address, which is in the front matter or in a text that starts at line start.
func lineOf(address string, document *source.Document, start int) int {
	if before, _, found := strings.Cut(document.FrontMatter, address); found && start == 1 {
		return 1 + strings.Count(before, "\n")
	}
	number := 0
	for line := range strings.Lines(document.Text) {
		number++
		if number >= start && strings.Contains(line, address) {
			return number
		}
	}
	return start
}

// takeCover finds the image that a post's front matter names.
func (s *shelf) takeCover(release *model.Release) {
	post := release.Post
	if post == nil || post.ImageAddress == "" {
		return
	}
	post.Image = s.take(post.ImageAddress, post.Source)
	if post.Image != nil && model.IsVideoName(post.Image.URL) {
		post.Image = nil
		const why = "the image %q is a video, and is not shown; put it in the post's text"
		s.warnings.Warn(post.Source.File.Path, post.Source.Line, "bad-media", why, post.ImageAddress)
	}
}

// finish hands over what was collected, in an order that does not depend on which text came first.
func (s *shelf) finish(diagnostics *diag.List) {
	for _, found := range s.byURL {
		s.project.Media = append(s.project.Media, found)
	}
	slices.SortFunc(s.project.Media, func(a, b *model.Media) int { return strings.Compare(a.URL, b.URL) })
	s.warnings.Sort()
	*diagnostics = append(*diagnostics, slices.Compact(s.warnings)...)
}
