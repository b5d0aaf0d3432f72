package pages

import (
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
)

// Unit is what each bar of a chart stands for.
type Unit string

// The units.
const (
	PerRelease Unit = "release"
	PerLine    Unit = "line"
)

// Chart is changes by kind over time. Its measures are in per cent of its width and height.
type Chart struct {
	Unit Unit `json:"unit"`
	// Cut is set when it shows only the latest bars.
	Cut bool `json:"cut,omitempty"`
	// SquareRoot is set when heights are to that scale, as one giant would otherwise flatten the rest.
	SquareRoot bool        `json:"square_root,omitempty"`
	KindCounts []KindCount `json:"kind_counts"`
	// BarWidth is the width of each of the Bars, which come oldest first.
	BarWidth float64 `json:"bar_width"`
	Bars     []Bar   `json:"bars"`
}

// Bar is the notes of one release or release line.
type Bar struct {
	Link
	Count int     `json:"count"`
	X     float64 `json:"x"`
	// Labelled is set for the few bars that have their title under them.
	Labelled bool `json:"labelled,omitempty"`
	// Narrow is where a narrow chart has room for that title: at the bar's "start", "middle" or "end", if anywhere.
	Narrow string  `json:"narrow,omitempty"`
	Slices []Slice `json:"slices"`
}

// Slice is the part of a bar that has one kind.
type Slice struct {
	KindCount
	Y      float64 `json:"y"`
	Height float64 `json:"height"`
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
	if len(columns) < minBars {
		return nil
	}
	chart := &Chart{Unit: unit, Cut: len(columns) > maxBars}
	var all tally
	for _, c := range slices.Backward(columns[:min(len(columns), maxBars)]) {
		bar := Bar{Link: *linkTo(c.label, c.url), Count: len(c.notes), Slices: []Slice{}}
		for _, share := range shares(c.notes) {
			bar.Slices = append(bar.Slices, Slice{KindCount: share})
			all[share.Kind.Index()] += share.Count
		}
		chart.Bars = append(chart.Bars, bar)
	}
	chart.KindCounts = all.counts()
	if len(chart.KindCounts) == 0 {
		return nil
	}
	chart.spread()
	chart.stack()
	return chart
}

func (c *Chart) spread() {
	const filled = 0.84 // the rest of a slot is the gap to the next bar
	slots := max(len(c.Bars), minSlots)
	c.BarWidth = rounded(filled * 100 / float64(slots))
	every := (slots + maxBarLabels - 1) / maxBarLabels
	for i := range c.Bars {
		c.Bars[i].X = rounded(float64(i) * 100 / float64(slots))
		// A label at either end would stick out of the chart.
		c.Bars[i].Labelled = (len(c.Bars)-1-i)%every == every/2 && i >= every/3
	}
	c.placeNarrowLabels()
}

// placeNarrowLabels keeps the labels that are far enough apart for a phone, and turns those at the edges inwards.
func (c *Chart) placeNarrowLabels() {
	const minApart, edge = 42, 16
	last := math.Inf(1)
	for i, bar := range slices.Backward(c.Bars) {
		if !bar.Labelled || last-bar.X < minApart {
			continue
		}
		last = bar.X
		switch middle := bar.X + c.BarWidth/2; {
		case middle < edge:
			c.Bars[i].Narrow = "start"
		case middle > 100-edge:
			c.Bars[i].Narrow = "end"
		default:
			c.Bars[i].Narrow = "middle"
		}
	}
}

func (c *Chart) stack() {
	const minGiant, giantRatio = 50, 10
	var counts []int
	for _, bar := range c.Bars {
		counts = append(counts, bar.Count)
	}
	slices.Sort(counts)
	tallest, median := counts[len(counts)-1], counts[len(counts)/2]
	c.SquareRoot = tallest > minGiant && tallest > giantRatio*median
	for _, bar := range c.Bars {
		height := float64(bar.Count) / float64(tallest)
		if c.SquareRoot {
			height = math.Sqrt(height)
		}
		top := 100 * (1 - height)
		for i, slice := range bar.Slices {
			share := 100 * height * float64(slice.Count) / float64(bar.Count)
			bar.Slices[i].Y, bar.Slices[i].Height = rounded(top), rounded(share)
			top += share
		}
	}
}

func rounded(measure float64) float64 { return math.Round(measure*100) / 100 }
