package affect

import (
	"regexp"
	"slices"
	"strings"
)

// word is a run of name characters in a note, a comma or an arrow.
type word struct {
	text, lower string
	shape       shape
	quoted      bool // it stands alone in a code span or in quotes
	// stance is what the word does to the names around it, if it is a verb such as "removed".
	stance Stance
	// successor is set on the words after "use" or "in favour of", which name what to move to.
	successor bool
}

const (
	arrow = "->"
	// maxWords ends a sentence that never does, as each word is held against the rest of its sentence.
	maxWords = 200
)

// sentence is a stretch of a note that says one thing of the names in it.
type sentence struct {
	words  []word
	stance Stance
	due    string
	// isItem is set when it is an item of a list, and opensList when it ends in a colon.
	isItem, opensList bool
	// inherited is set when its stance is that of its list or of its note's heading, and it has no verb for it.
	inherited bool
}

var (
	linkTarget = regexp.MustCompile(`\]\([^)\s]*\)|\w+://[^\s)]+`)
	lineMark   = regexp.MustCompile(`^[ \t]*(?:[-*+|]|\d+\.)[ \t]`)
)

// sentencesOf splits Markdown at full stops, semicolons, paragraphs and the items of lists.
func sentencesOf(markdown string) []*sentence {
	if strings.Contains(markdown, "](") || strings.Contains(markdown, "://") {
		markdown = linkTarget.ReplaceAllString(markdown, " ")
	}
	sentences := []*sentence{{}}
	for line := range strings.Lines(strings.ReplaceAll(markdown, `\`, "")) {
		trimmed := strings.TrimSpace(line)
		isItem := lineMark.MatchString(line)
		if isItem || trimmed == "" {
			sentences = append(sentences, &sentence{isItem: isItem})
		}
		sentences = appendLine(sentences, trimmed)
	}
	sentences = slices.DeleteFunc(sentences, func(s *sentence) bool { return len(s.words) == 0 })
	var lead *sentence
	for _, s := range sentences {
		s.judge()
		if s.isItem && s.stance == Named && lead != nil {
			s.stance, s.due, s.inherited = lead.stance, lead.due, true
		}
		if s.opensList && s.has(exceptions) {
			lead = nil
		} else if s.opensList {
			lead = s
		}
	}
	return sentences
}

func appendLine(sentences []*sentence, line string) []*sentence {
	for end := 0; end < len(line); {
		current, start := sentences[len(sentences)-1], end
		for end < len(line) && inName(line[end]) {
			end++
		}
		if end == start {
			end++
		} else {
			current.addRun(line, start, end)
		}
		last := line[end-1]
		if last == ',' {
			current.words = append(current.words, word{text: ",", lower: ",", shape: noName})
		}
		if strings.HasSuffix(line[:end], "->") || strings.HasSuffix(line[:end], "→") {
			current.words = append(current.words, word{text: arrow, lower: arrow, shape: noName})
		}
		current.opensList = last == ':'
		isAbbreviation := strings.HasSuffix(line[:end], "e.g.") || strings.HasSuffix(line[:end], "i.e.")
		ends := (last == '.' || last == ';') && (end == len(line) || line[end] == ' ') && !isAbbreviation
		if ends || len(current.words) >= maxWords {
			sentences = append(sentences, &sentence{})
		}
	}
	return sentences
}

// addRun adds a run of name characters: one word, or several that slashes part, as in --a/--b.
func (s *sentence) addRun(line string, start, end int) {
	const quotes = "`'\""
	text := strings.TrimLeft(strings.TrimRight(line[start:end], "./-_"), "._")
	quoted := start > 0 && end < len(line) &&
		strings.IndexByte(quotes, line[start-1]) >= 0 && strings.IndexByte(quotes+"=:", line[end]) >= 0
	if start > 1 && line[start-1] == ':' && inName(line[start-2]) {
		return // a taint's effect, or an image's tag
	}
	parts := []string{text}
	shape := shapeOf(text)
	if shape == flag || shape == noName && !strings.HasPrefix(text, "/") {
		parts = strings.Split(text, "/")
	}
	for _, part := range parts {
		if part != "" {
			w := word{text: part, lower: strings.ToLower(part), shape: shapeOf(part), quoted: quoted && len(parts) == 1}
			s.words = append(s.words, w)
		}
	}
}

// at returns the lower-case word at an index, or nothing beyond the sentence's ends.
func (s *sentence) at(index int) string {
	if index < 0 || index >= len(s.words) {
		return ""
	}
	return s.words[index].lower
}

func (s *sentence) has(words map[string]bool) bool { return s.hasBetween(words, 0, len(s.words)) }

func (s *sentence) hasBetween(words map[string]bool, start, end int) bool {
	within := s.words[max(start, 0):min(end, len(s.words))]
	return slices.ContainsFunc(within, func(w word) bool { return words[w.lower] })
}

var (
	removalVerbs = setOf(`remove removed removes removing removal drop dropped drops dropping retired
		discontinued unsupported renamed rename renames replaced superseded`)
	deprecationVerbs = setOf("deprecate deprecated deprecates deprecating deprecation obsolete")
	// endedWords follow "no longer" when something is gone, and not merely mended.
	endedWords = setOf(`served serve serves serving supported support supports available accepted accept accepts
		recognized recognised honored honoured exist exists valid allowed included provided functional`)
	futureWords  = setOf("will would may might planned scheduled targeted slated future upcoming")
	exceptions   = setOf("except than")
	mendingWords = setOf("fix fixes fixed bug ensure ensures ensured prevent prevents avoid")
	negations    = setOf("not t")
	// successorCues holds the pairs of words after which a sentence names what to move to.
	successorCues = setOf(`favor+of favour+of replaced+by replaced+with superseded+by renamed+to migrate+to
		migrated+to move+to moved+to switch+to transition+to promoted+to graduated+to graduates+to update+to
		upgrade+to +use ,+use please+use should+use must+use instead+use to+use start+using to+using`)
	successorEnds = setOf("instead rather")
)

// judge finds the sentence's verbs of retirement, what it gives as the successor, and when a removal is due.
func (s *sentence) judge() {
	successor := false
	for i := range s.words {
		w := &s.words[i]
		w.stance = s.stanceOfVerb(i)
		s.stance = max(s.stance, w.stance)
		successor = successor && !successorEnds[w.lower] && w.stance == Named
		w.successor = successor
		successor = successor || s.isSuccessorCue(i)
		if w.stance != Named && s.due == "" && !deprecationVerbs[w.lower] {
			s.due = s.versionAfter(i)
		}
	}
}

func (s *sentence) isSuccessorCue(i int) bool {
	if s.at(i) == "use" && s.at(i+1) == "instead" || s.at(i) == "use" && s.at(i+1) != "of" && s.has(successorEnds) {
		return true
	}
	// "Renames a to b", "from a to b" and "a -> b" all give the successor after a name.
	followsName := i > 0 && s.words[i-1].shape > capitalised && s.words[i-1].shape != noName
	if followsName && (s.at(i) == "to" || s.at(i) == arrow) {
		return true
	}
	return successorCues[s.at(i-1)+"+"+s.at(i)] && s.at(i+1) != "of"
}

func (s *sentence) stanceOfVerb(i int) Stance {
	const reachOfNegation, reachOfFuture, reachOfNoLonger = 2, 5, 3
	w := s.words[i]
	ends := endedWords[w.lower] && s.hasBetween(map[string]bool{"longer": true}, i-reachOfNoLonger, i)
	deprecates := deprecationVerbs[w.lower] || w.lower == "effect" && s.at(i-1) == "no" || w.lower == "no-op"
	switch {
	case !ends && !deprecates && !removalVerbs[w.lower]:
		return Named
	case w.quoted, s.hasBetween(negations, i-reachOfNegation, i):
		return Named
	case s.hasBetween(mendingWords, 0, i) && (!deprecates || !auxiliaries[s.at(i-1)]):
		return Named // "Fix a crash when a node is removed"
	case deprecates, w.lower == "removal", s.hasBetween(futureWords, i-reachOfFuture, i):
		return Deprecated
	}
	return Removed
}

var (
	beforeVersion = setOf("in from by with of starting after at")
	versionNumber = regexp.MustCompile(`^v\d+$|^v?\d+(?:\.\d+)+$`)
)

// versionAfter returns the version in "removed in Kubernetes v1.22", given the index of the verb.
func (s *sentence) versionAfter(verb int) string {
	const reach, reachOfPreposition = 10, 3
	for i := verb + 1; i <= verb+reach && i < len(s.words) && s.at(i) != "since"; i++ {
		if versionNumber.MatchString(s.at(i)) && s.hasBetween(beforeVersion, i-reachOfPreposition, i) {
			return strings.TrimPrefix(s.at(i), "v")
		}
	}
	return ""
}

var (
	// thingNouns say what sort of thing the name beside them is.
	thingNouns = setOf(`volume volumes plugin plugins driver drivers field fields flag flags option options setting
		settings key keys parameter parameters property properties attribute argument arguments annotation
		annotations label labels taint mode provider providers backend variable variables directive metric metrics
		rule rules collector collectors preset presets`)
	kindNouns = setOf("api apis resource resources object objects type types kind kinds admission")
	// fillers may stand between a name and the verb that retires it.
	fillers = setOf(`the a an and or , is are was were has have been be being will now already also both all
		completely fully finally partially officially formally previously support for no longer which that since
		alpha beta legacy old unused experimental in-tree intree storage cloud auth proxy config configuration
		version versions as marked considered controller integration built-in`)
	auxiliaries  = setOf("is are was were has have will and ,")
	articles     = setOf("the a an")
	prepositions = setOf("in from on of with to when under by via into if at")
)

// retires reports whether the word at an index is itself what the sentence retires, as its verb's subject or
// object. In "Remove the toleration from the Deployment", the Deployment is not.
func (s *sentence) retires(index int) bool {
	if s.stance == Named || s.words[index].successor {
		return false
	}
	if s.inherited {
		isName := index == 0 || s.words[index].quoted || s.words[index].shape > capitalised
		return isName && !s.hasBetween(prepositions, 0, index)
	}
	before := index - 1
	for articles[s.at(before)] {
		before--
	}
	inPhrase := prepositions[s.at(before)] || s.at(before) == "for" && s.at(before-1) != "support"
	return !inPhrase && (s.reachesVerb(index, -1) || s.reachesVerb(index, +1))
}

// reachesVerb reports whether only fillers and other names stand between a word and a verb of retirement.
func (s *sentence) reachesVerb(index, step int) bool {
	for i := index + step; i >= 0 && i < len(s.words); i += step {
		w := s.words[i]
		isName := w.quoted || w.shape > capitalised || w.shape == capitalised && i > 0
		// A subject may go on with where it is found: "the field foo in the Pod spec is deprecated".
		locates := step > 0 && (w.lower == "in" || w.lower == "of" || w.lower == "spec")
		switch {
		case w.stance != Named:
			return step > 0 || !auxiliaries[s.at(i+1)]
		case !isName && !locates && !fillers[w.lower] && !thingNouns[w.lower] && !kindNouns[w.lower]:
			return false
		}
	}
	return false
}
