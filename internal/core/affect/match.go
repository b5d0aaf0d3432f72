package affect

import (
	"cmp"
	"fmt"
	"slices"

	"relnotes/internal/core/meaning"
)

// Stance is what a note does to a name, as far as that concerns those who use it.
type Stance = meaning.Deed

// The stances.
const (
	Named      = meaning.Mentioned
	Deprecated = meaning.Deprecated
	Removed    = meaning.Removed
)

// Mention is one name in a note or a table.
type Mention struct {
	Key    string
	Forms  Form
	Stance Stance
	// Programs lists the programs that the note is about. Any flag that is given to one of them matches.
	Programs []string
	// Due is the version for which a removal is announced, if one is.
	Due string
}

// Inventory is all that a reader's files use.
type Inventory struct {
	Objects []Object
	// Gates and ForeignFlags are for saying what could not be checked.
	Gates, ForeignFlags []Use
	// Empty names the files in which no name was found.
	Empty []string

	byKey map[string][]Use
}

// Take reads a reader's files. The programs are those of the project's Vocabulary.
func Take(files []File, programs []string) *Inventory {
	inventory := &Inventory{byKey: map[string][]Use{}}
	for _, file := range files {
		uses, objects := scan(file, programs)
		inventory.Objects = append(inventory.Objects, objects...)
		if !slices.ContainsFunc(uses, func(use Use) bool { return use.Form != FieldValue }) {
			inventory.Empty = append(inventory.Empty, file.Name)
		}
		for _, use := range uses {
			inventory.byKey[use.Key] = append(inventory.byKey[use.Key], use)
			switch {
			case use.Form == Gate:
				inventory.Gates = append(inventory.Gates, use)
			case use.Form == ForeignFlag && len(programs) > 0:
				inventory.ForeignFlags = append(inventory.ForeignFlags, use)
			}
		}
	}
	return inventory
}

// Place is a line of one of the reader's files.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// Match is what a note or a table's row names in the reader's files.
type Match struct {
	Names  []string // as the reader wrote them
	At     []Place
	Stance Stance // the most pressing among the mentions
	Due    string // the first version that one of them gives
}

// Match returns what some mentions name in the files, or nil if they name nothing there.
func (inventory *Inventory) Match(mentions []Mention) *Match {
	var match Match
	for _, mention := range mentions {
		for _, use := range inventory.byKey[mention.Key] {
			if mention.covers(use) {
				match.Names = append(match.Names, use.Written)
				match.At = append(match.At, Place{use.File, use.Line})
				match.Stance, match.Due = max(match.Stance, mention.Stance), cmp.Or(match.Due, mention.Due)
			}
		}
	}
	if len(match.At) == 0 {
		return nil
	}
	slices.Sort(match.Names)
	slices.SortFunc(match.At, func(a, b Place) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	match.Names, match.At = slices.Compact(match.Names), slices.Compact(match.At)
	return &match
}

func (m Mention) covers(use Use) bool {
	isAboutIt := func(program string) bool { return slices.Contains(m.Programs, program) }
	return m.Forms&use.Form != 0 || slices.ContainsFunc(use.Programs, isAboutIt)
}

// Unresolved returns the objects whose removal no table can tell of: those that lack an API
// version, each with its place, and the alpha and beta APIs that are not among known keys.
func (inventory *Inventory) Unresolved(known map[string]bool) (partial, unknown []string) {
	for _, object := range inventory.Objects {
		keys := apiKeys(object)
		switch {
		case object.APIVersion == "":
			partial = append(partial, fmt.Sprintf("%s (%s:%d)", object.Kind, object.File, object.Line))
		case object.Unstable() && !slices.ContainsFunc(keys, func(key string) bool { return known[key] }):
			unknown = append(unknown, object.String())
		}
	}
	return partial, unknown
}
