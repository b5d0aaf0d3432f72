package meaning

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/spelling"
)

// Deed is what a text does to a name. The higher it is, the more pressing.
type Deed int

// The deeds. An announced removal counts as Deprecated, and a rename removes the old name.
const (
	Mentioned Deed = iota
	Added
	Promoted
	Changed
	Deprecated
	Removed
)

func (d Deed) String() string {
	return [...]string{"mentioned", "added", "promoted", "changed", "deprecated", "removed"}[d]
}

var deedsByKind = map[model.Kind]Deed{model.Removal: Removed, model.Deprecation: Deprecated}

// DeedOfKind returns what a kind of note does to its names, even with no verb.
func DeedOfKind(kind model.Kind) Deed { return deedsByKind[kind] }

// Read returns the sentences of a text that is filed as doing a deed. Under "Removed", a note may be just a name.
func Read(markdown string, filedAs Deed) []*Sentence {
	sentences := Sentences(markdown)
	retires := func(s *Sentence) bool { return s.Deed != Mentioned }
	if len(sentences) > 0 && !slices.ContainsFunc(sentences, retires) {
		sentences[0].Deed, sentences[0].inherited = filedAs, true
	}
	for i, s := range sentences {
		if s.Deed == Deprecated && s.Due == "" && i+1 < len(sentences) {
			s.Due = sentences[i+1].Due // "It will be removed in 2.0."
		}
	}
	return sentences
}

// retiringRoots holds a part of each word that can give a sentence a deed of retirement.
var retiringRoots = strings.Fields("remov drop retired discontinued unsupported renam replaced superseded deprecat " +
	"obsolete longer effect no-op gone defunct")

var revival = regexp.MustCompile(`(?i)no longer deprecated|un-?deprecate`)

// Revival returns a note's text as the deprecation that it takes back, or nothing if it takes none back.
func Revival(markdown string) string {
	if !strings.Contains(markdown, "deprecate") || !revival.MatchString(markdown) {
		return ""
	}
	return revival.ReplaceAllString(markdown, "deprecated")
}

// MayRetire is false of most notes that retire nothing, and is far quicker than reading them.
func MayRetire(note *model.Note) bool {
	text := strings.ToLower(note.Markdown)
	has := func(root string) bool { return strings.Contains(text, root) }
	return note.Symbol != nil || DeedOfKind(note.Kind) != Mentioned || slices.ContainsFunc(retiringRoots, has)
}

var (
	removalVerbs = spelling.SetOf(`remove removed removes removing removal drop dropped drops dropping retired
		discontinued unsupported renamed rename renames replaced superseded gone defunct`)
	deprecationVerbs = spelling.SetOf("deprecate deprecated deprecates deprecating deprecation obsolete")
	// endedWords follow "no longer" when something is gone, and not merely mended.
	endedWords = spelling.SetOf(`served serve serves serving supported support supports available accepted accept accepts
		recognized recognised honored honoured exist exists valid allowed included provided functional`)
	futureWords  = spelling.SetOf("will would may might planned scheduled targeted slated future upcoming")
	exceptions   = spelling.SetOf("except than")
	mendingWords = spelling.SetOf("fix fixes fixed bug ensure ensures ensured prevent prevents avoid")
	longer       = spelling.SetOf("longer")
	negations    = spelling.SetOf("not t")
	// successorCues holds the pairs of words after which a sentence names what to move to.
	successorCues = spelling.SetOf(`favor+of favour+of replaced+by replaced+with superseded+by renamed+to migrate+to
		migrated+to move+to moved+to switch+to transition+to promoted+to graduated+to graduates+to update+to
		upgrade+to +use ,+use please+use should+use could+use can+use must+use instead+use to+use start+using to+using`)
	successorEnds = spelling.SetOf("instead rather")
)

// findDeeds finds the sentence's verbs of retirement, what it gives as the successor, and when a removal is due.
func (s *Sentence) findDeeds() {
	successor := false
	for i := range s.Words {
		w := &s.Words[i]
		w.Deed = s.deedOfVerb(i)
		s.Deed = max(s.Deed, w.Deed)
		successor = successor && !successorEnds[w.Lower] && w.Deed == Mentioned
		w.Successor = successor
		successor = successor || s.isSuccessorCue(i)
		if w.Deed != Mentioned && s.Due == "" && !deprecationVerbs[w.Lower] {
			s.Due = s.versionAfter(i)
		}
	}
}

func (s *Sentence) isSuccessorCue(i int) bool {
	if s.At(i) == "use" && s.Words[i].opens && s.At(i+1) != "of" {
		return true
	}
	if s.At(i) == "use" && s.At(i+1) == "instead" || s.At(i) == "use" && s.At(i+1) != "of" && s.Has(successorEnds) {
		return true
	}
	// "Renames a to b", "from a to b" and "a -> b" all give the successor after a name.
	followsName := i > 0 && (s.Words[i-1].IsName() || s.Words[i-1].Shape == spelling.Kebab)
	if followsName && (s.At(i) == "to" || s.At(i) == arrow) {
		return true
	}
	return successorCues[s.At(i-1)+"+"+s.At(i)] && s.At(i+1) != "of"
}

