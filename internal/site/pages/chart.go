package pages

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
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
	bars := make([]bar, len(columns))
	totals := make([]int, len(columns))
	var all tally
	for i, c := range columns {
		changes := oncePerChange(c.notes)
		bars[i], totals[i] = bar{c, len(changes), tallyOf(changes)}, len(changes)
		for kind, notes := range bars[i].kinds {
			all[kind] += notes
		}
	}
	slices.Reverse(bars)
	slices.Sort(totals)
	tallest, scale := float64(max(1, totals[len(totals)-1])), 1.0
	if tallest > 50 && tallest > 10*float64(totals[len(totals)/2]) { // or one giant would flatten the rest
		scale, caption = 0.5, caption+" (square-root scale)"
	}
	return params{"caption": caption, "kinds": all.choices(), "bars": p.html(func(h html) { writeBars(h, bars, tallest, scale) })}
}

// bar is a column with its changes counted.
type bar struct {
	column
	changes int
	kinds   tally
}

func writeBars(h html, bars []bar, tallest, scale float64) {
	width := 100 / float64(max(len(bars), 12))
	every := (max(len(bars), 12) + mostLabels - 1) / mostLabels
	for i, b := range bars {
		b.write(h, fmt.Sprintf(`x="%.2f%%" width="%.2f%%"`, float64(i)*width, width*0.84), math.Pow(float64(b.changes)/tallest, scale)*plotHeight)
		if (len(bars)-1-i)%every == every/2 && i >= every/3 {
			fmt.Fprintf(h.Buffer, `<text x="%.2f%%" y="%d">%s</text>`, (float64(i)+0.42)*width, plotHeight+17, markdown.Escape(b.label))
		}
	}
}

func (b *bar) write(h html, across string, height float64) {
	title := markdown.Escape(b.label) + ": " + count(b.changes, "change")
	for kind, changes := range b.kinds.all {
		title += ", " + strings.ToLower(kind.Label()) + " " + strconv.Itoa(changes)
	}
	h.raw(`<a href="`)
	h.href(b.url)
	h.raw(`" aria-label="`, title, `"><title>`, title, `</title><rect class="column" `, across, ` height="`, strconv.Itoa(plotHeight), `"/>`)
	top := plotHeight - height
	for kind, changes := range b.kinds.all {
		share := height * float64(changes) / float64(b.changes)
		h.raw(`<rect data-kind="`, string(kind), `" `, across, ` y="`, strconv.FormatFloat(top, 'f', 1, 64), `" height="`, strconv.FormatFloat(share, 'f', 1, 64), `"/>`)
		top += share
	}
	h.raw("</a>")
}

// history charts releases while they fit, and else release lines.
func (p *Page) history(byRelease, byLine []column) params {
	if len(byRelease) <= mostColumns || len(byLine) < 8 {
		return p.chart(byRelease, "release")
	}
	return p.chart(byLine, "release line")
}
