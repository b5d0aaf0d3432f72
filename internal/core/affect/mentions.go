package affect

import (
	"cmp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

const anyFlag = BareFlag | OwnFlag | ForeignFlag

// reading collects the mentions of one note.
type reading struct {
	*Vocabulary
	sentences []*sentence
	programs  []string
	mentions  []Mention
}

// Mentions returns the names in all the wordings of a change, each once, ordered by key.
func (v *Vocabulary) Mentions(notes []*model.Note) []Mention {
	var mentions []Mention
	for i, note := range notes {
		sameText := func(other *model.Note) bool { return other.Markdown == note.Markdown }
		switch {
		case note.Symbol != nil:
			mentions = append(mentions, symbolMention(note))
		case !slices.ContainsFunc(notes[:i], sameText):
			mentions = append(mentions, v.remembered(note)...)
		}
	}
	return merged(mentions)
}

func symbolMention(note *model.Note) Mention {
	ref := note.Refs[0]
	parts := strings.Split("."+ref[strings.LastIndexByte(ref, '/')+1:], ".")
	mention := Mention{Key: pathKey(parts), Forms: Word | FieldValue}
	if note.Symbol.Event == model.SymbolDeprecated {
		mention.Stance = Deprecated
	}
	return mention
}

// merged makes one mention of those with the same key and stance.
func merged(mentions []Mention) []Mention {
	slices.SortStableFunc(mentions, func(a, b Mention) int {
		return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(b.Stance, a.Stance))
	})
	var kept []Mention
	for _, mention := range mentions {
		last := len(kept) - 1
		if last < 0 || kept[last].Key != mention.Key || kept[last].Stance != mention.Stance {
			kept = append(kept, mention)
			continue
		}
		kept[last].Forms |= mention.Forms
		kept[last].Due = cmp.Or(mention.Due, kept[last].Due)
		if len(mention.Programs) > len(kept[last].Programs) {
			kept[last].Programs = mention.Programs
		}
	}
	return kept
}

var stancesByKind = map[model.Kind]Stance{model.Removal: Removed, model.Deprecation: Deprecated}

// remembered reads each text once, as most stand in several releases. Callers must not change the result.
func (v *Vocabulary) remembered(note *model.Note) []Mention {
	key := noteText{note.Markdown, stancesByKind[note.Kind]}
	if known, ok := v.known.Load(key); ok {
		return known.([]Mention)
	}
	mentions := v.read(key)
	v.known.Store(key, mentions)
	return mentions
}

// noteText is all of a note that its mentions depend on.
type noteText struct {
	markdown string
	filedAs  Stance
}

func (v *Vocabulary) read(note noteText) []Mention {
	r := &reading{Vocabulary: v, sentences: sentencesOf(note.markdown)}
	retires := func(s *sentence) bool { return s.stance != Named }
	if len(r.sentences) > 0 && !slices.ContainsFunc(r.sentences, retires) {
		// Under the heading "Removed", a note may be just a name.
		r.sentences[0].stance, r.sentences[0].inherited = note.filedAs, true
	}
	for i, s := range r.sentences {
		if s.stance == Deprecated && s.due == "" && i+1 < len(r.sentences) {
			s.due = r.sentences[i+1].due // "It will be removed in 2.0."
		}
		for index := range s.words {
			r.readWord(s, index)
		}
	}
	return r.mentions
}

func (r *reading) add(s *sentence, index int, mention Mention) {
	if s.retires(index) || s.mayRetire(index, mention.Forms) {
		mention.Stance, mention.Due = s.stance, s.due
	}
	r.mentions = append(r.mentions, mention)
}

// mayRetire reports whether a sentence's stance is taken for a name's although the name is not plainly its subject.
// A sentence that retires one thing often names others, so only an API, a flag or a gate gets the benefit of the doubt.
func (s *sentence) mayRetire(index int, forms Form) bool {
	switch w := s.words[index]; {
	case s.stance == Named || w.successor:
		return false
	case forms&API != 0:
		return !s.has(partNouns)
	case forms&Gate != 0:
		return s.has(gateNouns)
	default:
		return w.shape == flag && !addingVerbs[s.at(0)]
	}
}

var (
	addingVerbs = setOf("add adds added introduce introduces introduced")
	// partNouns show that a sentence is about a part of an API.
	partNouns = setOf("field fields")
	flagNouns = setOf("flag flags option options argument arguments")
	gateNouns = setOf("feature features gate gates featuregate feature-gate")
)

func (r *reading) readWord(s *sentence, index int) {
	w := s.words[index]
	if strings.HasSuffix(w.lower, "gates") && isGateList(w.lower) {
		return
	}
	if isUnstable(w.lower) && w.shape != apiVersion {
		r.readBareVersion(s, index)
		return
	}
	switch w.shape {
	case apiVersion:
		r.readAPI(s, index)
	case qualified:
		r.readQualified(s, index)
	case flag, lowerCamel, snake:
		r.readSetting(s, index, w.text)
	case kebab:
		isName := w.quoted || s.has(flagNouns) || !r.servesManifests && s.retires(index)
		if isName && !slices.Contains(r.Programs, flat(w.text)) && !fillers[w.lower] {
			r.readSetting(s, index, w.text)
		}
	case dotted:
		r.readPath(s, index)
	case upperCamel, capitalised:
		r.readType(s, index)
		r.readPlainWord(s, index)
	case plainWord:
		r.readPlainWord(s, index)
	}
}

