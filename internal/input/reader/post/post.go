// Package post reads files that are one release each, and say which in their front matter.
package post

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/layout"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/reader/general"
	"relnotes/internal/input/reader/heading"
	"relnotes/internal/input/reader/kubernetes"
)

// Format is a post. It claims all that is not out yet, whatever that holds, so that no other format publishes it.
var Format = draft.Format{Claims: claims, Read: readAll}

func claims(input *draft.Input) bool {
	if input.FrontMatter == "" {
		return Unclosed(input.Document)
	}
	fields, err := fieldsOf(input.Document)
	if isWithheld(input, fields) || fields.isScheduled(input.DateOrder) {
		return true
	}
	if isChangelog(input, fields) {
		return false
	}
	_, named := input.NamedVersion(version.Semantic)
	titled := versionTitle.MatchString(fields.first(titleKeys).text())
	stated := fields.first(versionKeys).text() != "" || fields.first(dateKeys).text() != ""
	isGuide := layout.GuideName.MatchString(input.File.Name) // Its version is that of a release which it only adds to.
	return err != nil || stated || (named || titled) && !isGuide || datedName.MatchString(stem(input))
}

// isChangelog reports whether a file has release headings of its own, as a changelog in a docs site has
// under its front matter. A post may still open with its version, and name another product's in a heading.
func isChangelog(input *draft.Input, fields frontMatter) bool {
	const mostTopicsWithVersion = 2
	if kubernetes.Marked(input.Blocks) {
		return true
	}
	starts, _ := heading.Choose(input.Blocks, heading.Evidence{})
	var sure []int
	for i, start := range starts {
		if start.Sure() {
			sure = append(sure, i)
		}
	}
	if fields.first(versionKeys).text() != "" {
		return len(sure) > 1
	}
	if len(sure) == 1 && sure[0] == 0 {
		return fields.first(dateKeys).text() == ""
	}
	return len(sure) > 0 || len(starts) > mostTopicsWithVersion
}

// entry is a post that has been read, but may still lack its name.
type entry struct {
	part *draft.Part
	slug string
}

func readAll(inputs []*draft.Input) ([]*draft.Part, error) {
	unite(inputs)
	var parts []*draft.Part
	var entries []entry
	for _, input := range inputs {
		fields, err := fieldsOf(input.Document)
		if isWithheld(input, fields) {
			parts = append(parts, &draft.Part{Input: input, Withheld: true})
			continue
		}
		if err != nil {
			return nil, err
		}
		part, err := read(input, fields)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
		entries = append(entries, entry{part, cmp.Or(fields.first(slugKeys).text(), slugOf(input))})
	}
	nameByDate(entries)
	return parts, nil
}

func read(input *draft.Input, fields frontMatter) (*draft.Part, error) {
	b := draft.NewBuilder(input, model.General)
	release := &model.Release{Title: fields.first(titleKeys).text(), Source: b.At(1), Post: postOf(fields)}
	release.Post.Source = release.Source
	blocks := takeOpening(b, release, fields.first(versionKeys).text())
	if err := identify(b, release, fields); err != nil {
		return nil, err
	}
	release.Waiting = release.Future() || fields.isScheduled(input.DateOrder)
	b.Start(release)
	general.Fill(b, blocks)
	return b.Finish(), nil
}

func postOf(fields frontMatter) *model.Post {
	post := &model.Post{
		Description:  fields.first(descriptionKeys).text(),
		ImageAddress: fields.first(imageKeys).text(),
		ImageAlt:     fields.first(imageAltKeys).text(),
	}
	for _, value := range fields.first(tagKeys).values {
		for tag := range strings.SplitSeq(value, ",") {
			tag = strings.TrimSpace(tag)
			if tag != "" && !slices.Contains(post.Tags, tag) {
				post.Tags = append(post.Tags, tag)
			}
		}
	}
	return post
}

var (
	datedName = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)(?:[-_ ]+|$)`)
	// versionTitle is a title that is only a version. One such as "New on iOS 17.2" names none of the project's.
	versionTitle = regexp.MustCompile(`^(?i:(?:version|release) )?[vV]?(?:` + version.Pattern + `)$`)
)

// identify gives a release its date and its version. It fails for a post that has neither.
func identify(b *draft.Builder, release *model.Release, fields frontMatter) error {
	var faults diag.List
	at := b.Input.File.Path
	date := fields.first(dateKeys)
	if match := datedName.FindStringSubmatch(stem(b.Input)); match != nil && date.text() == "" {
		date = field{match[1:], 1}
	}
	if date.text() != "" {
		var code, why string
		release.Date, code, why = heading.ReadDate(date.text(), b.Input.DateOrder)
		release.Time = heading.Moment(release.Date, date.text())
		if why != "" {
			faults.Warn(at, date.line, code, "%s", why)
		}
	}
	stated := fields.first(versionKeys)
	if parsed, ok := version.Parse(stated.text(), version.Semantic); ok {
		release.Version = parsed
	} else if stated.text() != "" {
		faults.Warn(at, stated.line, "not-a-version", "%q is not a version, such as 4.2.0", diag.Excerpt(stated.text()))
	}
	adoptVersion(b, release)
	release.Post.Unnumbered = !release.Version.Valid()
	if release.Post.Unnumbered && release.Date == "" {
		faults.Warn(at, 1, "", "the front matter has neither a version nor a date")
		return diag.Errorf(at, faults[0].Line, "%s; a post needs a version or a date", faults[0].Message)
	}
	b.Diagnostics = append(b.Diagnostics, faults...)
	return nil
}

// adoptVersion falls back on the version in the file's name or the title. It drops a title that only says which
// release this is and when it came, or that it is still to come.
func adoptVersion(b *draft.Builder, release *model.Release) {
	if named, ok := b.Input.NamedVersion(version.Semantic); ok && !release.Version.Valid() {
		release.Version = named
	}
	own := releaseUnder(b, markdown.Block{Kind: markdown.Heading, Level: 1, Line: 1, Text: release.Title})
	if own == nil || own.Product != "" {
		return
	}
	titled := own.Planned
	if own.Version.Numbered() && own.Title == "" {
		titled = own.Version
	}
	if titled.Valid() && (!release.Version.Valid() || titled.Key() == release.Version.Key()) {
		release.Version, release.Planned, release.Title = own.Version, own.Planned, own.Title
		release.Date, release.Yanked = cmp.Or(release.Date, own.Date), release.Yanked || own.Yanked
	}
}

// stem returns a post's file name without its ending, or its folder's name if it is that folder's index.
func stem(input *draft.Input) string {
	if isIndex(input) {
		return path.Base(folderOf(input))
	}
	return strings.TrimSuffix(input.File.Name, path.Ext(input.File.Name))
}

func slugOf(input *draft.Input) string { return datedName.ReplaceAllString(stem(input), "") }
