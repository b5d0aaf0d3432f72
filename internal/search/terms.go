package search

import (
	"math"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"relnotes/internal/model"
	"relnotes/internal/route"
)

// A term is one of these, in lower case:
//
//	word          as written, not stemmed: the browser finds inflections next to it
//	compound      the words of "cert-dir" or "http.Server", run together
//	--flag        a compound that was written as a flag
//	#101093:pr    a ref, number first, so that a bare number finds it
//	:kind:bug     a filter
type term struct {
	text   string
	level  uint8
	isWord bool
}

// A posting's weight is BM25's term-frequency factor, on a scale of 16 steps
// from lowest upward. The browser has the same two constants.
const (
	lowest = 0.08
	step   = 1.233
	levels = 16
)

func level(weight float64) uint8 {
	return uint8(min(levels-1, max(0, math.Round(math.Log(weight/lowest)/math.Log(step)))))
}

const (
	k1, b         = 1.2, 0.75
	typicalLength = 20
	humpCount     = 0.5 // a camelCase part counts for less than a word
	longestTerm   = 80

	// Every weight of a sentence is above every weight of a Go symbol's words,
	// so that symbols never bury prose; syscall's constants come last of all.
	sentenceFloor = 0.26
	symbolName    = 0.2
	symbolWord    = 0.12
	fullName      = 1.85
)

// bag gathers the terms of one text.
type bag struct {
	counts  map[string]float64
	isWord  map[string]bool
	length  int
	scratch []string
}

func newBag() *bag { return &bag{counts: map[string]float64{}, isWord: map[string]bool{}} }

func (g *bag) add(text string, count float64, isWord bool) {
	if len(text) <= longestTerm {
		text = strings.ToLower(text)
		if g.counts[text] += count; isWord {
			g.isWord[text] = true
		}
	}
}

func (g *bag) addText(text string) {
	text = fold(text)
	for start, chunk := range chunks(text) {
		g.scratch = words(g.scratch[:0], chunk)
		count := len(g.scratch)
		g.length += count
		for _, word := range g.scratch[:count] {
			g.scratch = humps(g.scratch, word)
		}
		for i, word := range g.scratch {
			if i < count {
				g.add(word, 1, true)
			} else {
				g.add(word, humpCount, true)
			}
		}
		first, _ := utf8.DecodeRuneInString(chunk)
		switch before := text[:start]; {
		case isUnspaced(first):
			for _, r := range chunk {
				g.add(string(r), humpCount, false)
			}
		case strings.HasSuffix(before, "//"): // the path of a URL is not a name
		case strings.HasSuffix(before, "--"):
			name, _, _ := strings.Cut(chunk, "/")
			g.add("--"+joined(name), 1, false)
			fallthrough
		case count > 1:
			g.addCompounds(chunk)
		}
	}
}

func joined(chunk string) string { return strings.Join(words(nil, chunk), "") }

// addCompounds adds the chunk, each stretch between its dots and slashes, and each pair of those.
func (g *bag) addCompounds(chunk string) {
	segments := strings.FieldsFunc(chunk, func(r rune) bool { return r == '/' || r == '.' })
	if slices.ContainsFunc(segments[1:], func(s string) bool { return isDigit(s[0]) }) {
		segments = strings.Split(chunk, "/") // keep versions whole
	}
	for i, segment := range segments {
		if strings.ContainsAny(segment, "-_") {
			g.add(joined(segment), 1, false)
		}
		if i > 0 && len(segments) > 2 {
			g.add(joined(segments[i-1])+joined(segment), humpCount, false)
		}
	}
	if len(segments) > 1 {
		g.add(joined(chunk), 1, false)
	}
}

// termSet keeps each term's highest weight.
type termSet map[string]term

func (s termSet) add(text string, weight float64, isWord bool) {
	known := s[text]
	s[text] = term{text, max(known.level, level(weight)), known.isWord || isWord}
}

func (s termSet) addAll(text string, weight func(count float64, length int) float64) {
	g := newBag()
	g.addText(text)
	for text, count := range g.counts {
		s.add(text, weight(count, g.length), g.isWord[text])
	}
}

func sentenceWeight(count float64, length int) float64 {
	return max(sentenceFloor, count*(k1+1)/(count+k1*(1-b+b*float64(length)/typicalLength)))
}

func constant(weight float64) func(float64, int) float64 {
	return func(count float64, _ int) float64 { return weight * min(1, count+0.3) }
}

func (d *document) terms(f facts) []term {
	s := termSet{}
	switch {
	case d.dependency != nil: // the version that a row moves to matters more than the one it leaves
		s.addAll(d.dependency.Module+" "+d.dependency.To, constant(0.6))
		s.addAll(d.dependency.From, constant(sentenceFloor))
	case len(d.notes) > 0 && d.notes[0].Symbol != nil:
		s.addSymbol(d.notes[0])
	default:
		for _, text := range d.texts {
			s.addAll(text, sentenceWeight)
		}
		for _, ref := range f.refs {
			prefix, number, _ := strings.Cut(ref, "-")
			s.add("#"+number+":"+prefix, 1, false)
		}
	}
	terms := make([]term, 0, len(s)+len(d.places)+8)
	for _, t := range s {
		terms = append(terms, t)
	}
	filter := func(name string, values ...string) {
		for _, value := range values {
			terms = append(terms, term{text: ":" + name + ":" + strings.ToLower(value)})
		}
	}
	filter("project", d.project.ID)
	filter("kind", f.kinds...)
	filter("is", f.marks...)
	filter("by", f.authors...)
	filter("group:"+route.GroupNoun(d.project), f.groups...)
	for _, p := range d.places {
		if p.release != nil {
			filter("version", d.project.ID+"/"+p.release.Version.String())
		}
	}
	return terms
}

func (s termSet) addSymbol(note *model.Note) {
	symbol := note.Symbol
	name, word, full := symbolName, symbolWord, fullName
	if symbol.Package == "syscall" {
		name, word, full = lowest*step, lowest, symbolName
	}
	if symbol.Event != model.SymbolAdded { // the symbol itself comes before what later happened to it
		name, full = word, full/2
		s.addAll(string(symbol.Event), constant(word))
	}
	owner, member, isMember := strings.Cut(symbol.Name, ".")
	if isMember {
		s.addAll(owner, constant(word))
		s.add(strings.ToLower(joined(symbol.Name)), full/2, false)
	} else {
		member = owner
	}
	s.addAll(member, constant(name))
	s.addAll(strings.ReplaceAll(symbol.Package, "/", " "), constant(word))
	short := strings.TrimSuffix(symbol.Package, "/v2")
	if symbol.Package != "syscall" || !strings.Contains(symbol.Name, "_") { // NOTE_TRACK is a compound as it is
		s.add(strings.ToLower(joined(path.Base(short)+"."+symbol.Name)), full, false)
	}
	if _, parameters, isFunc := strings.Cut(symbol.Signature, member+"("); isFunc {
		s.addAll(parameters, constant(lowest))
	}
	for _, link := range note.Links[1:] { // its proposals
		s.add(path.Base(link.URL), word, false)
	}
	if symbol.Package == "syscall" { // no typo is corrected to one of these
		for text, t := range s {
			s[text] = term{text, t.level, false}
		}
	}
}