// fieldForms returns the forms of a manifest that the word at an index is worth a word about.
func (r *reading) fieldForms(s *sentence, index int) Form {
	switch {
	case s.retires(index):
		return Field | FieldValue
	case !r.servesManifests:
		return Field
	}
	return 0
}

// readSetting reads a flag or a config key. The two are often one setting, spelled in two ways.
func (r *reading) readSetting(s *sentence, index int, name string) {
	if name[0] != '-' && flat(name) == r.name {
		return // the project's own name opens every command
	}
	if r.programs == nil {
		r.programs = r.programsIn(r.sentences)
	}
	w := s.words[index]
	mention := Mention{Key: flat(name), Programs: r.programs}
	retiring := s.stance != Named && !w.successor
	isOneWord := shapeOf(strings.TrimLeft(name, "-")) == plainWord
	switch common := commonNames[mention.Key]; {
	case len(r.Programs) == 0:
		mention.Forms = anyFlag
	case common && s.retires(index):
		mention.Forms = BareFlag
	case common:
	case s.retires(index) && w.shape != lowerCamel:
		mention.Forms = anyFlag
	default:
		mention.Forms = BareFlag | OwnFlag
	}
	isPlaceholder := r.servesManifests && isUpper(name[0]) && !retiring // as POD_NAME is in an example
	if w.shape == snake && !isPlaceholder {
		mention.Forms |= Variable
	}
	switch {
	case commonNames[mention.Key] && (r.servesManifests || isOneWord):
	case isOneWord && !retiring:
	case r.servesManifests && w.shape != lowerCamel && w.shape != snake:
		// A flag is often retired in favour of the config key of the same name.
		r.mentions = append(r.mentions, Mention{Key: mention.Key, Forms: Setting})
		mention.Forms |= Word
	default:
		mention.Forms |= Setting | Word | r.fieldForms(s, index)
	}
	r.add(s, index, mention)
}

func (r *reading) readPath(s *sentence, index int) {
	parts := strings.Split(s.words[index].text, ".")
	owner, name, _ := strings.Cut(pathKey(parts), ".")
	if r.servesManifests && commonNames[owner] && commonNames[name] {
		return // every manifest has its metadata.name
	}
	r.add(s, index, Mention{Key: pathKey(parts), Forms: Setting | Word | r.fieldForms(s, index)})
	r.add(s, index, Mention{Key: flat(s.words[index].text), Forms: anyFlag | Variable})
	if last := parts[len(parts)-1]; shapeOf(last) != plainWord && shapeOf(last) != capitalised {
		r.add(s, index, Mention{Key: flat(last), Forms: Setting | r.fieldForms(s, index)&Field})
	}
}

func (r *reading) readQualified(s *sentence, index int) {
	const leastDots = 2
	keys := qualifiedKeys(s.words[index].text)
	key := keys[len(keys)-1]
	if r.isRecommended(s.words[index].lower) {
		return
	}
	// A domain such as kubernetes.io is in half of all labels. A registry's is worth a word however short.
	if len(keys) > 1 || strings.Count(key, ".") >= leastDots || s.has(registryNouns) {
		r.add(s, index, Mention{Key: key, Forms: Qualified})
	}
}

var registryNouns = setOf("registry registries")

// isRecommended reports whether the note brings a name in as the new one. Who has that has moved already.
func (r *reading) isRecommended(name string) bool {
	const reachOfNew = 4
	for _, s := range r.sentences {
		for i, w := range s.words {
			if w.lower == name {
				return (w.successor || s.hasBetween(setOf("new"), i-reachOfNew, i)) && !s.retires(i)
			}
		}
	}
	return false
}

// readType reads a capitalised name: a gate, a kind, a plugin or a value.
func (r *reading) readType(s *sentence, index int) {
	w := s.words[index]
	isGate := gateNouns[s.at(index+1)] || gateNouns[s.at(index-1)]
	isPlural := w.text == strings.ToUpper(w.text[:len(w.text)-1])+"s" // as IPs is
	if w.shape == upperCamel && !isPlural || w.quoted || isGate {
		mention := Mention{Key: flat(w.text), Forms: Gate | Word}
		qualifiesNext := index+1 < len(s.words) && s.words[index+1].shape == upperCamel
		isThing := s.isThing(index) && !s.has(gateNouns) && !commonNames[w.lower] && !qualifiesNext
		if isThing && s.retires(index) {
			mention.Forms |= Setting | Field | FieldValue
		}
		r.add(s, index, mention)
	}
	if s.retires(index) && s.isKind(index) && !s.has(gateNouns) && !s.namesVersion() {
		r.add(s, index, Mention{Key: kindKey(w.text), Forms: Kind})
	}
}

