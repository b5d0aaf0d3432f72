package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
)

var delimiterRow = regexp.MustCompile(`^[ >]*\|? *:?-+:? *(?:\| *:?-+:? *)*\|? *$`)

// keepSurplusCells escapes the bars that give a table's row more cells than its header, since GFM
// drops those cells. Such a bar is nearly always part of a code span.
func keepSurplusCells(markdown string) string {
	if !strings.Contains(markdown, "|") || !strings.Contains(markdown, "\n") {
		return markdown
	}
	lines := strings.Split(markdown, "\n")
	fenced := FencedLines(lines)
	columns := 0
	for i, line := range lines {
		switch {
		case fenced[i] || strings.Trim(line, " >") == "":
			columns = 0
		case columns > 0:
			lines[i] = fitRow(line, columns)
		case strings.Contains(line, "|") && delimiterRow.MatchString(line):
			columns = len(innerBars(line)) + 1
		}
	}
	return strings.Join(lines, "\n")
}

// innerBars returns the offsets of the bars between a row's cells.
func innerBars(row string) []int {
	first := len(row) - len(strings.TrimLeft(row, " >"))
	last := len(strings.TrimRight(row, " ")) - 1
	var bars []int
	for i := first + 1; i < last; i++ {
		if row[i] == '|' && row[i-1] != '\\' {
			bars = append(bars, i)
		}
	}
	return bars
}

func fitRow(row string, columns int) string {
	bars := innerBars(row)
	if len(bars) < columns {
		return row
	}
	var out strings.Builder
	done, ticks, cells := 0, 0, 1
	for _, bar := range bars {
		ticks += strings.Count(row[done:bar], "`")
		out.WriteString(row[done:bar])
		done = bar
		if inCode := ticks%2 == 1; inCode || cells == columns {
			out.WriteByte('\\')
		} else {
			cells++
		}
	}
	return out.String() + row[done:]
}

var cellClasses = map[extast.Alignment]string{
	extast.AlignCenter: ` class="center"`,
	extast.AlignRight:  ` class="right"`,
}

func (r *renderer) cell(cell *extast.TableCell) {
	name := "td"
	if isHeader(cell) {
		name = "th"
	}
	r.inCell = true
	r.wrap("<"+name+cellClasses[cell.Alignment]+">", cell, "</"+name+">")
	r.inCell = false
}

// isHeader is false for an empty cell, which has no name to give its column.
func isHeader(cell ast.Node) bool {
	return cell.Parent().Kind() == extast.KindTableHeader && cell.HasChildren()
}

// isPlainTable reports whether a paragraph is a table whose rows are short and whole. Each cell is parsed alone,
// and none has to be filled in, so such a table takes linear time however long it is.
func isPlainTable(paragraph string) bool {
	rows := strings.Split(paragraph, "\n")
	if len(rows) < 2 || !delimiterRow.MatchString(rows[1]) || !strings.Contains(rows[1], "|") {
		return false
	}
	bars := len(innerBars(rows[1]))
	isOdd := func(row string) bool { return len(row) > maxOpeners || len(innerBars(row)) < bars/2 }
	return len(innerBars(rows[0])) == bars && !slices.ContainsFunc(rows, isOdd)
}
