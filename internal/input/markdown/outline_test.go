package markdown

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// describeTree writes each block as its line, its layout and its text, with an item's children in brackets.
func describeTree(blocks []Block) string {
	var parts []string
	for _, block := range blocks {
		part := fmt.Sprintf("%d+%d %s", block.Line, block.Indent, block.Marker)
		if block.Underline != 0 {
			part += "_" + string(block.Underline)
		}
		if block.Bold {
			part += "bold"
		}
		if block.Kind == Item {
			parts = append(parts, part+"["+describeTree(block.Children)+"]")
		} else {
			parts = append(parts, part+block.Text)
		}
	}
	return strings.Join(parts, ", ")
}

func TestEachBlockHasItsLineAndLayout(t *testing.T) {
	for document, want := range map[string]string{
		"## a\n\nbe\n---\n\n **c**":      "1+0 ##a, 3+0 _-be, 6+1 bold**c**",
		"- a\n\n\n  1. b\n\n     c\n* d": "1+0 -[1+0 a, 4+0 1.[4+0 b, 6+0 c]], 7+0 *[7+0 d]",
		"x\n\n-       a\n  - b":          "1+0 x, 3+0 -[3+0 a, 4+0 -[4+0 b]]",
		"* - a\n  - b":                   "1+0 *[1+0 a, 2+0 -[2+0 b]]",
	} {
		blocks, _ := Outline(document)
		if got := describeTree(blocks); got != want {
			t.Errorf("%q\n got %s\nwant %s", document, got, want)
		}
	}
}

func TestTheTreeHasEveryWordAtItsLine(t *testing.T) {
	openings := []string{"", "- ", "- ", "-", "* - ", "-      ", "-\t\t", "1. ", "> ", "- - - ", "```", "# ", "- ```"}
	random := rand.New(rand.NewPCG(5, 6))
	for range 5000 {
		lines := make([]string, 1+random.IntN(8))
		for i := range lines {
			lines[i] = strings.Repeat(" ", random.IntN(3)*random.IntN(4)) + openings[random.IntN(len(openings))]
			if random.IntN(4) > 0 {
				lines[i] += fmt.Sprintf("w%dx", i+1)
			}
		}
		document := strings.Join(lines, "\n")
		blocks, _ := Outline(document)
		found := map[int]bool{}
		markWords(blocks, found)
		for i, line := range lines {
			if strings.HasSuffix(line, "x") && !found[i+1] {
				t.Fatalf("%q lost line %d: %s", document, i+1, describeTree(blocks))
			}
		}
	}
}

// markWords marks the lines whose words stand where the leaves of a tree say that they do.
func markWords(blocks []Block, found map[int]bool) {
	for _, block := range blocks {
		markWords(block.Children, found)
		for i, line := range strings.Split(block.Raw, "\n") {
			if block.Kind != Item && strings.Contains(line, fmt.Sprintf("w%dx", block.Line+i)) {
				found[block.Line+i] = true
			}
		}
	}
}
