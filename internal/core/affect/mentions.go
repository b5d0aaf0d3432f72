package affect

import (
	"cmp"
	"slices"
	"strings"

	"relnotes/internal/core/meaning"
	"relnotes/internal/core/model"
	"relnotes/internal/core/spelling"
)

const anyFlag = BareFlag | OwnFlag | ForeignFlag

// reading collects the mentions of one note.
type reading struct {
	*Vocabulary
	sentences []*meaning.Sentence
	// breaks is set when the note requires action or may break something.
	breaks   bool
	programs []string
	mentions []Mention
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
			mentions = append(mentions, v.remembered(note).mentions...)
		}
	}
	return merged(mentions)
}

func symbolMention(note *model.Note) Mention {
	ref := note.Refs[0]
	parts := strings.Split("."+ref[strings.LastIndexByte(ref, '/')+1:], ".")
	mention := Mention{Key: dottedKey(parts, Word), Forms: Word}
	if note.Symbol.Event == model.SymbolDeprecated {
		mention.Stance, mention.Forms = Deprecated, Word|Identifier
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

// Deeds returns what a note does to each name that may have a timeline.
func (v *Vocabulary) Deeds(note *model.Note) []meaning.NameDeed { return v.remembered(note).deeds }

// names is what a text says of the names in it.
type names struct {
	mentions []Mention
	deeds    []meaning.NameDeed
}

// remembered reads each text once, as most stand in several releases. Callers must not change the result.
func (v *Vocabulary) remembered(note *model.Note) names {
	key := noteText{note.Markdown, meaning.DeedOfKind(note.Kind), note.ActionRequired || note.MayBreak}
	if known, ok := v.known.Load(key); ok {
		return known.(names)
	}
	read := v.read(key)
	v.known.Store(key, read)
	return read
}

// noteText is all of a note that its mentions depend on.
type noteText struct {
	markdown string
	filedAs  Stance
	breaks   bool
}

func (v *Vocabulary) read(note noteText) names {
	r := &reading{Vocabulary: v, sentences: meaning.Read(note.markdown, note.filedAs), breaks: note.breaks}
	for _, s := range r.sentences {
		r.readSymbols(s)
		for index := range s.Words {
			r.readWord(s, index)
		}
	}
	return names{r.mentions, meaning.Deeds(r.sentences)}
}

func (r *reading) add(s *meaning.Sentence, index int, mention Mention) {
	if s.Retires(index) || mayRetire(s, index, mention.Forms) {
		mention.Stance, mention.Due = s.Deed, s.Due
	}
	r.mentions = append(r.mentions, mention)
}

// mayRetire reports whether a sentence's stance is taken for a name's although the name is not plainly its subject.
// A sentence that retires one thing often names others, so only an API, a flag or a gate gets the benefit of the doubt.
func mayRetire(s *meaning.Sentence, index int, forms Form) bool {
	switch w := s.Words[index]; {
	case s.Deed == Named || w.Successor:
		return false
	case forms&API != 0:
		return !s.Has(partNouns)
	case forms&Gate != 0:
		return s.Has(gateNouns)
	default:
		return w.Shape == spelling.Flag && !addingVerbs[s.At(0)]
	}
}

var (
	addingVerbs = spelling.SetOf("add adds added introduce introduces introduced")
	// partNouns show that a sentence is about a part of an API.
	partNouns = spelling.SetOf("field fields")
	flagNouns = spelling.SetOf("flag flags option options argument arguments")
	gateNouns = spelling.SetOf("feature features gate gates featuregate feature-gate")
)

func (r *reading) readWord(s *meaning.Sentence, index int) {
	w := s.Words[index]
	if strings.HasSuffix(w.Lower, "gates") && isGateList(w.Lower) {
		return
	}
	if spelling.IsUnstable(w.Lower) && w.Shape != spelling.APIVersion {
		r.readBareVersion(s, index)
		return
	}
	switch w.Shape {
	case spelling.APIVersion:
		r.readAPI(s, index)
	case spelling.Qualified:
		r.readQualified(s, index)
	case spelling.Flag, spelling.LowerCamel, spelling.Snake:
		r.readSetting(s, index, w.Text)
	case spelling.Kebab:
		isName := w.Quoted || s.Has(flagNouns) || !r.servesManifests && s.Retires(index)
		if isName && !slices.Contains(r.Programs, spelling.Flat(w.Text)) && !meaning.Fillers[w.Lower] {
			r.readSetting(s, index, w.Text)
		}
	case spelling.Dotted:
		r.readPath(s, index)
	case spelling.UpperCamel, spelling.Capitalised:
		r.readType(s, index)
		r.readPlainWord(s, index)
	case spelling.PlainWord:
		r.readPlainWord(s, index)
	}
}

// fieldForms returns the forms of a manifest that the word at an index is worth a word about.
func (r *reading) fieldForms(s *meaning.Sentence, index int) Form {
	switch {
	case s.Retires(index):
		return Field | FieldValue
	case !r.servesManifests:
		return Field
	}
	return 0
}

// readSetting reads a flag or a config key. The two are often one setting, spelled in two ways.
func (r *reading) readSetting(s *meaning.Sentence, index int, name string) {
	if name[0] != '-' && spelling.Flat(name) == r.name {
		return // the project's own name opens every command
	}
	if r.programs == nil {
		r.programs = r.programsIn(r.sentences)
	}
	w := s.Words[index]
	mention := Mention{Key: spelling.Flat(name), Programs: r.programs}
	retiring := s.Deed != Named && !w.Successor
	isOneWord := spelling.ShapeOf(strings.TrimLeft(name, "-")) == spelling.PlainWord
	switch common := commonNames[mention.Key]; {
	case len(r.Programs) == 0:
		mention.Forms = anyFlag
	case common && s.Retires(index):
		mention.Forms = BareFlag
	case common:
	case s.Retires(index) && w.Shape != spelling.LowerCamel:
		mention.Forms = anyFlag
	default:
		mention.Forms = BareFlag | OwnFlag
	}
	isPlaceholder := r.servesManifests && spelling.IsUpper(name[0]) && !retiring // as POD_NAME is in an example
	if w.Shape == spelling.Snake && !isPlaceholder {
		mention.Forms |= Variable
	}
	switch {
	case commonNames[mention.Key] && (r.servesManifests || isOneWord):
	case isOneWord && !retiring:
	case r.servesManifests && w.Shape != spelling.LowerCamel && w.Shape != spelling.Snake:
		// A flag is often retired in favour of the config key of the same name.
		r.mentions = append(r.mentions, Mention{Key: mention.Key, Forms: Setting})
		mention.Forms |= Word
	default:
		mention.Forms |= Setting | Word | r.fieldForms(s, index)
	}
	r.add(s, index, mention)
}

func (r *reading) readPath(s *meaning.Sentence, index int) {
	parts := strings.Split(s.Words[index].Text, ".")
	owner, name, _ := strings.Cut(pathKey(parts), ".")
	if r.servesManifests && commonNames[owner] && commonNames[name] {
		return // every manifest has its metadata.name
	}
	r.add(s, index, Mention{Key: pathKey(parts), Forms: Setting | r.fieldForms(s, index)})
	if !s.Words[index].Successor {
		r.add(s, index, Mention{Key: dottedKey(parts, Word), Forms: Word})
	}
	r.add(s, index, Mention{Key: spelling.Flat(s.Words[index].Text), Forms: anyFlag | Variable})
	if last := parts[len(parts)-1]; spelling.ShapeOf(last) > spelling.Capitalised {
		r.add(s, index, Mention{Key: spelling.Flat(last), Forms: Setting | r.fieldForms(s, index)&Field})
	}
}

func (r *reading) readQualified(s *meaning.Sentence, index int) {
	const leastDots = 2
	keys := qualifiedKeys(s.Words[index].Text)
	key := keys[len(keys)-1]
	if r.isRecommended(s.Words[index].Lower) {
		return
	}
	// A domain such as kubernetes.io is in half of all labels. A registry's is worth a word however short.
	if len(keys) > 1 || strings.Count(key, ".") >= leastDots || s.Has(registryNouns) {
		r.add(s, index, Mention{Key: key, Forms: Qualified})
	}
}

var registryNouns = spelling.SetOf("registry registries")

// isRecommended reports whether the note brings a name in as the new one. Who has that has moved already.
func (r *reading) isRecommended(name string) bool {
	const reachOfNew = 4
	for _, s := range r.sentences {
		for i, w := range s.Words {
			if w.Lower == name {
				return (w.Successor || s.HasBetween(spelling.SetOf("new"), i-reachOfNew, i)) && !s.Retires(i)
			}
		}
	}
	return false
}

// settingNouns show that the name near them is one that users set.
var settingNouns = spelling.SetOf("default value setting option field parameter config configuration key")

const reachOfSetting = 3

// readType reads a capitalised name: a gate, a kind, a plugin or a value.
func (r *reading) readType(s *meaning.Sentence, index int) {
	w := s.Words[index]
	isGate := gateNouns[s.At(index+1)] || gateNouns[s.At(index-1)]
	isPlural := w.Text == strings.ToUpper(w.Text[:len(w.Text)-1])+"s" // as IPs is
	if w.Shape == spelling.UpperCamel && !isPlural || w.Quoted || isGate {
		mention := Mention{Key: spelling.Flat(w.Text), Forms: Gate | Word}
		qualifiesNext := index+1 < len(s.Words) && s.Words[index+1].Shape == spelling.UpperCamel
		isThing := isThing(s, index) && !s.Has(gateNouns) && !commonNames[w.Lower] && !qualifiesNext
		if isThing && s.Retires(index) {
			mention.Forms |= Setting | Field | FieldValue
		}
		// Notes often name a config key as the field that holds it in Go.
		isSetting := s.HasBetween(settingNouns, index-reachOfSetting, index+reachOfSetting+1)
		if w.Shape == spelling.UpperCamel && !isGate && isSetting {
			mention.Forms |= Setting
		}
		r.add(s, index, mention)
	}
	if s.Retires(index) && isKind(s, index) && !s.Has(gateNouns) && !namesVersion(s) {
		r.add(s, index, Mention{Key: kindKey(w.Text), Forms: Kind})
	}
}

var sureKindNouns = spelling.SetOf("api apis resource resources kind admission")

// isKind reports whether the word at an index names a kind as a whole, and not one object or one field of it.
func isKind(s *meaning.Sentence, index int) bool {
	w, previous, next := s.Words[index], s.At(index-1), s.At(index+1)
	isQualified := index > 0 && !meaning.Fillers[previous] && s.Words[index-1].Deed == Named
	if isQualified || meaning.Fillers[w.Lower] {
		return false
	}
	endsThere := next == "" || meaning.KindNouns[next] || meaning.Auxiliaries[next]
	return sureKindNouns[next] || w.Shape == spelling.UpperCamel && endsThere && !s.Has(meaning.ThingNouns)
}

// isThing reports whether a noun nearby says that the word at an index is a field, a plugin or the like.
func isThing(s *meaning.Sentence, index int) bool {
	const before, after = 2, 3
	return s.HasBetween(meaning.ThingNouns, index-before, index+after+1)
}

var (
	// typeNouns may follow a name that has no quotes: "the flocker volume", "the retries option".
	typeNouns = spelling.SetOf(`volume volumes plugin plugins driver drivers provider providers backend field option setting
		flag parameter directive rule rules collector collectors preset presets`)
	typeAdjectives = spelling.SetOf("in-tree intree storage cloud auth config configuration built-in and ,")
	functionWords  = spelling.SetOf(`this that these those its their any each some other such same one two new more several
		many per not with from into for when where special following extra additional existing`)
)

// isCalledAThing reports whether a word without quotes is a name, as in "the flocker and quobyte volume
// plugins" and "the plugin flocker is removed", and not plain English.
func isCalledAThing(s *meaning.Sentence, index int) bool {
	const maxListed = 6
	if isEnglish(s.At(index)) {
		return false
	}
	if typeNouns[s.At(index-1)] && (s.At(index+1) == "" || s.At(index+1) == "support" ||
		meaning.Auxiliaries[s.At(index+1)]) {
		return true
	}
	for i := index + 1; i <= index+maxListed && s.At(i) != ""; i++ {
		isListed := (s.At(i-1) == "," || s.At(i-1) == "and") && !isEnglish(s.At(i)) && !meaning.Fillers[s.At(i)]
		if !typeAdjectives[s.At(i)] && !isListed {
			return typeNouns[s.At(i)]
		}
	}
	return false
}

func isEnglish(word string) bool {
	hasEnding := strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ing") || strings.HasSuffix(word, "ly")
	return hasEnding || functionWords[word]
}

// addType adds a word that names a type of volume, plugin or the like. "Azure disk" is the key azureDisk.
func (r *reading) addType(s *meaning.Sentence, index int) {
	w := s.Words[index]
	key := w.Lower
	if index > 0 && w.Shape == spelling.PlainWord && !w.Quoted {
		previous := s.Words[index-1]
		if previous.Shape == spelling.Capitalised && previous.Deed == Named && !meaning.Fillers[previous.Lower] {
			key = previous.Lower + key
		}
	}
	r.add(s, index, Mention{Key: key, Forms: Setting | Field | FieldValue})
}

// readPlainWord reads a word that only its quotes or its sentence show to be a name, as a volume's type is.
func (r *reading) readPlainWord(s *meaning.Sentence, index int) {
	w := s.Words[index]
	if !w.Quoted && s.Deed == Named || w.Shape == spelling.UpperCamel {
		return
	}
	isOrdinary := commonNames[w.Lower] || meaning.Fillers[w.Lower] || meaning.ThingNouns[w.Lower] ||
		meaning.KindNouns[w.Lower]
	if isOrdinary || w.Deed != Named || slices.Contains(r.Programs, w.Lower) || w.Lower == r.name {
		return
	}
	switch {
	case !w.Quoted && !isCalledAThing(s, index):
	case s.Retires(index) && s.HasBetween(flagNouns, index-1, index+2):
		r.readSetting(s, index, w.Lower)
	case s.Retires(index):
		r.addType(s, index)
	case w.Quoted && w.Shape == spelling.PlainWord && (isThing(s, index) || !r.servesManifests):
		r.add(s, index, Mention{Key: w.Lower, Forms: Setting})
	}
}

// Revived returns the keys of the names whose deprecation a note takes back.
func (v *Vocabulary) Revived(note *model.Note) []string {
	text := meaning.Revival(note.Markdown)
	if text == "" {
		return nil
	}
	var keys []string
	for _, mention := range v.read(noteText{markdown: text}).mentions {
		if mention.Stance == Deprecated {
			keys = append(keys, mention.Key)
		}
	}
	return keys
}

// Lasting returns the mentions that still matter in later releases: those that deprecate something, and those that
// remove it beyond doubt. The reader's files work today, so their flag, key or function with
// the name of one that was removed is a namesake.
func Lasting(mentions []Mention) []Mention {
	var lasting []Mention
	for _, mention := range mentions {
		if mention.Stance == Removed && mention.Due == "" {
			mention.Forms &^= anyFlag | Setting | Field | FieldValue | Identifier
			mention.Programs = nil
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
