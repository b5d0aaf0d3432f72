package pages

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"relnotes/internal/markdown"
	"relnotes/internal/model"
)

// column is the notes of one release or release line.
type column struct {
	label, url string
	notes      []*model.Note
}

const (
	mostColumns = 60
	mostLabels  = 7
	plotHeight  = 120
)

// chart returns a history chart. Its bars are in per cent across and pixels
// down, so that it fits any width without scaling its text. Columns come
// newest first; each change counts once in a column.
func (p *Page) chart(columns []column, unit string) params {
	if len(columns) < 2 {
		return nil
	}
	caption := "Changes by kind in each " + unit
	if len(columns) > mostColumns {
		columns, caption = columns[:mostColumns], fmt.Sprintf("Changes by kind in the latest %d %ss", mostColumns, unit)
	}
	columns = slices.Clone(columns)
	slices.Reverse(columns)
	totals := make([]int, len(columns))
	var all []*model.Note
	for i := range columns {
		columns[i].notes = oncePerChange(columns[i].notes)
		totals[i], all = len(columns[i].notes), append(all, columns[i].notes...)
	}
	sorted := slices.Sorted(slices.Values(totals))
	tallest, scale := float64(max(1, sorted[len(sorted)-1])), 1.0
	if tallest > 50 && tallest > 10*float64(sorted[len(sorted)/2]) { // or one giant would flatten the rest
		scale, caption = 0.5, caption+" (square-root scale)"
	}

	width := 100 / float64(max(len(columns), 12))
	every := (max(len(columns), 12) + mostLabels - 1) / mostLabels
	var bars strings.Builder
	for i, c := range columns {
		writeBar(&bars, c, fmt.Sprintf(`x="%.2f%%" width="%.2f%%"`, float64(i)*width, width*0.84), math.Pow(float64(totals[i])/tallest, scale)*plotHeight)
		if (len(columns)-1-i)%every == every/2 && i >= every/3 {
			fmt.Fprintf(&bars, `<text x="%.2f%%" y="%d">%s</text>`, (float64(i)+0.42)*width, plotHeight+17, markdown.Escape(c.label))
		}
	}
	return params{"caption": caption, "bars": p.html(bars.String()), "kinds": kindChoices(all)}
}

func writeBar(h *strings.Builder, c column, across string, height float64) {
	counts := map[model.Kind]int{}
	for _, note := range c.notes {
		counts[note.Kind]++
	}
	var parts strings.Builder
	title := markdown.Escape(c.label) + ": " + count(len(c.notes), "change")
	top := plotHeight - height
	for _, kind := range model.Kinds {
		if counts[kind] > 0 {
			share := height * float64(counts[kind]) / float64(len(c.notes))
			fmt.Fprintf(&parts, `<rect data-kind="%s" %s y="%.1f" height="%.1f"/>`, kind, across, top, share)
			title += fmt.Sprintf(", %s %d", strings.ToLower(kind.Label()), counts[kind])
			top += share
		}
	}
	fmt.Fprintf(h, `<a href="%s" aria-label="%s"><title>%[2]s</title><rect class="column" %s height="%d"/>%s</a>`, href(c.url), title, across, plotHeight, parts.String())
}

// oncePerChange keeps the first note of each change.
func oncePerChange(notes []*model.Note) []*model.Note {
	seen := make(map[*model.Change]bool, len(notes))
	return slices.DeleteFunc(slices.Clone(notes), func(note *model.Note) bool {
		repeated := seen[note.Change]
		seen[note.Change] = true
		return repeated
	})
}

// history charts releases while they fit, and else release lines.
func (p *Page) history(byRelease, byLine []column) params {
	if len(byRelease) <= mostColumns || len(byLine) < 8 {
		return p.chart(byRelease, "release")
	}
	return p.chart(byLine, "release line")
}
