package post

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/reader/heading"
	"relnotes/internal/input/source"
)

var (
	noWords      = []string{"false", "no", "off", "0"}
	privateWords = []string{
		"draft", "private", "hidden", "unlisted", "unpublished", "internal", "confidential", "members",
		"pending", "review", "inreview", "wip", "trash",
	}
)

func isNo(value string) bool      { return slices.Contains(noWords, value) }
func isNotNo(value string) bool   { return !isNo(value) }
func isPrivate(value string) bool { return slices.Contains(privateWords, value) }

// draftSigns holds the keys that can keep a post back, and the values with which they do.
// It errs on the side of keeping back: any value of draft but a plain no does.
var draftSigns = map[string]func(value string) bool{
	"draft": isNotNo, "isdraft": isNotNo, "private": isNotNo, "hidden": isNotNo, "unlisted": isNotNo,
	"published": isNo, "publish": isNo, "public": isNo,
	"status": isPrivate, "state": isPrivate, "visibility": isPrivate,
}

func (m frontMatter) isDraft() bool {
	for key, keepsBack := range draftSigns {
		for _, value := range slices.Concat(m[key].values, m["params."+key].values, m["extra."+key].values) {
			if keepsBack(normalKey(value)) {
				return true
			}
		}
	}
	return false
}

// isWithheld reports whether a post is a draft, by its own word or by lying in Jekyll's folder for those.
func isWithheld(input *draft.Input, fields frontMatter) bool {
	const drafts = "_drafts"
	wasNamed := strings.Contains(input.Origin, drafts)
	return fields.isDraft() || !wasNamed && slices.Contains(strings.Split(folderOf(input), "/"), drafts)
}

// isScheduled reports whether any of a post's dates is still to come, as its publishDate may be when its date is not.
func (m frontMatter) isScheduled(dateOrder string) bool {
	if normalKey(m["status"].text()) == "scheduled" && m.first(dateKeys).text() == "" {
		return true
	}
	return slices.ContainsFunc(dateKeys, func(key string) bool {
		written := m[key].text()
		day, _, _ := heading.ReadDate(written, dateOrder)
		if day == "" { // Its year still tells, if only the order of day and month is in doubt.
			day = year.FindString(written)
		}
		return (&model.Release{Date: day, Time: heading.Moment(day, written)}).Future()
	})
}

var year = regexp.MustCompile(`\b\d{4}\b`)

var (
	// unclosedHeader matches an opening fence and what follows it, up to the first heading or block of code.
	unclosedHeader = regexp.MustCompile(`^\s*(?:---+|\+\+\++)[ \t]*\n((?s:.*?))(?:\n\n#+ |\n\x60{3}|$)`)
	looseField     = regexp.MustCompile(`(?m)^[ \t{]*["']?([\w.-]+)["']?[ \t]*[:=][ \t"']*([^"'#,}\n]*)`)
)

// salvage reads what it can of front matter that is damaged, since a draft must be known as one even so.
func salvage(header string) frontMatter {
	fields := frontMatter{}
	for _, match := range looseField.FindAllStringSubmatch(header, -1) {
		fields.add(match[1], match[2], 1)
	}
	return fields
}

func unclosedFields(document *source.Document) frontMatter {
	return salvage(unclosedHeader.FindString(document.Text[:min(len(document.Text), maxFrontMatterBytes)]))
}

// Unclosed reports whether a document opens with the front matter of a post, and never closes that.
func Unclosed(document *source.Document) bool {
	fields := unclosedFields(document)
	return fields.isDraft() || fields.first(dateKeys).text() != "" || fields.first(versionKeys).text() != ""
}

// fieldsOf reads a post's front matter. With an error, it returns what could be salvaged.
func fieldsOf(document *source.Document) (frontMatter, error) {
	if document.FrontMatter == "" {
		const message = "the front matter is not closed; end it with a line like its first"
		return unclosedFields(document), diag.Errorf(document.File.Path, 1, message)
	}
	fields, err := parseFrontMatter(document.File.Path, document.FrontMatter)
	if err != nil {
		return salvage(document.FrontMatter), err
	}
	return fields, nil
}
