package asciidoc

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/syntax"
)

var (
	condition  = regexp.MustCompile(`^(ifdef|ifndef|ifeval|endif)::([^\[\s]*)\[(.*)\]$`)
	comparison = regexp.MustCompile(`^(.+?) *(==|!=|<=|>=|<|>) *(.+)$`)
)

// published returns the lines that Asciidoctor would go on to read: no comments, and nothing under a condition
// that does not hold. Code stays as typed.
func (p *parser) published(lines []syntax.Line) []syntax.Line {
	// Conditions are settled before any text is read, so they have their own copy of the attributes.
	known := inliner{maps.Clone(p.attributes)}
	var kept []syntax.Line
	depth, failedAt := 0, 0 // failedAt is the depth of the outermost condition that does not hold, or 0
	failedLine := 0
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		match := condition.FindStringSubmatch(line.Text)
		switch {
		case match != nil && match[1] == "endif":
			if depth == failedAt {
				failedAt = 0
			}
			depth = max(0, depth-1)
		case match != nil && (match[1] == "ifeval" || match[3] == ""):
			depth++
			if failedAt == 0 && !known.holds(match[1], match[2], match[3]) {
				failedAt, failedLine = depth, line.Number
			}
		case failedAt > 0:
		case match != nil:
			if known.holds(match[1], match[2], "") {
				line.Text = match[3]
				known.take(line)
				kept = append(kept, line)
			}
		case isDelimiter(line) && line.Text[0] == '/':
			content, length := delimitedBy(lines[i:])
			if length == len(content)+1 {
				p.problems = append(p.problems, markdown.OpenComment(line.Number))
			}
			i += length - 1
		case isDelimiter(line) && holdsCode(line.Text) && !underlinesTitle(lines, i):
			_, length := delimitedBy(lines[i:])
			kept = append(kept, lines[i:i+length]...)
			i += length - 1
		case !strings.HasPrefix(line.Text, "//") || line.Indent > 0 || strings.HasPrefix(line.Text, "///"):
			known.take(line)
			kept = append(kept, line)
		}
	}
	if failedAt > 0 {
		const message = "this condition has no endif::[], so all that follows it is left out"
		p.problems = append(p.problems, markdown.Problem{Line: failedLine, Message: message})
	}
	return kept
}

// holds evaluates a condition. Names are joined by "," for any of them, or by "+" for all.
func (in *inliner) holds(keyword, names, expression string) bool {
	if keyword == "ifeval" {
		return in.compares(expression)
	}
	isSet := func(name string) bool {
		_, set := in.attributes[strings.ToLower(name)]
		return set
	}
	set := slices.ContainsFunc(strings.Split(names, ","), isSet)
	if strings.Contains(names, "+") {
		set = !slices.ContainsFunc(strings.Split(names, "+"), func(name string) bool { return !isSet(name) })
	}
	return set == (keyword == "ifdef")
}

// compares evaluates two numbers or strings with an operator between them. What it cannot read does not hold.
func (in *inliner) compares(expression string) bool {
	match := comparison.FindStringSubmatch(expression)
	if match == nil {
		return false
	}
	value := func(side string) string { // An attribute that is not set is empty.
		return strings.Trim(reference.ReplaceAllString(in.expand(side), ""), `"' `)
	}
	left, operator, right := value(match[1]), match[2], value(match[3])
	order := strings.Compare(left, right)
	a, errLeft := strconv.ParseFloat(left, 64)
	b, errRight := strconv.ParseFloat(right, 64)
	switch {
	case errLeft == nil && errRight == nil:
		order = cmp.Compare(a, b)
	case operator != "==" && operator != "!=" && (left == "" || right == ""):
		return false
	}
	outcome := map[int]string{-1: "<", 0: "=", 1: ">"}[order]
	if operator == "!=" {
		return order != 0
	}
	return strings.Contains(operator, outcome)
}

func underlinesTitle(lines []syntax.Line, i int) bool {
	above := syntax.At(lines, i-1)
	return !above.Blank() && above.Text != "+" && !styleLine.MatchString(above.Text) && isUnderlined(lines[i-1:])
}
