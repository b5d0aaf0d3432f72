package pages

import (
	"fmt"
	"math"
	"slices"
	"strings"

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

// chart returns the geometry of a history chart, in per cent across and pixels
// down, so that it fits any width without scaling its text. Columns come
// newest first; each change counts once in a column.
func chart(columns []column, unit string) params {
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
	bars := make([]params, len(columns))
	for i, c := range columns {
		bars[i] = bar(c, math.Pow(float64(totals[i])/tallest, scale)*plotHeight)
		bars[i]["x"], bars[i]["width"] = percent(float64(i)*width), percent(width*0.84)
		if (len(columns)-1-i)%every == every/2 && i >= every/3 {
			bars[i]["label"], bars[i]["middle"] = c.label, percent((float64(i)+0.42)*width)
		}
	}
	return params{"caption": caption, "bars": bars, "kinds": kindChoices(all)}
}

func bar(c column, height float64) params {
	counts := map[model.Kind]int{}
	for _, note := range c.notes {
		counts[note.Kind]++
	}
	parts, told := []params{}, []string{}
	top := plotHeight - height
	for _, kind := range model.Kinds {
		if counts[kind] > 0 {
			share := height * float64(counts[kind]) / float64(len(c.notes))
			parts = append(parts, params{"kind": kind, "y": fmt.Sprintf("%.1f", top), "height": fmt.Sprintf("%.1f", share)})
			told = append(told, fmt.Sprintf("%s %d", strings.ToLower(kind.Label()), counts[kind]))
			top += share
		}
	}
	title := c.label + ": " + count(len(c.notes), "change")
	if len(told) > 0 {
		title += " (" + strings.Join(told, ", ") + ")"
	}
	return params{"url": c.url[1:], "title": title, "parts": parts}
}

func percent(value float64) string { return fmt.Sprintf("%.2f%%", value) }

// oncePerChange keeps the first note of each change.
func oncePerChange(notes []*model.Note) []*model.Note {
	seen := make(map[*model.Change]bool, len(notes))
	return slices.DeleteFunc(slices.Clone(notes), func(note *model.Note) bool {
		repeated := seen[note.Change]
		seen[note.Change] = true
		return repeated
	})
}
