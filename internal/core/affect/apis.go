package affect

import (
	"slices"
	"strings"

	"relnotes/internal/core/meaning"
	"relnotes/internal/core/model"
	"relnotes/internal/core/spelling"
)

// namesVersion reports whether a sentence is about one version of an API, and so not about a kind as a whole.
func namesVersion(s *meaning.Sentence) bool {
	return slices.ContainsFunc(s.Words, func(w meaning.Word) bool {
		return w.Shape == spelling.APIVersion || spelling.IsUnstable(w.Lower)
	})
}

func namesUnstable(s *meaning.Sentence) bool {
	return slices.ContainsFunc(s.Words, func(w meaning.Word) bool { return spelling.IsUnstable(w.Lower) })
}

// readAPI reads an API version: of the kinds that its sentence names, or else the whole of it.
func (r *reading) readAPI(s *meaning.Sentence, index int) {
	w := s.Words[index]
	api := spelling.APIPattern.FindStringSubmatch(w.Lower)[1]
	// A stable version beside an alpha or a beta is what those give way to.
	if w.Successor && s.Deed != Named || !spelling.IsUnstable(api) && (w.Successor || namesUnstable(s)) {
		return
	}
	var keys []string
	for _, kind := range kinds(s) {
		keys = append(keys, pair(api, kind))
	}
	if _, kind, named := strings.Cut(w.Lower, api+"/"); named {
		keys = append(keys, pair(api, kindKey(kind)))
	}
	if len(keys) > 0 {
		keys = append(keys, pair(api, anyPart))
	} else {
		group, version, _ := strings.Cut(api, "/")
		keys = append(keys, api)
		if !strings.Contains(group, ".") && spelling.IsUnstable(version) {
			keys = append(keys, pair(version, kindKey(group))) // kubeadm/v1beta2 is short for kubeadm.k8s.io/v1beta2
		}
	}
	for _, key := range keys {
		r.add(s, index, Mention{Key: key, Forms: API})
		if !spelling.IsUnstable(api) && !s.Retires(index) {
			r.mentions[len(r.mentions)-1].Stance = Named
		}
	}
}

var (
	// notKinds holds the capitalised words that stand beside API versions without being kinds.
	notKinds = spelling.SetOf(`the all api apis kubernetes ga beta alpha a an and in use this these support remove removed
		deprecate deprecated promote promoted add added`)
	// links may stand between an API version and a kind of it.
	links = spelling.SetOf("and or , the of in from under api version versions resources resource types type objects object")
)

// kinds returns the keys of the kinds that a sentence gives for its API versions. They are names that
// stand next to one or are called resources. Where there is one, any other capitalised name may be one too.
func kinds(s *meaning.Sentence) []string {
	var kinds []string
	certain := false
	for i, w := range s.Words {
		isName := w.Shape == spelling.UpperCamel || w.Shape == spelling.Capitalised || w.Shape == spelling.PlainWord &&
			w.Quoted
		if !isName || notKinds[w.Lower] || w.Deed != Named || spelling.IsUnstable(w.Lower) {
			continue
		}
		kinds = append(kinds, kindKey(w.Text))
		isCalledOne := meaning.KindNouns[s.At(i+1)] && s.At(i+1) != "api"
		onlyOpens := i == 0 && w.Shape == spelling.Capitalised && !w.Quoted
		besideAPI := meetsAPI(s, i, -1) || meetsAPI(s, i, +1)
		certain = certain || isCalledOne || besideAPI && !onlyOpens
	}
	if !certain || s.At(0) == "all" {
		return nil
	}
	return kinds
}

func meetsAPI(s *meaning.Sentence, index, step int) bool {
	i := index + step
	for links[s.At(i)] {
		i += step
	}
	return s.At(i) != "" && s.Words[i].Shape == spelling.APIVersion
}

// readBareVersion reads the v1beta2 of "kubeadm: remove the v1beta2 API". Any name in
// its sentence, and the word that opens the note, may be its group or its kind.
func (r *reading) readBareVersion(s *meaning.Sentence, index int) {
	const reach = 2
	if s.Deed == Named || s.Words[index].Successor {
		return
	}
	version := spelling.UnstableVersion(s.At(index))
	owners := []string{r.sentences[0].At(0), strings.TrimSuffix(s.At(index), version)}
	for i, w := range s.Words {
		if w.Shape != spelling.PlainWord || w.Quoted || i >= index-reach && i <= index+reach {
			owners = append(owners, w.Text)
		}
	}
	// "Promote node.k8s.io to v1. v1beta1 is deprecated" names the group only in the sentence before.
	if at := slices.Index(r.sentences, s); at > 0 && index == 0 {
		for _, w := range r.sentences[at-1].Words {
			if w.Shape == spelling.Qualified || w.Shape == spelling.UpperCamel {
				owners = append(owners, w.Text)
			}
		}
	}
	for _, owner := range owners {
		label, _, _ := strings.Cut(owner, ".")
		lower := strings.ToLower(label)
		if spelling.ShapeOf(label) < spelling.Dotted && !notKinds[lower] && !meaning.Fillers[lower] &&
			!spelling.IsUnstable(lower) {
			r.add(s, index, Mention{Key: pair(version, kindKey(label)), Forms: API})
		}
	}
}

// OfEvent returns the mentions by which a row of a lifecycle table meets the reader's files.
func OfEvent(event *model.Event) []Mention {
	if event.Gate {
		return []Mention{{Key: spelling.Flat(event.Name), Forms: Gate | Word}}
	}
	api, kind := strings.ToLower(event.Name), kindKey(event.Kind)
	keys := []string{pair(api, kind), pair(api, anyPart)}
	switch {
	case kind == "":
		keys = []string{api}
	case strings.HasSuffix(event.Kind, "List"):
		keys = []string{pair(api, spelling.Flat(event.Kind))} // the kind itself has a row of its own
	case event.Replacement == "":
		keys = append(keys, pair(anyPart, kind)) // the kind is gone in every version
	}
	mentions := make([]Mention, len(keys))
	for i, key := range keys {
		mentions[i] = Mention{Key: key, Forms: API}
	}
	return mentions
}
