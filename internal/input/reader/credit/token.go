package credit

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
)

// class is what sort of thing a token is.
type class uint8

const (
	none      class = iota // before the first token or after the last
	word                   // also a code span, which has no roles
	ref                    // a PR, an issue or a tracker's id, of any project
	commit                 // a hash
	person                 // a handle, or a link to a profile
	otherLink              // a link that is none of those by its label
	ornament               // an emoji, an image or an HTML tag
	opening                // a bracket
	closing
	emphasis
	comma
	dash
	colon
	stop
)

var punctuation = map[rune]class{
	'(': opening, '[': opening, '（': opening, ')': closing, ']': closing, '）': closing,
	',': comma, ';': comma, '，': comma, '；': comma, '、': comma, '–': dash, '—': dash, '|': dash,
	':': colon, '：': colon, '.': stop, '!': stop, '?': stop, '。': stop, '*': emphasis, '_': emphasis,
}

// token is a word, a sign, a code span or a link of a note's Markdown.
type token struct {
	text  string // as typed
	start int
	// link is what a ref, a commit or a person names. An otherLink has one if it leads to a ref.
	link       model.Link
	roles      role
	class      class
	startsLine bool
	mismatched bool // It is a link whose label and address give different numbers.
}

func (t token) end() int             { return t.start + len(t.text) }
func (t token) has(roles role) bool  { return t.roles&roles != 0 }
func (t token) is(text string) bool  { return strings.EqualFold(t.text, text) }
func (t token) isPart() bool         { return t.class == ref || t.class == commit || t.class == person }
func (t token) endsClause() bool     { return t.class == comma || t.class == dash || t.class == stop }
func (t token) isMarkdownLink() bool { return t.class != opening && strings.HasPrefix(t.text, "[") }

// lexer cuts a text into tokens. What a number or a link is depends on the words before it.
type lexer struct {
	*Reader
	previous token // the last token but for colons and emphasis
	cue      token // the word that says what the next numbers or names are, if any
	// afterPart is set from a ref, a commit or a person up to the next ordinary word.
	afterPart bool
}

// scan yields the tokens of a text.
func (r *Reader) scan(text string) iter.Seq[token] {
	return func(yield func(token) bool) {
		l := lexer{Reader: r}
		for done := 0; ; {
			rest := strings.TrimLeft(text[done:], " \t\n")
			if rest == "" {
				return
			}
			t := l.next(rest)
			t.start = len(text) - len(rest)
			t.startsLine = strings.Contains(text[done:t.start], "\n")
			l.pass(t)
			if !yield(t) {
				return
			}
			done = t.end()
		}
	}
}

// pass notes what a token means for those after it.
func (l *lexer) pass(t token) {
	if t.class == colon || t.class == emphasis {
		return
	}
	continuesList := t.class == comma && l.previous.isPart()
	switch {
	case t.has(says):
		l.cue = t
	case t.class == ref && IsTrackerID(t.link.Label): // The word was about that tracker's key.
		l.cue = token{}
	case !t.isPart() && !t.has(saysTheSame) && !continuesList:
		l.cue = token{}
	}
	l.afterPart = t.isPart() || l.afterPart && (t.class != word || t.has(joins))
	l.previous = t
}

// next returns the token that text starts with.
func (l *lexer) next(text string) token {
	if label, address, rest, isLink := markdown.CutLink(text); isLink {
		t := l.link(unescape(label), unescape(address))
		t.text = text[:len(text)-len(rest)]
		return t
	}
	if length := spanLength(text); length > 0 {
		return l.span(text[:length])
	}
	if t, isNamed := l.named(text); isNamed {
		return t
	}
	first, size := firstSign(text)
	isInName := first == '.' && len(text) > 1 && (text[1] == '/' || 'a' <= text[1] && text[1] <= 'z') // as in .gitignore
	if class := punctuation[first]; class != none && !isInName {
		if class == emphasis {
			size += len(text[size:]) - len(strings.TrimLeft(text[size:], string(first)))
		}
		return token{class: class, text: text[:size]}
	}
	if isEmoji(first) {
		return token{class: ornament, text: text[:size]}
	}
	return l.word(text[:max(size, wordLength(text))])
}

