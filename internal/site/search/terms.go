package search

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
)

// A term is one of these, in lower case:
//
//	word                as written, not stemmed: the browser finds inflections next to it
//	typo>word           says that a word in the sources is a misspelling; it has no documents
//	compound            the words of "cert-dir" or "http.Server", run together
//	compound.           a Go symbol's qualified name; the dot keeps a lone word from completing to it
//	--flag, -flag       a word or compound that was written with its dashes
//	!??                 a run of symbols
//	#101093:pr          a ref, number first, so that a bare number finds it
//	#53317@go.dev/issue an address outside the project's repository that a note links to
//	:kind:bug           a filter

const (
	saturation    = 1.2  // BM25's k1
	lengthEffect  = 0.75 // BM25's b
	typicalLength = 20
	humpCount     = 0.5 // a camelCase part counts for less than a word

	// Every weight of a sentence is above every weight of a Go symbol's words,
	// so that symbols never bury prose; syscall's constants come last of all.
	sentenceFloor = 0.35
	symbolName    = 0.2
	symbolWord    = 0.12
	lowest        = 0.08
	fullName      = 1.7

	dependencyWeight = 0.6
	contextWeight    = 0.6

	// The first words of a long note are its title, and weigh as they would in a note of ordinary length.
	openingWords  = 15
	openingWeight = 0.9
)

// addDocument posts all of a document's terms.
func (x *inverter) addDocument(d *document, f facts) {
	switch {
	case d.dependency != nil: // the version that a row moves to matters more than the one it leaves
		x.addText(d.dependency.Module+" "+d.dependency.To, constant(dependencyWeight))
		x.addText(d.dependency.From, constant(sentenceFloor))
	case d.symbol() != nil:
		x.addGoSymbol(d.symbol())
	default:
		for _, text := range d.texts {
			x.addText(text, sentenceWeight)
			x.addText(opening(text), constant(openingWeight))
			x.addSymbols(text)
		}
		x.addContext(d)
		for _, ref := range f.refs {
			x.addRef(1, ref)
		}
	}
	for _, note := range d.notes {
		x.addAddresses(note)
	}
	x.addFilters(d, f)
	x.document++
}

func (x *inverter) addFilters(d *document, f facts) {
	postAll := func(prefix string, values []string) {
		for _, value := range values {
			x.post(0, prefix, value)
		}
	}
	postAll(":kind:", f.kinds)
	postAll(":is:", f.marks)
	postAll(":by:", f.authors)
	if !slices.ContainsFunc(d.places, place.isFinal) {
		x.post(0, ":is:prerelease")
	}
	for _, note := range d.notes {
		postAll(":label:", note.Labels)
		for _, group := range note.Groups {
			x.post(0, ":group:", route.GroupNoun(note.project), ":", group.Slug)
		}
	}
	for _, p := range d.places {
		x.post(0, ":project:", p.project.ID)
		if p.release != nil {
			x.post(0, ":version:", p.project.ID, "/", p.release.Version.String())
		}
	}
}

// addContext posts the words of a note's section and component, which its text takes for granted and a reader may
// type. SIGs and the sections beside them are left out: they say who owns a note, not what it is about.
func (x *inverter) addContext(d *document) {
	for _, note := range d.notes {
		if note.project.Style.Traits().Grouping != model.ByComponent {
			continue
		}
		x.addText(note.Section, constant(contextWeight))
		for _, group := range note.Groups {
			x.addText(group.Name, constant(contextWeight))
		}
	}
}

// opening returns the first words of a long text, and nothing of a short one.
func opening(text string) string {
	if strings.Count(text, " ") < 2*openingWords {
		return ""
	}
	rest := strings.SplitN(text, " ", openingWords+1)[openingWords]
	return text[:len(text)-len(rest)]
}

// weighing gives a term's weight from how often it stands in a text of so many words.
type weighing func(count float64, length int) float64

func sentenceWeight(count float64, length int) float64 {
	longer := 1 - lengthEffect + lengthEffect*float64(length)/typicalLength
	return max(sentenceFloor, count*(saturation+1)/(count+saturation*longer))
}

// constant gives a word the same weight in any text, and a camelCase part a little less.
func constant(weight float64) weighing {
	return func(count float64, _ int) float64 { return weight * min(1, count+0.3) }
}

