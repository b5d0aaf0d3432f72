package tags

import (
	"regexp"
	"strings"

	"relnotes/internal/core/version"
	"relnotes/internal/input/charset"
	"relnotes/internal/input/git"
)

// parse reads a tag's name. It returns false for a tag that marks no release.
func parse(tag git.Tag) (Tag, bool) {
	name := releaseFolder.ReplaceAllString(charset.Clean(tag.Name), "")
	product, written := Split(dotted(name))
	parsed, ok := version.Parse(written, version.Semantic)
	isRelease := ok && parsed.Numbered() && !landmark.MatchString(written) && !isTrial(written)
	return Tag{Tag: tag, Product: product, Version: parsed, written: parsed}, isRelease
}

// isTrial reports whether a version is like 0.0.0-nightly-1e5aa83, which tools give to a build that is no release.
func isTrial(written string) bool {
	label, isZero := strings.CutPrefix(written, "0.0.0-")
	return isZero && !stage.MatchString(label)
}

var stage = regexp.MustCompile(`^(?:alpha|beta|rc)?[.\d]*$`)

// landmark matches the end of a tag that marks where a branch starts or ends, such as 2023.2-eol.
var landmark = regexp.MustCompile(
	`(?i)[-_.](?:eol|eom|em|end|start|base|root|fork|bp|branch(?:[-_]?point)?|backup|archived?|unmaintained)$`)

var (
	tagVersion = regexp.MustCompile(`(?:` + version.Pattern + `|\d{4}-\d\d-\d\d|^[vr]?\d+)$`)
	// tagFiller is what may end a tag's prefix without being part of a product's name.
	tagFiller = regexp.MustCompile(
		`(?i)(?:(?:^|[-_/@ ])(?:v|r|ver|version|rel|releases?|tags?|stable|go)\.?|[-_/@ ])+$`)
)

// Split returns the product and the version in a tag such as core-v1.4.0 or
// @scope/x@1.0.0. There is no product in v1.4.0 or release-1.4, and neither in nightly.
func Split(tag string) (product, written string) {
	written = tagVersion.FindString(tag)
	if written == "" {
		return "", ""
	}
	prefix := strings.TrimSuffix(tag, written)
	return tagFiller.ReplaceAllString(prefix, ""), strings.TrimLeft(written, "vr")
}

// undotted matches the end of curl-8_1_0 and REL-2-4-1. CVS allowed no dot in a tag, and the habit lives on.
var undotted = regexp.MustCompile(`\d+(?:(?:_\d+)+|(?:-\d{1,3}){2})(?:[-_]?[A-Za-z]+\d*)?$`)

var (
	// releaseFolder matches the start of rel/commons-io-2.1, which only sets releases apart from other tags.
	releaseFolder = regexp.MustCompile(`(?i)^(?:rel|releases?|tags?|versions?)[/_-]`)
	betweenDigits = regexp.MustCompile(`[-_](\d)`)
	endsInDate    = regexp.MustCompile(`\d{4}-\d\d-\d\d$`)
)

func dotted(name string) string {
	if strings.Contains(name, ".") || endsInDate.MatchString(name) {
		return name
	}
	return undotted.ReplaceAllStringFunc(name, func(numbers string) string {
		return betweenDigits.ReplaceAllString(numbers, ".$1")
	})
}

// dayStamp matches the end of json-c-0.12-20140410.
var dayStamp = regexp.MustCompile(`[-_](?:19|20)\d\d[01]\d[0-3]\d$`)

// unstamp takes the day off the versions of a product that stamps most of its releases with one.
// Several stamps on one version are snapshots of it, and stay.
func unstamp(tags []Tag) {
	bare := func(tag Tag) string { return dayStamp.ReplaceAllString(tag.written.String(), "") }
	uses := map[string]int{}
	for _, tag := range tags {
		uses[bare(tag)]++
	}
	var stamped []*Tag
	for i, tag := range tags {
		if dayStamp.MatchString(tag.written.String()) && uses[bare(tag)] == 1 {
			stamped = append(stamped, &tags[i])
		}
	}
	if len(stamped)*2 <= len(tags) {
		return
	}
	for _, tag := range stamped {
		if parsed, ok := version.Parse(bare(*tag), version.Semantic); ok {
			tag.Version = parsed
		}
	}
}

// withoutFinalWord returns 1.2.0 for 1.2.0-RELEASE and 1.2.0.Final, and false for any other version.
func withoutFinalWord(v version.Version) (version.Version, bool) {
	written := strings.ToLower(v.String())
	for _, word := range []string{"release", "final"} {
		if bare, found := strings.CutSuffix(written, word); found {
			return version.Parse(strings.TrimRight(bare, "-._"), version.Semantic)
		}
	}
	return version.Version{}, false
}