// maxSpanBytes bounds the search for the end of a span or a word, which keeps reading linear.
const maxSpanBytes = 1500

// spanLength measures the code span, image, emoji code, tag or address in angle brackets that text starts with.
func spanLength(text string) int {
	text = text[:min(len(text), maxSpanBytes)]
	switch text[0] {
	case '`':
		inside := strings.TrimLeft(text, "`")
		ticks := text[:len(text)-len(inside)]
		if end := strings.Index(inside, ticks); end >= 0 {
			return end + 2*len(ticks)
		}
	case '!':
		if _, _, rest, isImage := markdown.CutLink(text[1:]); isImage {
			return len(text) - len(rest)
		}
	case ':':
		if name, _, closed := strings.Cut(text[1:], ":"); closed && isHandle(strings.TrimPrefix(name, "+")) {
			return len(name) + len("::")
		}
	case '<':
		if end := strings.IndexAny(text[1:], "<>("); end > 0 && text[1+end] == '>' {
			return end + len("<>")
		}
	}
	return 0
}

// span reads a code span or an ornament. Either may only wrap a hash or an address.
func (l *lexer) span(text string) token {
	t := l.word(strings.Trim(text, "`<>"))
	switch {
	case t.class == commit, t.class == ref && text[0] == '<':
	case text[0] == '`':
		t = token{class: word}
	default:
		t = token{class: ornament}
	}
	t.text = text
	return t
}

func (l *lexer) word(text string) token {
	t := token{class: word, text: text}
	plain := unescape(text)
	switch {
	case plain == "-", plain == "--":
		t.class = dash
	case markdown.Web(plain):
		t = l.address(plain)
		t.text = text
	case isCommit(plain):
		t.class, t.link = commit, model.Link{Label: plain}
	case isNumber(plain) && l.previous.has(needsNoSign) && l.cue.has(saysPR|saysIssue):
		t.class, t.link = ref, model.Link{Label: "#" + plain, Ref: l.kindOf(l.cue.roles, "#") + "-" + plain}
	default:
		t.roles = rolesOf[strings.ToLower(plain)]
	}
	return t
}

// wordLength measures the word or address that text starts with, less the punctuation at its end.
func wordLength(text string) int {
	text = text[:min(len(text), maxSpanBytes)]
	isAddress := strings.HasPrefix(text, "http")
	end, last := len(text), ' '
	for i, c := range text {
		if endsWord(c) || !isAddress && startsName(last, c) {
			end = i
			break
		}
		last = c
	}
	return len(strings.TrimRight(text[:end], `.:!?\`))
}

func endsWord(c rune) bool {
	if c < utf8.RuneSelf {
		return strings.IndexByte(" \t\n()[],;*`<", byte(c)) >= 0
	}
	return punctuation[c] != none || isEmoji(c)
}

// startsName reports whether a number or a handle starts with no space before it, as in #12/#13 and in Chinese.
func startsName(last, c rune) bool {
	return (c == '#' || c == '@') && (last == '.' || last == '/' || last == ':' || last > unicode.MaxASCII)
}

// firstSign returns the first character of a text, and its length with the backslash that may escape it.
func firstSign(text string) (rune, int) {
	if len(text) > 1 && text[0] == '\\' && punctuation[rune(text[1])] != none {
		return rune(text[1]), len(`\.`)
	}
	return utf8.DecodeRuneInString(text)
}

func isEmoji(c rune) bool {
	const joiner, presentation = '\u200d', '\ufe0f'
	return c > unicode.MaxLatin1 && (c == joiner || c == presentation || unicode.In(c, unicode.So, unicode.Sk))
}

// unescape drops the backslashes that some tools put before every sign, even in an address.
func unescape(text string) string { return strings.ReplaceAll(text, `\`, "") }
