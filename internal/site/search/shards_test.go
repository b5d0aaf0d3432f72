package search

import (
	"fmt"
	"slices"
	"testing"

	"relnotes/internal/core/model"
	"relnotes/internal/output/asset"
)

func textPacks(texts []string) []pack {
	writer := newTextWriter(asset.NewLedger(func(string, []byte) error { return nil }))
	project := &model.Project{ID: "p"}
	for _, text := range texts {
		writer.add(&document{project: project, shown: []string{text}}, facts{})
	}
	packs, _ := writer.finish()
	return packs
}

func TestANewNoteLeavesMostPacksAsTheyWere(t *testing.T) {
	texts := make([]string, 20_000)
	for i := range texts {
		texts[i] = fmt.Sprintf("Note %d says what changed, %0*d", i, 100+i%50, i)
	}
	before, after := textPacks(texts), textPacks(slices.Insert(texts, 100, "A new note"))
	changed := slices.DeleteFunc(after, func(own pack) bool { return slices.Contains(before, own) })
	if len(before) < 6 || len(changed) == 0 || len(changed) > 2 {
		t.Errorf("%d of %d packs changed", len(changed), len(before))
	}
}

func TestWhatIsASlip(t *testing.T) {
	for _, c := range []struct {
		word, meant string
		want        bool
	}{
		{"kubctl", "kubectl", true},
		{"kuberentes", "kubernetes", true},
		{"alllowed", "allowed", true},
		{"pyrumeter", "pyrometer", true},
		{"stall", "shall", false},
		{"parser", "parsed", false},
		{"bareness", "baseless", false},
	} {
		if isSlip(c.word, c.meant) != c.want {
			t.Errorf("%s for %s: want %t", c.word, c.meant, c.want)
		}
	}
}