var sureKindNouns = setOf("api apis resource resources kind admission")

// isKind reports whether the word at an index names a kind as a whole, and not one object or one field of it.
func (s *sentence) isKind(index int) bool {
	w, previous, next := s.words[index], s.at(index-1), s.at(index+1)
	isQualified := index > 0 && !fillers[previous] && s.words[index-1].stance == Named
	if isQualified || fillers[w.lower] {
		return false
	}
	endsThere := next == "" || kindNouns[next] || auxiliaries[next]
	return sureKindNouns[next] || w.shape == upperCamel && endsThere && !s.has(thingNouns)
}

// isThing reports whether a noun nearby says that the word at an index is a field, a plugin or the like.
func (s *sentence) isThing(index int) bool {
	const before, after = 2, 3
	return s.hasBetween(thingNouns, index-before, index+after+1)
}

var (
	// typeNouns may follow a name that has no quotes: "the flocker volume", "the retries option".
	typeNouns = setOf(`volume volumes plugin plugins driver drivers provider providers backend field option setting
		flag parameter directive rule rules collector collectors preset presets`)
	typeAdjectives = setOf("in-tree intree storage cloud auth config configuration built-in and ,")
	functionWords  = setOf(`this that these those its their any each some other such same one two new more several
		many per not with from into for when where special following extra additional existing`)
)

// isCalledAThing reports whether a word without quotes is a name, as in "the flocker and quobyte volume
// plugins" and "the plugin flocker is removed", and not plain English.
func (s *sentence) isCalledAThing(index int) bool {
	const maxListed = 6
	if isEnglish(s.at(index)) {
		return false
	}
	if typeNouns[s.at(index-1)] && (s.at(index+1) == "" || s.at(index+1) == "support" || auxiliaries[s.at(index+1)]) {
		return true
	}
	for i := index + 1; i <= index+maxListed && s.at(i) != ""; i++ {
		isListed := (s.at(i-1) == "," || s.at(i-1) == "and") && !isEnglish(s.at(i)) && !fillers[s.at(i)]
		if !typeAdjectives[s.at(i)] && !isListed {
			return typeNouns[s.at(i)]
		}
	}
	return false
}

func isEnglish(word string) bool {
	hasEnding := strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ing") || strings.HasSuffix(word, "ly")
	return hasEnding || functionWords[word]
}

// addType adds a word that names a type of volume, plugin or the like. "Azure disk" is the key azureDisk.
func (r *reading) addType(s *sentence, index int) {
	w := s.words[index]
	key := w.lower
	if index > 0 && w.shape == plainWord && !w.quoted {
		previous := s.words[index-1]
		if previous.shape == capitalised && previous.stance == Named && !fillers[previous.lower] {
			key = previous.lower + key
		}
	}
	r.add(s, index, Mention{Key: key, Forms: Setting | Field | FieldValue})
}

// readPlainWord reads a word that only its quotes or its sentence show to be a name, as a volume's type is.
func (r *reading) readPlainWord(s *sentence, index int) {
	w := s.words[index]
	if !w.quoted && s.stance == Named || w.shape == upperCamel {
		return
	}
	isOrdinary := commonNames[w.lower] || fillers[w.lower] || thingNouns[w.lower] || kindNouns[w.lower]
	if isOrdinary || w.stance != Named || slices.Contains(r.Programs, w.lower) {
		return
	}
	switch {
	case !w.quoted && !s.isCalledAThing(index):
	case s.retires(index) && s.hasBetween(flagNouns, index-1, index+2):
		r.readSetting(s, index, w.lower)
	case s.retires(index):
		r.addType(s, index)
	case w.quoted && w.shape == plainWord && (s.isThing(index) || !r.servesManifests):
		r.add(s, index, Mention{Key: w.lower, Forms: Setting})
	}
}

// retiringRoots holds a part of each word that can give a sentence a stance.
var retiringRoots = strings.Fields("remov drop retired discontinued unsupported renam replaced superseded deprecat " +
	"obsolete longer effect no-op")

// MayRetire is false of most notes that retire nothing, and is far quicker than reading them.
func MayRetire(note *model.Note) bool {
	text := strings.ToLower(note.Markdown)
	has := func(root string) bool { return strings.Contains(text, root) }
	return note.Symbol != nil || stancesByKind[note.Kind] != Named || slices.ContainsFunc(retiringRoots, has)
}

// Lasting returns the mentions that still matter in later releases: those that deprecate something, and those that
// remove it beyond doubt. The reader's files work today, so a weak match with an old removal is a namesake's.
func Lasting(mentions []Mention) []Mention {
	var lasting []Mention
	for _, mention := range mentions {
		if mention.Stance == Removed && mention.Due == "" {
			mention.Forms &^= ForeignFlag | Setting | Field | FieldValue
		}
		if commonNames[mention.Key] && len(mention.Programs) > 0 {
			mention.Forms = 0
		}
		if mention.Stance != Named && (mention.Forms != 0 || len(mention.Programs) > 0) {
			lasting = append(lasting, mention)
		}
	}
	return lasting
}
