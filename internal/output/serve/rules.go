package serve

import (
	"strconv"
	"strings"
)

// headerRule is one header of a path in _headers.
type headerRule struct{ pattern, name, value string }

func (r headerRule) matches(path string) bool {
	prefix, suffix, wild := strings.Cut(r.pattern, "*")
	rest, starts := strings.CutPrefix(path, prefix)
	return r.pattern == path || wild && starts && strings.HasSuffix(rest, suffix)
}

func parseHeaders(text string) []headerRule {
	var rules []headerRule
	pattern := ""
	for line := range strings.Lines(text) {
		name, value, isHeader := strings.Cut(strings.TrimSpace(line), ":")
		if strings.HasPrefix(line, "/") {
			pattern = strings.TrimSpace(line)
		} else if isHeader && !strings.HasPrefix(name, "#") {
			rules = append(rules, headerRule{pattern, name, strings.TrimSpace(value)})
		}
	}
	return rules
}

// redirect is where a line of _redirects leads. As on Netlify, it gives way to a file at its path unless it is forced.
type redirect struct {
	to     string
	status int
	forced bool
}

// parseRedirects returns the first rule for each path, by that path less its closing slash.
func parseRedirects(text string) map[string]redirect {
	rules := map[string]redirect{}
	for line := range strings.Lines(text) {
		fields := append(strings.Fields(line), "301")
		if len(fields) < 3 {
			continue
		}
		from := strings.TrimSuffix(fields[0], "/")
		code, forced := strings.CutSuffix(fields[2], "!")
		if status, err := strconv.Atoi(code); err == nil && status/100 == 3 && rules[from].to == "" {
			rules[from] = redirect{fields[1], status, forced}
		}
	}
	return rules
}
