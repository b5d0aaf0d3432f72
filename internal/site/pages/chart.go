package pages

import (
	"fmt"
	"math"
	"slices"

	"relnotes/internal/core/model"
)

const (
	maxBars      = 60
	maxBarLabels = 7
	// minBars is how many bars a chart needs to show a course. One with fewer than minSlots leaves the rest empty.
	minBars, minSlots = 3, 12
	// minLinesForChart is how many release lines a chart needs to show those and not the latest releases.
	minLinesForChart = 8
	// barWidth is how much of its slot a bar fills.
	barWidth = 0.84
)

// Unit is what each bar of a chart stands for.
type Unit string

// The units.
const (
	PerRelease Unit = "release"
	PerLine    Unit = "line"
)

// Chart is notes by kind over time. It is drawn on a grid that is Slots wide and 100 high, with a bar to a slot.
type Chart struct {
	Unit Unit `json:"unit"`
	// Cut is set when it shows only the latest bars.
	Cut bool `json:"cut,omitempty"`
	// SquareRoot is set when heights are to that scale, as one giant would otherwise flatten the rest.
	SquareRoot bool `json:"square_root,omitempty"`
	Slots      int  `json:"slots"`
	// Bars come oldest first.
	Bars   []Bar      `json:"bars"`
	Layers []Layer    `json:"layers"`
	Labels []BarLabel `json:"labels"`
}

// Bar is the notes of one release or release line.
type Bar struct {
	Link
	Count int `json:"count"`
}

// Layer is one kind's share of all the bars.
type Layer struct {
	Kind model.Kind `json:"kind"`
	// Outline is the data of an SVG path.
	Outline string `json:"outline"`
}

// BarLabel is the title under one of the few bars that have theirs.
type BarLabel struct {
	Title string `json:"title"`
	// X is the middle of the bar, in per cent of the chart's width.
	X float64 `json:"x"`
	// Narrow says whether a narrow chart has the title's "start", "middle" or "end" there, if it has room for it.
	Narrow string `json:"narrow,omitempty"`
}

// column is the notes of one release or release line.
type column struct {
	label, url string
	notes      []*model.Note
}

// historyChart charts releases while they fit, and else release lines.
func historyChart(byRelease, byLine []column) *Chart {
	if len(byRelease) <= maxBars || len(byLine) < minLinesForChart {
		return chartOf(byRelease, PerRelease)
	}
	return chartOf(byLine, PerLine)
}

// chartOf takes columns newest first. A bar counts all its notes, as the place that it leads to does.
func chartOf(columns []column, unit Unit) *Chart {
	hasNotes := func(c column) bool { return len(c.notes) > 0 }
	shown := slices.Clone(columns[:min(len(columns), maxBars)])
	if len(shown) < minBars || !slices.ContainsFunc(shown, hasNotes) {
		return nil
	}
	slices.Reverse(shown)
	chart := &Chart{Unit: unit, Cut: len(columns) > maxBars, Slots: max(len(shown), minSlots)}
	for _, c := range shown {
		chart.Bars = append(chart.Bars, Bar{*linkTo(c.label, c.url), len(c.notes)})
	}
	chart.stack(shown)
	chart.label()
	return chart
}

func (c *Chart) stack(columns []column) {
	const minGiant, giantRatio = 50, 10
	var counts []int
	for _, bar := range c.Bars {
		counts = append(counts, bar.Count)
	}
	slices.Sort(counts)
	tallest, median := counts[len(counts)-1], counts[len(counts)/2]
	c.SquareRoot = tallest > minGiant && tallest > giantRatio*median
	var outlines [len(model.Kinds)][]byte
	for slot, column := range columns {
		height := float64(len(column.notes)) / float64(tallest)
		if c.SquareRoot {
			height = math.Sqrt(height)
		}
		top := 100 * (1 - height)
		for _, share := range shares(column.notes) {
			bottom := top + 100*height*float64(share.Count)/float64(len(column.notes))
			outline := &outlines[share.Kind.Index()]
			*outline = fmt.Appendf(*outline, "M%d %.4gh%gV%.4gH%dz", slot, rounded(top), barWidth, rounded(bottom), slot)
			top = bottom
		}
	}
	for i, outline := range outlines {
		if outline != nil {
			c.Layers = append(c.Layers, Layer{model.Kinds[i], string(outline)})
		}
	}
}

// label gives every few bars their title, from the newest back. A phone has room for fewer still, and those at its
// edges are turned inwards.
func (c *Chart) label() {
	const minApart, edge = 42, 16
	every := (c.Slots + maxBarLabels - 1) / maxBarLabels
	lastNarrow := math.Inf(1)
	// A label at either end would stick out of the chart.
	for slot := len(c.Bars) - 1 - every/2; slot >= every/3; slot -= every {
		label := BarLabel{Title: c.Bars[slot].Title, X: rounded(100 * (float64(slot) + barWidth/2) / float64(c.Slots))}
		switch {
		case lastNarrow-label.X < minApart:
		case label.X < edge:
			label.Narrow = "start"
		case label.X > 100-edge:
			label.Narrow = "end"
		default:
			label.Narrow = "middle"
		}
		if label.Narrow != "" {
			lastNarrow = label.X
		}
		c.Labels = append(c.Labels, label)
	}
	slices.Reverse(c.Labels)
}

func rounded(measure float64) float64 { return math.Round(measure*100) / 100 }
