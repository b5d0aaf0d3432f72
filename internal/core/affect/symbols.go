package affect

import (
	"slices"
	"strings"

	"relnotes/internal/core/meaning"
	"relnotes/internal/core/spelling"
)

// readSymbols reads the names in a sentence that source code may have. Any note may name a function in passing,
// so only those count that it retires or, if it breaks something, those that its main clause is about.
func (r *reading) readSymbols(s *meaning.Sentence) {
	var owners []string
	for i, w := range s.Words {
		if w.Code != "" && s.IsOwner(i) {
			owners = append(owners, w.Code[strings.LastIndexByte(w.Code, '.')+1:])
		}
	}
	for i, w := range s.Words {
		if symbolIn(w) == "" {
			continue
		}
		isRetired := s.DeedTo(i) >= Deprecated
		if !isRetired && (!r.breaks || !s.IsAbout(i)) {
			continue
		}
		for _, key := range r.symbolKeys(s, w, owners) {
			mention := Mention{Key: key, Forms: Identifier}
			if isRetired && !s.IsOneSignature(i) {
				mention.Stance, mention.Due = s.DeedTo(i), s.Due
			}
			r.mentions = append(r.mentions, mention)
		}
	}
}

// symbolIn returns a word as source code would have it, or nothing if it is English.
func symbolIn(w meaning.Word) string {
	switch {
	case w.Shape == spelling.Qualified, w.Shape == spelling.APIVersion:
		return ""
	case w.Code != "":
		return strings.Trim(strings.ReplaceAll(w.Code, "/", "."), ".")
	case w.IsName() && (w.Shape != spelling.UpperCamel || w.Quoted):
		return w.Text
	}
	return ""
}

// symbolKeys returns the keys under which code has a name: with each of its owners, and alone if that is telling.
func (r *reading) symbolKeys(s *meaning.Sentence, w meaning.Word, owners []string) []string {
	symbol := symbolIn(w)
	if strings.HasPrefix(symbol, "--") {
		if commonNames[spelling.Flat(symbol)] {
			return nil
		}
		return []string{symbol}
	}
	parts := strings.Split(symbol, ".")
	name := parts[len(parts)-1]
	if name == "" || identifier.FindString(name) != name || spelling.Flat(name) == r.name {
		return nil
	}
	if len(parts) > 1 {
		owners = parts[len(parts)-2 : len(parts)-1]
	} else if r.name != "" {
		owners = append(slices.Clip(owners), r.name)
	}
	var keys []string
	for _, owner := range owners {
		keys = append(keys, memberKey(owner, name))
		if usual := usualVariables[spelling.Flat(owner)]; usual != "" {
			keys = append(keys, memberKey(usual, name))
		}
	}
	if r.isTelling(name) && !r.isMoved(name, w) && (len(parts) > 1 || !s.Has(importWords)) {
		keys = append(keys, name)
	}
	return keys
}

// isTelling reports whether a name is unlikely to be anything else's, under whatever variable it is found.
func (r *reading) isTelling(name string) bool {
	const shortestWord = 5
	if commonMembers[strings.ToLower(name)] || commonNames[spelling.Flat(name)] || strings.HasPrefix(name, "__") {
		return false
	}
	return compound.MatchString(name) || len(name) >= shortestWord && !r.servesManifests
}

// isMoved reports whether the note gives the same name under another owner as the successor.
func (r *reading) isMoved(name string, retired meaning.Word) bool {
	return slices.ContainsFunc(r.sentences, func(s *meaning.Sentence) bool {
		return slices.ContainsFunc(s.Words, func(w meaning.Word) bool {
			return w.Successor && w.Text != retired.Text && strings.HasSuffix("."+symbolIn(w), "."+name)
		})
	})
}

// importWords show that a sentence is about where a name is imported from, so that the name itself lives on.
var importWords = spelling.SetOf("import imports importing imported re-export re-exports")

// usualVariables gives the other name that code often has for an owner.
var usualVariables = map[string]string{
	"req": "request", "request": "req", "res": "response", "response": "res", "app": "application",
	"application": "app", "ctx": "context", "context": "ctx", "config": "cfg", "connection": "conn",
}

// commonMembers holds, in lower case, what the code of any program has. They match only beside their owner.
var commonMembers = spelling.SetOf(`
	abort about accept action active adapter after agent alias allow append apply argument arguments array assert async
	attribute attributes author await before begin block boolean buffer build builder bytes callback cancel catch
	chain change channel charset check child children chunk clear clone close code collect color column commit compile
	configure connect connection const contains content contents convert cookie cookies count current cursor decode
	define description destroy detail directory dispatch display element empty encode encoding engine entries entry
	equals errors escape event events exception exclude execute exists export extend extension extensions extra
	factory fetch field fields files filter filters first flags flatten float flush function generate global handle
	handler handlers header headers hidden hostname ident ignore import include index indent insert instance integer
	invoke iterator layout length lines links loader loads dumps locale location logger logging lookup loop
	manager match matches merge message messages method methods middleware model module modules multiple mount next
	number object offset option options order owner param params parameter parent parse parser pattern payload
	plugin plugins print process program properties property provider proxy query queue raise random range reader
	redirect reduce register reload remove rename render replace report request require required reset resolve
	response result results retry return reverse route router routes runtime save scope search select send session
	settings setup shift short shutdown signal size sleep slice socket split stack start state static stream strict
	string strip style subject super table task text thread throw timer title transform trace types undefined unique
	usage utils validate verify warning window worker wrapper write writer
	tostring tojson valueof foreach indexof hashcode isempty getname setname getvalue setvalue getmessage startswith
	endswith to_string to_s to_a to_h as_ref as_str into_iter from_str unwrap_or values_at is_empty starts_with
	ends_with content_type status_code typeerror valueerror keyerror runtimeerror
	rangeerror attributeerror argumenterror oserror deprecationwarning contenttype statuscode
	getattr hasattr setattr isinstance issubclass datetime timedelta environ partial python script stdin stdout stderr
	promise settimeout setinterval stringify getiterator getconfig gettype getdata getpath getcontent
	importerror indexerror lookuperror notimplementederror standarderror syntaxerror userwarning futurewarning
	ioexception runtimeexception logicexception invalidargumentexception illegalargumentexception
	illegalstateexception nullpointerexception`)