func (s *Sentence) deedOfVerb(i int) Deed {
	const reachOfNegation, reachOfFuture, reachOfNoLonger = 2, 5, 3
	w := s.Words[i]
	ends := endedWords[w.Lower] && s.HasBetween(longer, i-reachOfNoLonger, i)
	deprecates := deprecationVerbs[w.Lower] || w.Lower == "effect" && s.At(i-1) == "no" || w.Lower == "no-op"
	switch {
	case !ends && !deprecates && !removalVerbs[w.Lower]:
		return Mentioned
	case !w.isEnglish(), deprecates && s.At(i-1) == "longer", s.HasBetween(negations, i-reachOfNegation, i):
		return Mentioned
	case s.HasBetween(mendingWords, 0, i) && (!deprecates || !Auxiliaries[s.At(i-1)]):
		return Mentioned // "Fix a crash when a node is removed"
	case deprecates, w.Lower == "removal", s.HasBetween(futureWords, i-reachOfFuture, i):
		return Deprecated
	}
	return Removed
}

var (
	beforeVersion = spelling.SetOf("in from by with of starting after at")
	versionNumber = regexp.MustCompile(`^v\d+$|^v?\d+(?:\.\d+)+$`)
)

// versionAfter returns the version in "removed in Kubernetes v1.22", given the index of the verb.
func (s *Sentence) versionAfter(verb int) string {
	const reach, reachOfPreposition = 10, 3
	for i := verb + 1; i <= verb+reach && i < len(s.Words) && s.At(i) != "since"; i++ {
		if versionNumber.MatchString(s.At(i)) && s.HasBetween(beforeVersion, i-reachOfPreposition, i) {
			return strings.TrimPrefix(s.At(i), "v")
		}
	}
	return ""
}

var (
	// ThingNouns say what sort of thing the name beside them is.
	ThingNouns = spelling.SetOf(`volume volumes plugin plugins driver drivers field fields flag flags option options setting
		settings key keys parameter parameters property properties attribute argument arguments annotation
		annotations label labels taint mode provider providers backend variable variables directive metric metrics
		rule rules collector collectors preset presets`)
	// KindNouns say that the name beside them is a kind of object.
	KindNouns = spelling.SetOf("api apis resource resources object objects type types kind kinds admission")
	// Fillers may stand between a name and the verb that Retires it.
	Fillers = spelling.SetOf(`the a an and or , is are was were has have been be being will now already also both all
		completely fully finally partially officially formally previously support for no longer which that since
		alpha beta legacy old unused experimental in-tree intree storage cloud auth proxy config configuration
		version versions as marked considered controller integration built-in`)
	// Auxiliaries follow a subject.
	Auxiliaries  = spelling.SetOf("is are was were has have will and ,")
	determiners  = spelling.SetOf("the a an")
	prepositions = spelling.SetOf("in from on of with to when under by via into if at about")
)

// Retires reports whether the word at an index is itself what the sentence Retires, as its verb's subject or
// object. In "Remove the toleration from the Deployment", the Deployment is not.
func (s *Sentence) Retires(index int) bool {
	if s.Deed == Mentioned || s.Words[index].Successor {
		return false
	}
	if s.inherited {
		isName := index == 0 || s.Words[index].Quoted || s.Words[index].Shape > spelling.Capitalised
		return isName && !s.HasBetween(prepositions, 0, index)
	}
	before := index - 1
	for determiners[s.At(before)] {
		before--
	}
	inPhrase := prepositions[s.At(before)] || s.At(before) == "for" && s.At(before-1) != "support"
	return !inPhrase && (s.reachesVerb(index, -1) || s.reachesVerb(index, +1))
}

// reachesVerb reports whether only fillers and other names stand between a word and a verb of retirement.
func (s *Sentence) reachesVerb(index, step int) bool {
	for i := index + step; i >= 0 && i < len(s.Words); i += step {
		w := s.Words[i]
		isName := w.Quoted || w.Shape > spelling.Capitalised || w.Shape == spelling.Capitalised && i > 0
		// A subject may go on with where it is found: "the field foo in the Pod spec is deprecated".
		locates := step > 0 && (w.Lower == "in" || w.Lower == "of" || w.Lower == "spec")
		switch {
		case w.Deed != Mentioned:
			return step > 0 || !Auxiliaries[s.At(i+1)]
		case !isName && !locates && !Fillers[w.Lower] && !ThingNouns[w.Lower] && !KindNouns[w.Lower]:
			return false
		}
	}
	return false
}
