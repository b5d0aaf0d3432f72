package plain

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"relnotes/internal/core/version"
)

// shape is equal for the titles that are written alike.
func (t title) shape() string {
	isBareNumber := t.says.Whole() && t.says.Prefix() == ""
	return strconv.Itoa(t.indent) + t.marker + strconv.FormatBool(isBareNumber) + strings.ToLower(t.says.Prefix())
}

// isBullet reports whether the title's marker is one that notes have too.
func (t title) isBullet() bool { return t.marker != "" && bullet.MatchString(t.marker+" x") }

// isWorded reports whether words such as "Changes in" say that a release starts.
func (t title) isWorded() bool { return t.says.Announced() && t.says.Prefix() != "" }

func (t title) isCentred() bool { return t.indent == centredFrom && t.apart && t.says.Prefix() != "" }

func (t title) isSentence() bool {
	return t.says.Title() != "" && (strings.HasSuffix(t.text, ".") || strings.HasSuffix(t.text, ",") ||
		startsLower(t.says.Title()))
}

// weight says how much a line looks like a release's, before it is compared with others.
func (t title) weight() int {
	says := t.says
	if !says.Version().Numbered() || !says.Sure() && says.Title() != "" && !t.underlined {
		return 0
	}
	weight := 0
	standsOut := t.indent == 0 && !t.isBullet() || t.isCentred()
	for _, sign := range []bool{says.Sure(), says.Dated(), t.isWorded(), t.underlined, standsOut} {
		if sign {
			weight += 2
		}
	}
	if !t.apart && !says.Sure() {
		return min(weight, 1)
	}
	return weight
}

// choose finds the shape that most titles have, and keeps those and the others that stand like them.
func choose(titles []title) []title {
	weights, counts := map[string]int{}, map[string]int{}
	var usual title
	for _, t := range titles {
		if t.weight() == 0 {
			continue
		}
		weights[t.shape()] += t.weight()
		counts[t.shape()]++
		if usual.text == "" || weights[t.shape()] > weights[usual.shape()] {
			usual = t
		}
	}
	if usual.text == "" {
		return nil
	}
	titles = slices.DeleteFunc(titles, func(t title) bool {
		if t.shape() == usual.shape() {
			return !t.holdsAmong(usual, counts[t.shape()])
		}
		return !t.standsLike(usual, counts[t.shape()])
	})
	return dropRepeats(dropStrays(titles, usual))
}

// holdsAmong reports whether a title of the usual shape starts a release. alike counts that shape.
func (t title) holdsAmong(usual title, alike int) bool {
	isBareNumber := t.says.Whole() && t.says.Prefix() == ""
	switch {
	case t.underlined:
		return true
	case isBareNumber:
		return alike > 1 && (t.says.Sure() || t.says.Title() == "")
	case t.says.Sure():
		return true
	case t.says.Title() == "":
		return alike > 1 || t.apart && !t.says.Whole()
	}
	return t.apart && usual.apart && alike > 1 && !t.isSentence()
}

// standsLike reports whether a title of another shape starts a release too, as habits change over the years.
func (t title) standsLike(usual title, alike int) bool {
	says := t.says
	isCentred := t.isCentred()
	isNote := t.isBullet() && t.marker != usual.marker && !t.isWorded()
	if isNote || t.indent > usual.indent+1 && !isCentred && !t.underlined {
		return false
	}
	switch {
	case !says.Version().Numbered():
		return t.apart
	case says.Sure() && (t.apart || t.underlined || says.Dated() && !usual.apart):
		return !t.isBullet() || says.Announced()
	case t.underlined || isCentred:
		return says.Announced() || says.Title() == "" && (alike > 1 || usual.underlined || isCentred)
	}
	const fewestAlike = 3
	return t.apart && says.Title() == "" && (says.Announced() || alike >= fewestAlike && !t.isBullet())
}

// dropStrays drops a doubtful title whose version is out of order, as that of a number in a sentence mostly is.
func dropStrays(titles []title, usual title) []title {
	var anchors []int
	rises := 0
	for i, t := range titles {
		if t.shape() != usual.shape() || !t.says.Version().Numbered() {
			continue
		}
		if len(anchors) > 0 {
			rises += version.Compare(t.says.Version(), titles[anchors[len(anchors)-1]].says.Version())
		}
		anchors = append(anchors, i)
	}
	direction := -1
	if rises > 0 {
		direction = 1
	}
	inOrder := func(a, b int) bool {
		return version.Compare(titles[b].says.Version(), titles[a].says.Version())*direction >= 0
	}
	var kept []title
	for i, t := range titles {
		next, isAnchor := slices.BinarySearch(anchors, i)
		isDated := t.says.Dated() && !t.says.InSentence()
		isPlain := (t.isWorded() && t.says.Sure() || isDated) && t.says.Whole() == usual.says.Whole()
		fits := (next == 0 || inOrder(anchors[next-1], i)) && (next == len(anchors) || inOrder(i, anchors[next]))
		if t.says.Whole() && !usual.says.Whole() && next == 0 && len(anchors) > 0 {
			const widestLeap = 10
			fits = fits && t.says.Version().Number(0) <= titles[anchors[0]].says.Version().Number(0)+widestLeap
		}
		if isAnchor || isPlain || fits || !t.says.Version().Numbered() {
			kept = append(kept, t)
		}
	}
	return kept
}

// dropRepeats drops the "What's new in 2.50" that stands under the title "WebKit 2.50", or a file's title above it.
func dropRepeats(titles []title) []title {
	var kept []title
	for _, t := range titles {
		last := len(kept) - 1
		switch {
		case last < 0 || kept[last].shape() == t.shape() || kept[last].says.Version().Key() != t.says.Version().Key():
			kept = append(kept, t)
		case last == 0 && t.says.Dated() && !kept[0].says.Dated():
			kept[0] = t
		}
	}
	return kept
}

var releaseNoun = regexp.MustCompile(`(?i)^(?:version|released?)(?: version)?$`)

// inLog keeps the titles that count in a log of commits, whose lines name all sorts of numbers.
func inLog(titles []title) []title {
	return slices.DeleteFunc(titles, func(t title) bool {
		isNamed := t.indent == 0 && t.marker == "" || releaseNoun.MatchString(t.says.Prefix())
		return !isNamed || !t.says.Sure() || t.says.Whole() || !strings.Contains(t.says.Version().String(), ".") ||
			t.says.Title() != "" && !t.says.Dated()
	})
}
