package meaning

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/spelling"
)

// Word is a run of name characters in a text, a comma or an arrow.
type Word struct {
	// Text has no punctuation at its ends, and a dot for whatever joins the parts of a path, as :: does.
	Text, Lower string
	Shape       spelling.Shape
	// Code is the name as source code has it, if the text writes it as code: in a code span, or as a call.
	Code string
	// Quoted is set when it stands alone in a code span or in quotes.
	Quoted bool
	// Deed is what the word does to the names around it, if it is a verb of retirement such as "removed".
	Deed Deed
	// Successor is set on the words after "use" or "in favour of", which name what to move to.
	Successor bool

	// opens is set where a verb may start a clause: at the start, and after a colon, a tag or a dash.
	opens bool
	// aside is set outside the main clause: in brackets, or after a word such as "when".
	aside bool
	// isArgument is set inside the brackets of a call, and on an owner whose members follow, as in "Tray::{a, b}".
	isArgument bool
}

const (
	arrow = "->"
	// bytesPerWord is a little under the length of a word with its space.
	bytesPerWord = 5
	// maxWords ends a sentence that never does, as each word is held against the rest of its sentence.
	maxWords = 200
)

// Sentence is a stretch of a text that says one thing of the names in it.
type Sentence struct {
	Words []Word
	// Deed is the most pressing of its verbs of retirement, and Due the version for which it announces a removal.
	Deed Deed
	Due  string

	clauses []clause
	// isItem is set when it is an item of a list, and opensList when it ends in a colon.
	isItem, opensList bool
	// inherited is set when its deed is that of its list or of its note's heading, and it has no verb for it.
	inherited bool
}

var (
	linkTarget = regexp.MustCompile(`\]\([^)\s]*\)|\w+://[^\s)]+`)
	lineMark   = regexp.MustCompile(`^[ \t]*(?:[-*+|]|\d+\.)[ \t]`)
	// pathSign joins the parts of a name in Rust, Ruby, PHP and C.
	pathSign = regexp.MustCompile(`(\w)(?:::|#|\\)\$?([A-Za-z])`)
)

// Sentences splits Markdown at full stops, semicolons, paragraphs and the items of lists, and reads each sentence.
func Sentences(markdown string) []*Sentence {
	if strings.Contains(markdown, "](") || strings.Contains(markdown, "://") {
		markdown = linkTarget.ReplaceAllString(markdown, " ")
	}
	if strings.ContainsAny(markdown, `#\`) || strings.Contains(markdown, "::") {
		markdown = pathSign.ReplaceAllString(markdown, "$1.$2")
	}
	split := splitter{spare: make([]Word, 0, len(markdown)/bytesPerWord+1)}
	split.startSentence(false)
	for line := range strings.Lines(strings.ReplaceAll(markdown, `\`, "")) {
		split.readLine(line)
	}
	sentences := slices.DeleteFunc(split.sentences, func(s *Sentence) bool { return len(s.Words) == 0 })
	var lead *Sentence
	for _, s := range sentences {
		s.findDeeds()
		s.findClauses()
		if s.isItem && s.Deed == Mentioned && lead != nil {
			s.Deed, s.Due, s.inherited = lead.Deed, lead.Due, true
			s.continueList(lead)
		}
		if s.opensList && s.Has(exceptions) {
			lead = nil
		} else if s.opensList {
			lead = s
		}
	}
	return sentences
}

// splitter cuts a text into sentences and words.
type splitter struct {
	sentences []*Sentence
	current   *Sentence
	// spare is the room after the words so far, so that a text's words are allocated at once.
	spare []Word
	// The fields below say where the next word stands.
	inFence, inCode, inCall, opens bool
	brackets                       int
}

func (p *splitter) startSentence(isItem bool) {
	if p.current != nil {
		p.spare = p.current.Words[len(p.current.Words):]
	}
	p.current = &Sentence{Words: p.spare, isItem: isItem}
	p.sentences = append(p.sentences, p.current)
	p.opens, p.brackets = true, 0
}

func (p *splitter) readLine(line string) {
	trimmed := strings.TrimSpace(line)
	isItem := trimmed != "" && !spelling.IsLetter(trimmed[0]) && lineMark.MatchString(line)
	if isItem || trimmed == "" {
		p.startSentence(isItem)
		p.inCode, p.inCall = false, false
	}
	if strings.HasPrefix(trimmed, "```") {
		p.inFence = !p.inFence
		return
	}
	for end := 0; end < len(trimmed); {
		start := end
		for end < len(trimmed) && spelling.InName(trimmed[end]) {
			end++
		}
		if end == start {
			end++
		} else {
			p.addRun(trimmed, start, end)
		}
		p.punctuate(trimmed[:end], trimmed[end:])
	}
}

