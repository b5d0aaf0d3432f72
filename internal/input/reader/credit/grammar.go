package credit

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"relnotes/internal/input/markdown"
)

// The grammar of a paragraph:
//
//	paragraph   = [attribution] text {attribution {aside}}
//	attribution = {joint} part {{joint} part}, in which brackets and emphasis are balanced
//	part        = ref | commit | person
//	joint       = a word that joins | punctuation
//	aside       = a bracket | a link | an ornament | a remark that thanks someone
//
// What has the form of an attribution stays in the text if it is part of a sentence, as in "Revert #12".

// reach is how many tokens a rule looks ahead or back, which keeps reading linear.
const reach = 400

// paragraph is a stretch of a note's text, with its tokens.
type paragraph struct {
	text   string
	tokens []token
}

func (r *Reader) paragraph(text string) paragraph {
	const roomForSigns = 6
	tokens := make([]token, 0, strings.Count(text, " ")+roomForSigns)
	return paragraph{text, slices.AppendSeq(tokens, r.scan(text))}
}

func (p paragraph) at(i int) token {
	if i < 0 || i >= len(p.tokens) {
		return token{start: len(p.text)}
	}
	return p.tokens[i]
}

// skip returns the first index from i on whose token is of none of some classes.
func (p paragraph) skip(i int, classes ...class) int {
	for limit := i + reach; i < limit && slices.Contains(classes, p.at(i).class); {
		i++
	}
	return i
}

// before returns the last index before i whose token is of none of some classes.
func (p paragraph) before(i int, classes ...class) int {
	for limit := i - reach; i > limit && slices.Contains(classes, p.at(i-1).class); {
		i--
	}
	return i - 1
}

// attribution is a credit, and the index of the token after it.
type attribution struct {
	Credit
	end int
}

// attributions returns each attribution that starts at a token and ends no later than limit, the shortest first.
func (p paragraph) attributions(start, limit int) []attribution {
	var all []attribution
	var found Credit
	depth, emphasised := 0, false
	for i := start; i < min(limit, start+reach); i++ {
		t := p.tokens[i]
		switch {
		case t.isPart():
			found.take(t)
		case t.class == opening:
			depth++
		case t.class == closing && depth > 0 && !found.Empty():
			depth--
		case t.class == emphasis:
			emphasised = !emphasised
		case !p.isJoint(i, depth > 0 || emphasised, !found.Empty()):
			return all
		}
		lostItsBracket := i == len(p.tokens)-1 && len(found.Authors) > 0 && len(found.Links) > 0
		hasGrown := !found.Empty() && (all == nil || found.parts() > all[len(all)-1].parts())
		if hasGrown && (depth == 0 && !emphasised || lostItsBracket) {
			all = append(all, attribution{found, i + 1})
		}
	}
	return all
}

// isJoint also passes the colon of "Closes: #12", and the stop in "by @ann. (#12)".
func (p paragraph) isJoint(i int, enclosed, afterPart bool) bool {
	switch t := p.tokens[i]; t.class {
	case comma, dash:
		return true
	case colon:
		return enclosed || p.at(i-1).has(joins)
	case stop:
		return afterPart
	default:
		return t.has(joins) || t.has(joinsBy) && p.at(i+1).is("by")
	}
}

// whole reads the tokens from start to end, if they are one attribution and nothing else.
func (p paragraph) whole(start, end int) (Credit, bool) {
	all := p.attributions(start, end)
	if len(all) == 0 {
		return Credit{}, false
	}
	longest := all[len(all)-1]
	return longest.Credit, p.skip(longest.end, stop) >= end
}

