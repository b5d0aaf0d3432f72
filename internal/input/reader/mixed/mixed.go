// Package mixed parts a document that holds Kubernetes, Kotlin and Go text, so
// that each note reaches the reader that its own shape calls for.
package mixed

import (
	"slices"
	"strings"

	"relnotes/internal/core/version"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/goapi"
	"relnotes/internal/input/reader/heading"
	"relnotes/internal/input/reader/kotlin"
	"relnotes/internal/input/reader/kubernetes"
)

// CutGo returns the Go API lines of text and the rest of it, each with the
// other's lines left blank so that line numbers hold. Lines in a code fence are not Go's.
func CutGo(text string) (api, rest string) {
	if !strings.HasPrefix(text, "pkg ") && !strings.Contains(text, "\npkg ") {
		return "", text
	}
	var apiLines, restLines strings.Builder
	fenced, found := false, false
	for line := range strings.SplitSeq(text, "\n") {
		if strings.HasPrefix(line, "```") {
			fenced = !fenced
		}
		if !fenced && goapi.IsLine(line) {
			found = true
			apiLines.WriteString(line)
		} else {
			restLines.WriteString(line)
		}
		apiLines.WriteByte('\n')
		restLines.WriteByte('\n')
	}
	if !found {
		return "", text
	}
	return apiLines.String(), restLines.String()
}

type shape int

const (
	shapeless shape = iota
	ofKubernetes
	ofKotlin
)

// Split parts blocks into those of Kubernetes and those of Kotlin. It reports
// false unless both are there.
func Split(blocks []markdown.Block) (forKubernetes, forKotlin []markdown.Block, ok bool) {
	if !slices.ContainsFunc(blocks, kotlin.Shaped) {
		return nil, nil, false
	}
	shapes := shapesOf(blocks)
	if !slices.Contains(shapes, ofKubernetes) {
		return nil, nil, false
	}
	before, after := neighbours(shapes)
	owner := ofKubernetes
	for i, block := range blocks {
		switch {
		case shapes[i] != shapeless:
			owner = shapes[i]
		case block.Kind == markdown.Heading, block.Kind == markdown.Label:
			owner = after[i] // a heading belongs to what stands under it
			if kubernetes.Marked(blocks[i : i+1]) {
				owner = ofKubernetes
			}
		case i > 0 && (block.Tight || blocks[i-1].Kind == markdown.Heading):
		case before[i] != ofKotlin || after[i] == ofKubernetes:
			owner = ofKubernetes // Kotlin hardly has text without an id
		}
		if owner == ofKotlin {
			forKotlin = append(forKotlin, block)
		} else {
			forKubernetes = append(forKubernetes, block)
		}
	}
	return forKubernetes, forKotlin, true
}

func shapesOf(blocks []markdown.Block) []shape {
	shapes := make([]shape, len(blocks))
	starts := heading.Find(blocks, version.Kotlin)
	for i, block := range blocks {
		switch {
		case kotlin.Shaped(block):
			shapes[i] = ofKotlin
		case kubernetes.Shaped(block):
			shapes[i] = ofKubernetes
		case starts[i] != nil && block.Level == 1 && strings.HasPrefix(strings.ToLower(block.Text), "v"):
			shapes[i] = ofKubernetes
		case starts[i] != nil && block.Level == 2:
			shapes[i] = ofKotlin
		}
	}
	return shapes
}

// neighbours returns the nearest shape before and after each block.
func neighbours(shapes []shape) (before, after []shape) {
	before, after = slices.Clone(shapes), slices.Clone(shapes)
	for i := 1; i < len(shapes); i++ {
		if before[i] == shapeless {
			before[i] = before[i-1]
		}
		if j := len(shapes) - 1 - i; after[j] == shapeless {
			after[j] = after[j+1]
		}
	}
	return before, after
}
