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
	// Before a colon, a hash is one even if it happens to have no letter or no digit.
	if hash, rest, _ := strings.Cut(text, ": "); isHash(hash) {
		found.Links, text = []model.Link{{Label: hash}}, rest
	}
	if !mayHoldPart(text) {
		return strings.TrimSpace(text), found
	}
	head, tail := SplitHead(text)
	p := r.paragraph(head)
	if credit, isCredit := p.whole(0, len(p.tokens)); isCredit && tail == "" {
		found.Add(credit)
		return "", found
	}
	if opening, opens := p.opening(); opens {
		found.Add(opening.Credit)
		head, tail = SplitHead(text[p.textAfter(opening):])
		p = r.paragraph(head)
	}
	head = p.cutClosing(&found)
	var kept strings.Builder
	kept.WriteString(head)
	announcesList := strings.HasSuffix(head, ":") && isBullet(tail)
	inFence := false
	for tail != "" {
		var block string
		block, tail = SplitHead(tail)
		isIndented := strings.HasPrefix(strings.TrimLeft(block, "\n"), "    ") && !isBullet(block)
		isCode := inFence || isIndented || strings.Contains(block, "```")
		inFence = inFence != (strings.Count(block, "```")%2 == 1)
		if isCode || announcesList && isBullet(block) || !mayHoldPart(block) {
			kept.WriteString(block)
			continue
		}
		p := r.paragraph(strings.TrimLeft(block, "-*+ \n"))
		if credit, isCredit := p.whole(0, len(p.tokens)); isCredit {
			found.Add(credit)
		} else if strings.TrimSpace(tail) == "" && !isBullet(block) {
			kept.WriteString(r.paragraph(block).cutClosing(&found))
		} else {
			kept.WriteString(block)
		}
	}
	return strings.TrimSpace(kept.String()), found
}

// mayHoldPart spares most texts the lexer: a part of an attribution has a digit, an @ or an address.
func mayHoldPart(text string) bool {
	return strings.ContainsAny(text, decimalDigits+"@") || strings.Contains(text, "](")
}

var blockBreak = regexp.MustCompile("\n\\s*(?:\n|[-*+] |```)")

// SplitHead parts a note's first paragraph from the blocks after it.
func SplitHead(text string) (head, tail string) {
	if !strings.Contains(text, "\n") {
		return text, ""
	}
	start := len(text) - len(strings.TrimLeft(text, " \n"))
	end := blockBreak.FindStringIndex(text[start:])
	if end == nil {
		return text, ""
	}
	return text[:start+end[0]], text[start+end[0]:]
}

func isBullet(block string) bool {
	block = strings.TrimLeft(block, " \n")
	return len(block) > 1 && strings.IndexByte("-*+", block[0]) >= 0 && (block[1] == ' ' || block[1] == '\t')
}

// textAfter returns where the text starts after an opening attribution and the punctuation that sets it off.
func (p paragraph) textAfter(opening attribution) int {
	next := p.skip(opening.end, colon, comma, stop)
	if p.at(next).class == dash {
		next++
	}
	return p.at(next).start
}

// cutClosing takes out of a paragraph the attributions that close it or one of its lines.
func (p paragraph) cutClosing(found *Credit) string {
	var kept strings.Builder
	done := 0
	for i := 0; i < len(p.tokens); i++ {
		if strings.HasSuffix(p.at(i).text, "[") && p.at(i-1).has(binds) {
			continue // The sentence needs it, as in "Part of [#12]".
		}
		closing, closes := p.closing(i)
		if closes && p.namesInSentence(i, closing) {
			if p.at(i - 1).has(joinsBy) { // "This was contributed by @ann" keeps its words, and has an author.
				found.Authors = append(found.Authors, closing.Authors...)
			}
		} else if closes {
			found.Add(closing.Credit)
			previous := p.before(i, comma, dash)
			if previous >= 0 {
				kept.WriteString(p.text[done:max(done, p.at(previous).end())])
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
			kept.WriteString(p.text[done:p.at(i).start] + remark)
			i = mixed.end - 1
			done = p.at(i).end()
		}
	}
	return kept.String() + p.text[done:]
}
