package affect

import (
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

// namesVersion reports whether a sentence is about one version of an API, and so not about a kind as a whole.
func (s *sentence) namesVersion() bool {
	return slices.ContainsFunc(s.words, func(w word) bool { return w.shape == apiVersion || isUnstable(w.lower) })
}

func (s *sentence) namesUnstable() bool {
	return slices.ContainsFunc(s.words, func(w word) bool { return isUnstable(w.lower) })
}

// readAPI reads an API version: of the kinds that its sentence names, or else the whole of it.
func (r *reading) readAPI(s *sentence, index int) {
	w := s.words[index]
	api := apiPattern.FindStringSubmatch(w.lower)[1]
	// A stable version beside an alpha or a beta is what those give way to.
	if w.successor && s.stance != Named || !isUnstable(api) && (w.successor || s.namesUnstable()) {
		return
	}
	var keys []string
	for _, kind := range s.kinds() {
		keys = append(keys, pair(api, kind))
	}
	if _, kind, named := strings.Cut(w.lower, api+"/"); named {
		keys = append(keys, pair(api, kindKey(kind)))
	}
	if len(keys) > 0 {
		keys = append(keys, pair(api, anyPart))
	} else {
		group, version, _ := strings.Cut(api, "/")
		keys = append(keys, api)
		if !strings.Contains(group, ".") && isUnstable(version) {
			keys = append(keys, pair(version, kindKey(group))) // kubeadm/v1beta2 is short for kubeadm.k8s.io/v1beta2
		}
	}
	for _, key := range keys {
		r.add(s, index, Mention{Key: key, Forms: API})
		if !isUnstable(api) && !s.retires(index) {
			r.mentions[len(r.mentions)-1].Stance = Named
		}
	}
}

var (
	// notKinds holds the capitalised words that stand beside API versions without being kinds.
	notKinds = setOf(`the all api apis kubernetes ga beta alpha a an and in use this these support remove removed
		deprecate deprecated promote promoted add added`)
	// links may stand between an API version and a kind of it.
	links = setOf("and or , the of in from under api version versions resources resource types type objects object")
)

// kinds returns the keys of the kinds that a sentence gives for its API versions. They are names that
// stand next to one or are called resources. Where there is one, any other capitalised name may be one too.
func (s *sentence) kinds() []string {
	var kinds []string
	certain := false
	for i, w := range s.words {
		isName := w.shape == upperCamel || w.shape == capitalised || w.shape == plainWord && w.quoted
		if !isName || notKinds[w.lower] || w.stance != Named || isUnstable(w.lower) {
			continue
		}
		kinds = append(kinds, kindKey(w.text))
		isCalledOne := kindNouns[s.at(i+1)] && s.at(i+1) != "api"
		onlyOpens := i == 0 && w.shape == capitalised && !w.quoted
		besideAPI := s.meetsAPI(i, -1) || s.meetsAPI(i, +1)
		certain = certain || isCalledOne || besideAPI && !onlyOpens
	}
	if !certain || s.at(0) == "all" {
		return nil
	}
	return kinds
}

func (s *sentence) meetsAPI(index, step int) bool {
	i := index + step
	for links[s.at(i)] {
		i += step
	}
	return s.at(i) != "" && s.words[i].shape == apiVersion
}

// readBareVersion reads the v1beta2 of "kubeadm: remove the v1beta2 API". Any name in
// its sentence, and the word that opens the note, may be its group or its kind.
func (r *reading) readBareVersion(s *sentence, index int) {
	const reach = 2
	if s.stance == Named || s.words[index].successor {
		return
	}
	version := unstable.FindString(s.at(index))
	owners := []string{r.sentences[0].at(0), strings.TrimSuffix(s.at(index), version)}
	for i, w := range s.words {
		if w.shape != plainWord || w.quoted || i >= index-reach && i <= index+reach {
			owners = append(owners, w.text)
		}
	}
	// "Promote node.k8s.io to v1. v1beta1 is deprecated" names the group only in the sentence before.
	if at := slices.Index(r.sentences, s); at > 0 && index == 0 {
		for _, w := range r.sentences[at-1].words {
			if w.shape == qualified || w.shape == upperCamel {
				owners = append(owners, w.text)
			}
		}
	}
	for _, owner := range owners {
		label, _, _ := strings.Cut(owner, ".")
		lower := strings.ToLower(label)
		if shapeOf(label) < dotted && !notKinds[lower] && !fillers[lower] && !isUnstable(lower) {
			r.add(s, index, Mention{Key: pair(version, kindKey(label)), Forms: API})
		}
	}
}

// OfEvent returns the mentions by which a row of a lifecycle table meets the reader's files.
func OfEvent(event *model.Event) []Mention {
	if event.Gate {
		return []Mention{{Key: flat(event.Name), Forms: Gate | Word}}
	}
	api, kind := strings.ToLower(event.Name), kindKey(event.Kind)
	keys := []string{pair(api, kind), pair(api, anyPart)}
	switch {
	case kind == "":
		keys = []string{api}
	case strings.HasSuffix(event.Kind, "List"):
		keys = []string{pair(api, flat(event.Kind))} // the kind itself has a row of its own
	case event.Replacement == "":
		keys = append(keys, pair(anyPart, kind)) // the kind is gone in every version
	}
	mentions := make([]Mention, len(keys))
	for i, key := range keys {
		mentions[i] = Mention{Key: key, Forms: API}
	}
	return mentions
}
