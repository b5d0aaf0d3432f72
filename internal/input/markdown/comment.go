package markdown

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// A reach says where a kind of comment counts.
type reach int

const (
	// inParagraph may stand anywhere, but in the middle of a line it must end with its paragraph.
	// Otherwise its signs are what two notes are about.
	inParagraph reach = iota
	// anywhere has signs that nobody types by chance.
	anywhere
	// ownLine must open its line.
	ownLine
)

// comment is one way to write text that is not published.
type comment struct {
	sign           string // no text without this has such a comment
	reach          reach
	opener, closer *regexp.Regexp // an element has no closer, but the tag that matches its first
}

func newComment(sign string, where reach, opener, closer string) comment {
	return comment{sign, where, regexp.MustCompile(`^` + opener), regexp.MustCompile(closer)}
}

var hiddenElement = regexp.MustCompile(`^<\w+(?: [^<>]*)? (?:hidden(?:=[^<>]*| \w+=[^<>]*)?>|style="[^"]*display: *none)`)

// comments lists those of HTML, MDX, Liquid and kramdown, the link definitions that people use as comments,
// and the elements that a browser does not show.
var comments = []comment{
	newComment("<!--", inParagraph, `<!--`, `-->`),
	newComment("*/", inParagraph, `\{ ?/\*`, `\*/ ?\}`),
	newComment("*/\n}", ownLine, `\{\n +/\*`, `\*/\n\}`), // as Prettier writes MDX's
	newComment("endcomment", anywhere, `\{%-? *comment *-?%\}`, `\{%-? *endcomment *-?%\}`),
	newComment("{%", inParagraph, `\{%-?\s*#`, `%\}`),
	newComment("{::", anywhere, `\{::comment\}`, `\{:/(?:comment)?\}`),
	newComment("]:", ownLine, `\[[^\]\n]+\]: *(?:#|<>) +["'(]`, `(?m)["')] *$`),
	newComment("</s", ownLine, `<(?:style|script)\b[^<>\n]*> *\n`, `</(?:style|script)>`),
	{sign: " hidden", reach: anywhere, opener: hiddenElement},
	{sign: "display:", reach: anywhere, opener: hiddenElement},
}

// commentFinder finds where the comments of a text end. It must be asked in the order of the text.
type commentFinder struct {
	text  string
	kinds []comment
	// next remembers where each closer next occurs, so that openers with none cost linear time.
	next map[*regexp.Regexp][2]int
	// unbalanced is set once an element has had no end, for the same reason.
	unbalanced bool
	unclosed   []int // the offsets of the comments that have no end
}

func newCommentFinder(text string) *commentFinder {
	isAbsent := func(kind comment) bool { return !strings.Contains(text, kind.sign) }
	kinds := slices.DeleteFunc(slices.Clone(comments), isAbsent)
	return &commentFinder{text: text, kinds: kinds, next: map[*regexp.Regexp][2]int{}}
}

var (
	nextBullet  = regexp.MustCompile(`\n(?:[-*+] |#)`)
	nextHeading = regexp.MustCompile(`\n(?:#|.+\n(?:==+|--+) *\n)`)
)

// end returns the offset after the comment that opens at an offset, or -1 if none does.
// It takes the offsets at which that line starts and at which its paragraph ends.
func (f *commentFinder) end(at, lineStart, paragraphEnd int) int {
	const longestOpener = 300
	before, opening := f.text[lineStart:at], f.text[at:min(len(f.text), at+longestOpener)]
	for _, kind := range f.kinds {
		if kind.reach == ownLine && !isBlank(before) {
			continue
		}
		if opener := kind.opener.FindString(opening); opener != "" {
			return f.endOf(kind, before, at, at+len(opener), paragraphEnd)
		}
	}
	return -1
}

func (f *commentFinder) endOf(kind comment, before string, at, body, paragraphEnd int) int {
	if kind.closer == nil {
		return f.elementEnd(at)
	}
	// The dashes of "<!-->" both open and close it.
	closer, end := f.find(kind.closer, at+len(strings.TrimRight(f.text[at:body], "-")))
	bulletEnd, _ := f.find(nextBullet, at)
	isClosed, startsBlock := closer < len(f.text), withoutMarkers(before) == ""
	endsLine := strings.HasPrefix(strings.TrimLeft(f.text[body:], " "), "\n")
	switch {
	case isClosed && (closer < paragraphEnd || before == "" || kind.reach == anywhere):
		return end
	case closer < bulletEnd && (startsBlock || endsLine):
		return end
	case isClosed && startsBlock && !strings.Contains(f.text[body:closer], f.text[at:body]):
		return end
	case !startsBlock:
		return -1
	}
	// A browser would show nothing more of the page, but the releases below are not the comment's.
	f.unclosed = append(f.unclosed, at)
	if before != "" {
		return bulletEnd
	}
	sectionEnd, _ := f.find(nextHeading, at)
	return sectionEnd
}

// find returns the offsets of the first match from an offset on, or the text's length twice.
func (f *commentFinder) find(pattern *regexp.Regexp, from int) (start, end int) {
	span, known := f.next[pattern]
	if !known || span[0] < from {
		span = [2]int{len(f.text), len(f.text)}
		if found := pattern.FindStringIndex(f.text[from:]); found != nil {
			span = [2]int{from + found[0], from + found[1]}
		}
		f.next[pattern] = span
	}
	return span[0], span[1]
}

// elementEnd returns the offset after the element that opens at an offset, or -1 if it has no end.
func (f *commentFinder) elementEnd(at int) int {
	tokens := html.NewTokenizer(strings.NewReader(f.text[at:]))
	name, depth := "", 0
	for !f.unbalanced {
		kind := tokens.Next()
		at += len(tokens.Raw())
		tag, _ := tokens.TagName()
		switch {
		case kind == html.ErrorToken:
			f.unbalanced = true
		case name == "" && !slices.Contains(inlineTags, string(tag)) && !isBlockTag(string(tag)):
			return -1
		case name == "" || string(tag) == name && kind == html.StartTagToken:
			name, depth = string(tag), depth+1
		case string(tag) == name && depth == 1:
			return at
		case string(tag) == name:
			depth--
		}
	}
	return -1
}

func isBlockTag(name string) bool {
	return slices.Contains(blockTags, name) || slices.Contains(foldTags, name)
}