// punctuate reads the last character of what has been read.
func (p *splitter) punctuate(before, after string) {
	last := before[len(before)-1]
	endsWord := after == "" || strings.IndexByte(" *_", after[0]) >= 0
	p.current.opensList = last == ':'
	switch {
	case last == '`' && !strings.HasPrefix(after, "`"):
		p.inCode, p.inCall = !p.inCode, false
	case last == ',':
		p.add(Word{Text: ",", Shape: spelling.NoName})
	case strings.HasSuffix(before, arrow), strings.HasSuffix(before, "→"):
		p.add(Word{Text: arrow, Shape: spelling.NoName})
	case p.inCode:
		p.inCall = p.inCall || last == '('
	case last == '(':
		p.brackets++
	case last == ')':
		p.brackets = max(0, p.brackets-1)
		p.opens = p.opens || len(p.current.Words) <= maxTopicWords && endsWord
	case endsWord && (last == ':' || last == ']'), strings.HasSuffix(before, " -"), strings.HasSuffix(before, "—"):
		p.opens = true
	}
	stops := (last == '.' || last == ';') && endsWord && !p.inCode
	if stops && !endsInAbbreviation(before) || len(p.current.Words) >= maxWords {
		p.startSentence(false)
	}
}

func endsInAbbreviation(text string) bool {
	return slices.ContainsFunc([]string{"e.g.", "i.e.", " etc.", " vs."}, func(short string) bool {
		return strings.HasSuffix(text, short)
	})
}

// maxTopicWords is the length of a scope in brackets, as in "(cli) Remove the flag".
const maxTopicWords = 2

func (p *splitter) add(w Word) {
	w.Lower = strings.ToLower(w.Text)
	w.opens, w.aside = p.opens, p.brackets > 0 || p.inFence
	w.isArgument = w.isArgument || p.inCall
	p.opens = false
	p.current.Words = append(p.current.Words, w)
}

// addRun adds a run of name characters: one word, or several that slashes part, as in --a/--b.
func (p *splitter) addRun(line string, start, end int) {
	const quotes = "`'\""
	if start > 1 && line[start-1] == ':' && spelling.InName(line[start-2]) {
		return // It is a taint's effect, or an image's tag.
	}
	run := strings.TrimRight(line[start:end], "./-")
	text := strings.TrimLeft(strings.TrimRight(run, "./-_"), "._")
	quoted := start > 0 && end < len(line) &&
		strings.IndexByte(quotes, line[start-1]) >= 0 && strings.IndexByte(quotes+"=:", line[end]) >= 0
	w := Word{Text: text, Shape: spelling.ShapeOf(text), Quoted: quoted}
	if p.inCode || p.inFence || isCall(line[end:]) {
		w.Code = run
		endsInSign := p.inCode && run != line[start:end]
		w.isArgument = endsInSign || strings.HasPrefix(line[end:], "#") || strings.HasPrefix(line[end:], "::")
	}
	isSeveral := w.Shape == spelling.Flag || w.Shape == spelling.NoName && !strings.HasPrefix(text, "/")
	if !isSeveral || !strings.Contains(text, "/") {
		if text != "" {
			p.add(w)
		}
		return
	}
	for part := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == '/' }) {
		p.add(Word{Text: part, Shape: spelling.ShapeOf(part), Code: w.Code})
	}
}

// isCall reports whether what follows a word is a list of arguments, and not the ending of "file(s)".
func isCall(after string) bool {
	return strings.HasPrefix(after, "(") && !strings.HasPrefix(after, "(s)")
}

// At returns the lower-case word at an index, or nothing beyond the sentence's ends.
func (s *Sentence) At(index int) string {
	if index < 0 || index >= len(s.Words) {
		return ""
	}
	return s.Words[index].Lower
}

// Has reports whether the sentence has one of some lower-case words.
func (s *Sentence) Has(words spelling.Set) bool { return s.HasBetween(words, 0, len(s.Words)) }

// HasBetween is like Has, for the words from one index up to another.
func (s *Sentence) HasBetween(words spelling.Set, start, end int) bool {
	for i := max(start, 0); i < min(end, len(s.Words)); i++ {
		if words[s.Words[i].Lower] {
			return true
		}
	}
	return false
}

// IsName reports whether a word is written as a name, and not as English. Kebab case is both.
func (w *Word) IsName() bool {
	isSpeltSo := w.Shape > spelling.Capitalised && w.Shape != spelling.Kebab && w.Shape != spelling.NoName
	return isSpeltSo || w.Quoted || w.Code != ""
}

// isEnglish reports whether a word is the author's own, and not one that is quoted or is code.
func (w *Word) isEnglish() bool { return w.Code == "" && !w.Quoted }
