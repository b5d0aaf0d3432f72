package pages

import (
	"net/url"
	"strconv"
	"strings"

	"relnotes/internal/core/model"
)

// Badges is what the line under a note opens with, as note-badges.html gets it.
type Badges struct {
	ActionRequired bool `json:"action_required,omitempty"`
	// MayBreak is set when only its wording suggests that action is required.
	MayBreak bool `json:"may_break,omitempty"`
	// Kind is empty where it is not worth saying.
	Kind         model.Kind `json:"kind,omitempty"`
	KindInferred bool       `json:"kind_inferred,omitempty"`
}

// Partial implements Repeated.
func (Badges) Partial() Partial { return Partial{"note-badges.html", "rendered"} }

// Byline is who made a change and where it belongs, as note-byline.html gets it.
type Byline struct {
	Authors []Link `json:"authors,omitempty"`
	// SIGs or else Groups links to the note's groups, and InheritedSIGs to those that only a pre-release names.
	SIGs          []SharedLink `json:"sigs,omitempty"`
	InheritedSIGs []SharedLink `json:"inherited_sigs,omitempty"`
	Groups        []SharedLink `json:"groups,omitempty"`
	// Labels links to a search for each.
	Labels []SharedLink `json:"labels,omitempty"`
}

func badgesOf(note *model.Note) Badges {
	badges := Badges{ActionRequired: note.ActionRequired, MayBreak: note.MayBreak && !note.ActionRequired}
	if note.Kind != model.Other {
		badges.Kind, badges.KindInferred = note.Kind, note.KindInferred
	}
	return badges
}

// bylineOf returns nil for a note that has none.
func (b *builder) bylineOf(note *model.Note) *Fragment {
	labels := shownLabels(note)
	var key []string
	for _, author := range note.Authors {
		key = append(key, "@", author.Label, author.URL)
	}
	for _, group := range note.Groups {
		key = append(key, strconv.FormatBool(group.Inherited), group.Slug, group.Name)
	}
	key = append(key, labels...)
	if len(key) == 0 {
		return nil
	}
	return b.bylines.share(strings.Join(key, "\n"), bylinePartials, func() any { return b.byline(note, labels) })
}

func (b *builder) byline(note *model.Note, labels []string) *Byline {
	byline := &Byline{}
	for _, author := range note.Authors {
		byline.Authors = append(byline.Authors, Link{author.Label, author.URL})
	}
	for _, group := range note.Groups {
		link := SharedLink(*linkTo(group.Name, b.groupURLs[group.Slug]))
		switch {
		case b.project.Style.Traits().Grouping != model.BySIG:
			byline.Groups = append(byline.Groups, link)
		case group.Inherited:
			byline.InheritedSIGs = append(byline.InheritedSIGs, link)
		default:
			byline.SIGs = append(byline.SIGs, link)
		}
	}
	for _, label := range labels {
		byline.Labels = append(byline.Labels, SharedLink{label, "search/?q=" + url.QueryEscape("label:"+label)})
	}
	return byline
}

// shownLabels leaves out the labels that the note's kind or its links say already.
func shownLabels(note *model.Note) []string {
	var labels []string
	for _, label := range note.Labels {
		if label != model.KindLabel+string(note.Kind) && !strings.HasPrefix(label, model.DocumentationLabel) {
			labels = append(labels, label)
		}
	}
	return labels
}
