package search

import (
	"path"
	"strings"
	"unicode/utf8"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
)

// A term is one of these, in lower case:
//
//	word          as written, not stemmed: the browser finds inflections next to it
//	compound      the words of "cert-dir" or "http.Server", run together
//	compound.     a Go symbol's qualified name; the dot keeps a lone word from completing to it
//	--flag        a compound that was written as a flag
//	#101093:pr    a ref, number first, so that a bare number finds it
//	:kind:bug     a filter

const (
	k1, b         = 1.2, 0.75 // BM25's
	typicalLength = 20
	humpCount     = 0.5 // a camelCase part counts for less than a word

	// Every weight of a sentence is above every weight of a Go symbol's words,
	// so that symbols never bury prose; syscall's constants come last of all.
	sentenceFloor = 0.26
	symbolName    = 0.2
	symbolWord    = 0.12
	fullName      = 1.85
)

// addDocument posts all of a document's terms.
func (x *inverter) addDocument(d *document, f *facts) {
	switch {
	case d.dependency != nil: // the version that a row moves to matters more than the one it leaves
		x.addText(d.dependency.Module+" "+d.dependency.To, constant(0.6))
		x.addText(d.dependency.From, constant(sentenceFloor))
	case len(d.notes) > 0 && d.notes[0].Symbol != nil:
		x.addSymbol(d.notes[0])
	default:
		for _, text := range d.texts {
			x.addText(text, sentenceWeight)
		}
		for _, ref := range f.refs {
			prefix, number, _ := strings.Cut(ref, "-")
			x.post(1, "#", number, ":", prefix)
		}
	}
	x.post(0, ":project:", d.project.ID)
	for _, filter := range []struct {
		prefix string
		values []string
	}{{":kind:", f.kinds}, {":is:", f.marks}, {":by:", f.authors}} {
		for _, value := range filter.values {
			x.post(0, filter.prefix, value)
		}
	}
	for _, group := range f.groups {
		x.post(0, ":group:", route.GroupNoun(d.project), ":", group)
	}
	for _, p := range d.places {
		if p.release != nil {
			x.post(0, ":version:", d.project.ID, "/", p.release.Version.String())
		}
	}
	x.document++
}

// weighing gives a term's weight from how often it stands in a text of so many words.
type weighing func(count float64, length int) float64

func sentenceWeight(count float64, length int) float64 {
	return max(sentenceFloor, count*(k1+1)/(count+k1*(1-b+b*float64(length)/typicalLength)))
}

func constant(weight float64) weighing {
	return func(count float64, _ int) float64 { return weight * min(1, count+0.3) }
}

func (x *inverter) addText(text string, weigh weighing) {
	text = fold(text)
	length := 0
	var buffer, partsBuffer [16]string
	for start, chunk := range chunks(text) {
		before := text[:start]
		if isPlainWord(chunk) && !strings.HasSuffix(before, "--") { // as most chunks are
			x.countWord(1, chunk)
			length++
			continue
		}
		own := words(buffer[:0], chunk)
		length += len(own)
		for _, word := range own {
			x.countWord(1, word)
			for _, part := range humps(partsBuffer[:0], word) {
				x.countWord(humpCount, part)
			}
		}
		first, _ := utf8.DecodeRuneInString(chunk)
		switch {
		case isUnspaced(first):
			for _, r := range chunk {
				x.count(humpCount, string(r))
			}
		case strings.HasSuffix(before, "//"): // the path of a URL is not a name
		case strings.HasSuffix(before, "--"):
			name, _, _ := strings.Cut(chunk, "/")
			x.count(1, words([]string{"--"}, name)...)
			fallthrough
		case len(own) > 1:
			x.count(1, own...)
			x.addSegments(chunk)
		}
	}
	x.postCounted(weigh, length)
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

func (x *inverter) addSymbol(note *model.Note) {
	symbol := note.Symbol
	name, word, full := symbolName, symbolWord, fullName
	isSyscall := symbol.Package == "syscall"
	if isSyscall {
		name, word, full = lowest*step, lowest, symbolName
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
		x.post(full, append(words(nil, path.Base(strings.TrimSuffix(symbol.Package, "/v2"))+"/"+symbol.Name), ".")...)
	}
	if _, parameters, isFunc := strings.Cut(symbol.Signature, member+"("); isFunc {
		x.addText(parameters, constant(lowest))
	}
	for _, proposal := range note.Links[1:] {
		x.post(word, path.Base(proposal.URL))
	}
}
