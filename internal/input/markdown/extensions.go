package markdown

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	emoji "github.com/yuin/goldmark-emoji"
	emojiast "github.com/yuin/goldmark-emoji/ast"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// richExtensions returns what GitHub and the docs tools add to Markdown.
func richExtensions() []parser.Option {
	linkify := extension.NewLinkifyParser(
		extension.WithLinkifyURLRegexp(regexp.MustCompile(`^https?://[\pL\d]`+addressRest)),
		extension.WithLinkifyWWWRegexp(regexp.MustCompile(`^www\.[\pL\d-]+\.\pL`+addressRest)),
		extension.WithLinkifyEmailRegexp(mailAddress),
	)
	return []parser.Option{
		parser.WithBlockParsers(
			util.Prioritized(containerParser{}, 750),
			util.Prioritized(footnoteParser{extension.NewFootnoteBlockParser()}, 999),
		),
		parser.WithInlineParsers(
			util.Prioritized(taskParser{extension.NewTaskCheckBoxParser()}, 0),
			util.Prioritized(extension.NewFootnoteParser(), 101),
			util.Prioritized(emojiParser{emoji.NewParser()}, 998),
			util.Prioritized(linkify, 999),
		),
		parser.WithParagraphTransformers(util.Prioritized(alertTransformer{}, 100)),
	}
}

// An address runs up to a space or a "<", as GFM says, and leaves out the punctuation that ends
// its sentence. The punctuation of Chinese and Japanese ends it too, as no space follows that.
const (
	addressEnds = `\s\p{Z}<>^"\x60“”«»…—\x{3000}-\x{303f}\x{ff00}-\x{ff65}`
	addressRest = `(?:[^` + addressEnds + `]*[^` + addressEnds + `?!.,:;*_~'’\\\[\]])?`
)

// mailAddress is narrower than GFM's, which would also take vite@5.0.0 and tool@v2.x.
var mailAddress = regexp.MustCompile(`^[\w.+-]+@[A-Za-z]{2}[\w-]*(?:\.[\w-]+)*\.[A-Za-z]{2,}\b`)

// richSigns are the strings of which each extension needs one. Most notes have none, and are spared the cost.
var richSigns = []string{"[!", "[^", "[ ]", "[x]", "[X]", "://", "www.", "@", "<", "|", ":::"}

var emojiCode = regexp.MustCompile(`:[\w+-]+:`)

func mayBeRich(markdown string) bool {
	if slices.ContainsFunc(richSigns, func(sign string) bool { return strings.Contains(markdown, sign) }) {
		return true
	}
	return hasEmojiCode(markdown)
}

func hasEmojiCode(text string) bool {
	return strings.Count(text, ":") >= 2 && emojiCode.MatchString(text)
}

// emojiParser wants a code to stand apart, so that std::thread::spawn, 1:100:2 and system:key:admin stay as typed.
type emojiParser struct{ parser.InlineParser }

func (p emojiParser) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	_, afterEmoji := parent.LastChild().(*emojiast.Emoji)
	if isASCIIWord(before) || before == ':' && !afterEmoji {
		return nil
	}
	found, ok := p.InlineParser.Parse(parent, block, context).(*emojiast.Emoji)
	if !ok || !found.Value.IsUnicode() {
		return nil
	}
	return found
}

func isASCIIWord(r rune) bool {
	return r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// Emojis returns a plain title with its emoji codes replaced.
func Emojis(title string) string {
	if !hasEmojiCode(title) {
		return title
	}
	return emojiRun.ReplaceAllStringFunc(title, func(run string) string {
		_, plain := Render(run)
		return plain
	})
}

// emojiRun takes in the word before the codes, for emojiParser to judge.
var emojiRun = regexp.MustCompile(`[A-Za-z\d:]*(?::[\w+-]+:)+`)

// taskParser wants a space after the box, so that the link [x](address) is none. It also
// finds the box that opens a note, whose list marker is no longer there.
type taskParser struct{ parser.InlineParser }

var taskBox = regexp.MustCompile(`^\[([ xX])\] `)

func (p taskParser) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	line, segment := block.PeekLine()
	box := taskBox.FindSubmatch(line)
	if box == nil {
		return nil
	}
	if segment.Start > 0 {
		return p.InlineParser.Parse(parent, block, context)
	}
	block.Advance(len(box[0]))
	return extast.NewTaskCheckBox(box[1][0] != ' ')
}

func (r *renderer) task(box *extast.TaskCheckBox) {
	if box.IsChecked {
		r.html.WriteString(`<input type="checkbox" disabled checked aria-label="prose_done"> `)
		r.plain.WriteString("[x] ")
	} else {
		r.html.WriteString(`<input type="checkbox" disabled aria-label="prose_todo"> `)
		r.plain.WriteString("[ ] ")
	}
}

// label returns a word of our own in English, with the key by which the site translates it. The
// value of an aria-label is such a key too.
func label(key, english string) string {
	return `<span data-label="` + key + `">` + english + "</span>"
}