// opening returns the attribution that a note starts with. One that starts with a word needs a colon or a dash after
// it: "Closed #38 where…" is a sentence.
func (p paragraph) opening() (attribution, bool) {
	first := p.at(0)
	limit := slices.IndexFunc(p.tokens, func(t token) bool { return t.has(startsText) })
	if limit < 0 || first.class == opening {
		limit = len(p.tokens)
	}
	startsWithSign := first.class == opening || first.class == commit || first.isMarkdownLink() ||
		first.class == ref && strings.ContainsAny(first.text[:1], `#!\`)
	for _, found := range slices.Backward(p.attributions(0, limit)) {
		next := p.at(found.end)
		isOwnLine := first.class == ref && markdown.Web(first.text) && next.startsLine
		inSentence := next.is(".") || next.is("and") || strings.HasPrefix(next.text, "'")
		isSetOff := next.class == colon || next.class == dash
		thanksFirst := first.has(thanks) && p.at(1).isMarkdownLink()
		if (startsWithSign || thanksFirst || isOwnLine) && !inSentence || found.HasRef() && isSetOff {
			return found, true
		}
	}
	return attribution{}, false
}

// closing returns the attribution that starts at a token, if it closes the paragraph or one of its lines.
func (p paragraph) closing(start int) (attribution, bool) {
	bracketed := p.at(start).class == opening
	if !bracketed && !p.mayStart(start) {
		return attribution{}, false
	}
	all := p.attributions(start, len(p.tokens))
	for i, found := range slices.Backward(all) {
		// A bracket with both a PR and an author is an attribution wherever it stands.
		complete := bracketed && found.HasRef() && len(found.Authors) > 0 && p.at(found.end-1).class == closing
		// A shorter one can only end where a sentence starts, as in "(#12). Thanks @ann for the idea".
		mayEnd := i == len(all)-1 || p.at(p.skip(found.end, stop, comma)).class == word
		if complete || mayEnd && p.endsAt(found.end, bracketed) {
			return found, true
		}
	}
	return attribution{}, false
}

// mayStart reports whether a token outside brackets is free of the sentence before it.
func (p paragraph) mayStart(i int) bool {
	t, previous := p.at(i), p.at(p.before(i, colon, emphasis))
	switch {
	case previous.class == none, t.endsClause(), t.has(saysTheSame):
		return false
	case p.at(i - 1).endsClause():
		// Had the number in "see #12, #13" been an attribution, this one would have been part of it.
		continuesList := p.at(i-1).class == comma && p.at(i-2).isPart()
		return !continuesList || t.has(opens)
	case t.is("by"):
		return !previous.has(bindsBy)
	case previous.has(binds), previous.class == opening, p.continuesWord(i):
		return false
	case t.has(opens) && t.has(saysIssue):
		// The word is no verb in "Doc fixes (#12)".
		return strings.HasPrefix(p.at(p.skip(i+1, colon)).link.Ref, "issue-")
	case t.isMarkdownLink() && !isNumber(t.link.Label):
		return t.isPart() // Tools put a link after any title at all.
	}
	isNamed := previous.has(says | needsNoSign) // as in "Fix bug #12"
	isAddressed := t.class == commit && t.link.URL != ""
	return t.has(opens) || !isNamed && (t.class == ref || isAddressed)
}

// continuesWord reports whether a token follows a Latin letter with no space, as the link in "owner/repo[#12](…)" does.
func (p paragraph) continuesWord(i int) bool { return isAlphanumeric(p.text[p.at(i).start-1]) }

// namesInSentence reports whether "by" and a name are the last words of a sentence, and no credit after it.
func (p paragraph) namesInSentence(by int, found attribution) bool {
	if !p.at(by).is("by") || p.at(by-1).endsClause() {
		return false
	}
	for _, t := range p.tokens[by:found.end] {
		if t.class == opening {
			break
		}
		if t.class == ref { // Tools write "by @ann in #12" after any title at all.
			return false
		}
	}
	name := p.at(by + 1).text
	mayBeDecorator := len(name) > 1 && name[0] == '@' && isUpper(name[1])
	for i := by - 1; i >= max(0, by-reach) && p.at(i).class != stop; i-- {
		namesAnother := p.at(i).class == person && p.at(i-1).has(saysAuthor)
		if namesAnother || p.at(i).is("thanks") || p.at(i).has(replaces) && mayBeDecorator {
			return true
		}
	}
	isPassive := strings.HasSuffix(p.at(by-1).text, "ed")
	return isPassive && len(found.Links) == 0
}

// endsAt reports whether only asides follow an attribution, up to the end of the paragraph or to a line that starts
// a new sentence.
func (p paragraph) endsAt(end int, bracketed bool) bool {
	for i := end; i < end+reach; i++ {
		t := p.at(i)
		first, _ := utf8.DecodeRuneInString(t.text)
		startsSentence := t.startsLine && unicode.IsLetter(first) && !unicode.IsLower(first)
		switch {
		case t.class == none, t.has(thanks), bracketed && t.is("by") && p.at(i+1).class == person:
			return true
		case startsSentence && (bracketed || p.at(i-1).class == stop):
			return true
		case t.class == opening && p.partner(i) > 0:
			i = p.partner(i)
		case t.class != stop && t.class != comma && t.class != ornament && !t.isMarkdownLink():
			return false
		}
	}
	return false
}

// partner returns the index of the bracket that closes the one at an index, or 0.
func (p paragraph) partner(start int) int {
	depth := 0
	for i := start; i < min(len(p.tokens), start+reach); i++ {
		switch p.tokens[i].class {
		case opening:
			depth++
		case closing:
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return 0
}

// mixedBracket reads a closing bracket such as "[#35, bo]", of whose entries only some are attributions. It returns
// the bracket with the others too. A list of people or of numbers is never torn apart.
func (p paragraph) mixedBracket(start int) (found attribution, remark string) {
	last := p.partner(start)
	if p.at(start).class != opening || last == 0 || !p.endsAt(last+1, true) {
		return attribution{}, ""
	}
	var keptLast token
	for from, to := start+1, start+1; to <= last; to++ {
		if p.at(to).class != comma && to < last {
			continue
		}
		entry, isCredit := p.whole(from, to)
		continuesList := keptLast.class == ref || keptLast.class == person && p.at(from).class == person
		if isCredit && !continuesList {
			found.Add(entry)
			keptLast = token{}
		} else {
			remark += p.text[p.at(from-1).end():p.at(to).start] + strings.TrimRight(p.at(to).text, `)]）\`)
			keptLast = p.at(to - 1)
		}
		from = to + 1
	}
	if !found.HasRef() {
		return attribution{}, ""
	}
	found.end = last + 1
	return found, p.at(start).text + strings.Trim(remark, " \n,;") + p.at(last).text
}
