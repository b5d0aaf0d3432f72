package credit

import (
	"path"
	"regexp"
	"strings"

	"relnotes/internal/core/model"
)

// Reader takes the attributions out of the notes of one file. It is safe for concurrent use. One that is not
// from NewReader knows no habits, and takes every number for a ref.
type Reader struct {
	// Repository is the file's own, if it is known. A number in another one is no ref.
	Repository string
	habits     Habits
	onGitLab   bool
}

// NewReader returns a reader that judges doubtful forms by the habits of a file.
func NewReader(repository string, habits *Habits) *Reader {
	onGitLab := habits.Forge == model.GitLab || forgeOf(repository) == model.GitLab
	return &Reader{Repository: repository, habits: *habits, onGitLab: onGitLab}
}

// owns compares names alone, as old links lead to the owner that a repository had before it moved.
func (r *Reader) owns(repository string) bool {
	return r.Repository == "" || strings.EqualFold(path.Base(r.Repository), path.Base(repository))
}

// Bracket reads the attribution in brackets that text starts with, and returns its length.
func (r *Reader) Bracket(text string) (Credit, int) {
	p := paragraph{text: text}
	for t := range r.scan(text) {
		p.tokens = append(p.tokens, t)
		isOrdinaryWord := t.class == word && !t.has(joins|joinsBy)
		if isOrdinaryWord || len(p.tokens) > reach || t.class == closing && p.partner(0) > 0 {
			break
		}
	}
	all := p.attributions(0, len(p.tokens))
	if len(all) == 0 {
		return Credit{}, 0
	}
	return all[0].Credit, p.at(all[0].end - 1).end()
}

// Cut returns a note's text without its attribution, and that attribution. One may open the note, close its first or
// last paragraph, or be a nested bullet or a paragraph of its own. The text is empty if there was nothing else.
func (r *Reader) Cut(text string) (string, Credit) {
	var found Credit
	var kept strings.Builder
	head, tail := SplitHead(r.cutOpening(text, &found))
	head = r.cutClosing(head, &found)
	kept.WriteString(head)
	announcesList := strings.HasSuffix(head, ":") && isBullet(tail)
	inFence := false
	for tail != "" {
		var block string
		block, tail = SplitHead(tail)
		isIndented := strings.HasPrefix(strings.TrimLeft(block, "\n"), "    ") && !isBullet(block)
		isCode := inFence || isIndented || strings.Contains(block, "```")
		inFence = inFence != (strings.Count(block, "```")%2 == 1)
		p := r.paragraph(strings.TrimLeft(block, "-*+ \n"))
		credit, isCredit := p.whole(0, len(p.tokens))
		switch {
		case isCode, announcesList && isBullet(block):
			kept.WriteString(block)
		case isCredit:
			found.Add(credit)
		case strings.TrimSpace(tail) == "" && !isBullet(block):
			kept.WriteString(r.cutClosing(block, &found))
		default:
			kept.WriteString(block)
		}
	}
	return strings.TrimSpace(kept.String()), found
}

var blockBreak = regexp.MustCompile("\n\\s*(?:\n|[-*+] |```)")

// SplitHead parts a note's first paragraph from the blocks after it.
func SplitHead(text string) (head, tail string) {
	start := len(text) - len(strings.TrimLeft(text, " \n"))
	end := blockBreak.FindStringIndex(text[start:])
	if end == nil {
		return text, ""
	}
	return text[:start+end[0]], text[start+end[0]:]
}

func isBullet(block string) bool {
	block = strings.TrimLeft(block, " \n")
	return len(block) > 1 && strings.IndexByte("-*+", block[0]) >= 0 && block[1] == ' '
}

func (r *Reader) cutOpening(text string, found *Credit) string {
	// Before a colon, a hash is one even if it happens to have no letter or no digit.
	if hash, rest, _ := strings.Cut(text, ": "); isHash(hash) {
		found.Links = append(found.Links, model.Link{Label: hash})
		text = rest
	}
	head, tail := SplitHead(text)
	p := r.paragraph(head)
	if credit, isCredit := p.whole(0, len(p.tokens)); isCredit && tail == "" {
		found.Add(credit)
		return ""
	}
	opening, opens := p.opening()
	if !opens {
		return text
	}
	found.Add(opening.Credit)
	next := p.skip(opening.end, colon, comma, stop)
	if p.at(next).class == dash {
		next++
	}
	return text[p.at(next).start:]
}

// cutClosing takes out of a paragraph the attributions that close it or one of its lines.
func (r *Reader) cutClosing(text string, found *Credit) string {
	p := r.paragraph(text)
	var kept strings.Builder
	done := 0
	for i := 0; i < len(p.tokens); i++ {
		closing, closes := p.closing(i)
		if closes && p.namesInSentence(i, closing) {
			if p.at(i - 1).has(joinsBy) { // "This was contributed by @ann" keeps its words, and has an author.
				found.Authors = append(found.Authors, closing.Authors...)
			}
		} else if closes {
			found.Add(closing.Credit)
			previous := p.before(i, comma, dash)
			if previous >= 0 {
				kept.WriteString(text[done:max(done, p.at(previous).end())])
			}
			i = closing.end - 1
			// The punctuation after it goes too if it only ended the attribution.
			next := p.skip(closing.end, stop, comma)
			if next == len(p.tokens) || p.at(previous).class == stop {
				i = next - 1
			}
			done = p.at(i).end()
		} else if mixed, remark := p.mixedBracket(i); remark != "" {
			found.Add(mixed.Credit)
			kept.WriteString(text[done:p.at(i).start] + remark)
			i = mixed.end - 1
			done = p.at(i).end()
		}
	}
	return kept.String() + text[done:]
}
