package rst

import (
	"regexp"
	"strings"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/syntax"
)

var (
	gridBorder   = regexp.MustCompile(`^\+(?:[-=]+\+)+$`)
	simpleBorder = regexp.MustCompile(`^=+(?: +=+)+$`)
	borderRun    = regexp.MustCompile(`[-=]+`)
)

func isTableBorder(text string) bool {
	return gridBorder.MatchString(text) || simpleBorder.MatchString(text)
}

// table reads a grid table or a simple one. One whose cells span columns is shown as it is drawn.
func (p *parser) table(lines []syntax.Line, depth int) ([]markdown.Block, int) {
	first := lines[0]
	end := 1
	for end < len(lines) && !lines[end].Blank() {
		end++
	}
	rows, ok := cellsOf(lines[:end])
	if !ok || len(rows) == 0 {
		return []markdown.Block{syntax.Code(first.Number, "", syntax.Verbatim(lines[:end]))}, end
	}
	texts := make([][]string, len(rows))
	for i, row := range rows {
		for _, cell := range row {
			texts[i] = append(texts[i], p.cell(strings.Join(cell, "\n"), depth))
		}
	}
	return []markdown.Block{syntax.Table(first.Number, texts)}, end
}

// cell reads a cell, which may hold any block, a comment too.
func (p *parser) cell(text string, depth int) string {
	if body := strings.TrimSpace(text); !strings.Contains(body, "\n") && !isExplicit(body) {
		return p.inline(body) // A lone "*" or "-" is a mark, and no bullet.
	}
	var texts []string
	for _, block := range p.blocks(syntax.Lines(text), depth+1) {
		texts = append(texts, block.Raw)
	}
	return strings.TrimSpace(strings.Join(texts, " "))
}

// maxColumns keeps a wide border over many short lines from costing their product.
const maxColumns = 30

// cell is the lines of one cell.
type cell []string

// cellsOf cuts a table's lines where its first border has gaps. It reports false if text crosses one.
func cellsOf(lines []syntax.Line) ([][]cell, bool) {
	columns := borderRun.FindAllStringIndex(lines[0].Text, -1)
	isGrid := lines[0].Text[0] == '+'
	var rows [][]cell
	afterBorder := true
	for _, line := range lines[1:] {
		if isTableBorder(line.Text) {
			afterBorder = true
			continue
		}
		if line.Indent < lines[0].Indent || len(columns) > maxColumns {
			return nil, false
		}
		text := []rune(strings.Repeat(" ", line.Indent-lines[0].Indent) + line.Text)
		if afterBorder || !isGrid && text[0] != ' ' {
			rows = append(rows, make([]cell, len(columns)))
		}
		afterBorder = false
		if !addCells(rows[len(rows)-1], text, columns) {
			return nil, false
		}
	}
	return rows, true
}

func addCells(row []cell, text []rune, columns [][]int) bool {
	done := 0
	for i, column := range columns {
		start, end := min(column[0], len(text)), min(column[1], len(text))
		if strings.Trim(string(text[done:start]), " |") != "" {
			return false
		}
		if i == len(columns)-1 {
			end = len(text)
		}
		row[i] = append(row[i], strings.TrimRight(string(text[start:end]), " |"))
		done = end
	}
	return true
}

// listTable makes a table of a list of rows, each a list of cells. It leaves any other content as it is.
func listTable(content []markdown.Block) []markdown.Block {
	var rows [][]string
	for _, row := range content {
		if row.Kind != markdown.Item {
			return content
		}
		var cells []string
		for _, cell := range row.Children {
			cells = append(cells, cell.Text)
		}
		rows = append(rows, cells)
	}
	if len(rows) == 0 {
		return nil
	}
	return []markdown.Block{syntax.Table(content[0].Line, rows)}
}