func (x *inverter) addText(text string, weigh weighing) {
	text = fold(text)
	length := 0
	for start, chunk := range chunks(text) {
		length += x.countChunk(text[:start], chunk)
	}
	x.postCounted(weigh, length)
}

// countChunk counts the terms of a chunk that follows some text, and returns how many words it has.
func (x *inverter) countChunk(before, chunk string) int {
	dashes := flagDashes(before)
	if dashes == "" && isPlainWord(chunk) { // as most chunks are
		x.countWord(1, chunk)
		return 1
	}
	own := words(nil, chunk)
	for _, word := range own {
		x.countWord(1, word)
		for _, part := range humps(nil, word) {
			x.countWord(humpCount, part)
		}
	}
	first, _ := utf8.DecodeRuneInString(chunk)
	if isUnspaced(first) {
		for _, r := range chunk {
			x.count(humpCount, string(r))
		}
		return len(own)
	}
	if dashes != "" {
		name, _, _ := strings.Cut(chunk, "/")
		x.count(1, words([]string{dashes}, name)...)
	}
	isAddress := strings.HasSuffix(before, "//") // the path of a URL is not a name
	if len(own) > 1 && !isAddress {
		x.count(1, own...)
		x.addSegments(chunk)
	}
	return len(own)
}

// flagDashes returns the dashes that make a flag of the word after some text.
func flagDashes(before string) string {
	if strings.HasSuffix(before, "--") {
		return "--"
	}
	rest, dashed := strings.CutSuffix(before, "-")
	if !dashed {
		return ""
	}
	rest = strings.TrimRight(rest, "\"'`([")
	if rest == "" || strings.HasSuffix(rest, " ") || strings.HasSuffix(rest, "/") {
		return "-"
	}
	return ""
}

func (x *inverter) addSymbols(text string) {
	weight := sentenceWeight(1, strings.Count(text, " ")+1)
	for _, run := range symbols(text) {
		x.post(weight, "!", run)
		// A last dot or colon may be the sentence's, or the operator's as in "?.".
		shorter := strings.TrimRight(run, ".:")
		if len(shorter) > 1 {
			x.post(weight, "!", shorter)
		}
	}
}

// addSegments counts each stretch between a chunk's dots and slashes, and each pair of those.
func (x *inverter) addSegments(chunk string) {
	var segments []string
	start := 0
	for i := range len(chunk) {
		if chunk[i] == '/' || chunk[i] == '.' && !isDigit(chunk[i+1]) {
			segments, start = append(segments, chunk[start:i]), i+1
		}
	}
	if start == 0 {
		return
	}
	segments = append(segments, chunk[start:])
	for i, segment := range segments {
		if strings.ContainsAny(segment, "-_") {
			x.count(1, words(nil, segment)...)
		}
		if i > 0 && len(segments) > 2 {
			x.count(humpCount, words(words(nil, segments[i-1]), segment)...)
		}
	}
}

func (x *inverter) addGoSymbol(symbol *model.Symbol) {
	name, word, full := symbolName, symbolWord, fullName
	isSyscall := symbol.Package == "syscall"
	if isSyscall {
		name, word, full = lowest, lowest, symbolName
	}
	x.obscure = isSyscall
	defer func() { x.obscure = false }()
	if symbol.Event != model.SymbolAdded { // the symbol itself comes before what later happened to it
		name, full = word, full/2
		x.addText(string(symbol.Event), constant(word))
	}
	owner, member, isMember := strings.Cut(symbol.Name, ".")
	if isMember {
		x.addText(owner, constant(word))
		x.post(full/2, append(words(nil, symbol.Name), ".")...)
	} else {
		member = owner
	}
	x.addText(member, constant(name))
	for element := range strings.SplitSeq(symbol.Package, "/") {
		x.addText(element, constant(word))
	}
	if !isSyscall || !strings.Contains(symbol.Name, "_") { // NOTE_TRACK is a compound as it is
		packageName := path.Base(strings.TrimSuffix(symbol.Package, "/v2"))
		x.post(full, append(words(nil, packageName+"/"+symbol.Name), ".")...)
	}
	_, parameters, _ := strings.Cut(symbol.Signature, member+"(")
	x.addText(parameters, constant(lowest))
}
