package affect

import (
	"regexp"
	"strings"

	"relnotes/internal/core/spelling"
)

// Source code is read as identifiers, by the same few patterns in every language.
var (
	sourceFile = regexp.MustCompile(
		`(?i)\.(?:pyi?|[cm]?[jt]sx?|vue|svelte|go|rs|rb|rake|ru|java|kts?|scala|groovy|php|[ch](?:c|h|pp|xx)?|cs|swift|` +
			`dart|exs?)$`)
	// codeLine has a call or an import, or ends a statement. keyLine is one of YAML or JSON.
	codeLine = regexp.MustCompile(`(?m)^(?: *(?:import|from|use|require|package|#include) .*|.*(?:\w\(|\w::\w|; *$).*)`)
	keyLine  = regexp.MustCompile(`(?m)^ *(?:-|["']?[\w./-]+["']? *:(?: |$)).*`)
	// operation is in no source file that a reader would paste: a manifest, a metric's range or a flag outside quotes.
	operation = regexp.MustCompile(`(?m)apiVersion|\[\d+[smhd]\]|^-[A-Za-z]|^(?:[^"'\n#/]* )?--[a-z]+[-= ]`)
	// strayCode is a line of code among other text, which starts with a path, a call or an import.
	strayCode = regexp.MustCompile(`^ *(?:\w+\(|\w+\.\w[^:]*$|_\w|(?:import|from|use) )`)

	// commentOrString also takes a lifetime of Rust, whose quote opens no string.
	commentOrString = regexp.MustCompile(`/\*[^\x00]*?\*/|"""[^\x00]*?"""|'''[^\x00]*?'''|//.*|#[ !#].*|[&<]'\w+|` +
		`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`)
	// inSentence is what counts in a string of several words: a flag, or what is filled in.
	inSentence = regexp.MustCompile(`--[a-z][\w-]+|\{[^}]*\}`)
	// imports list names apart from their module, as in Python, Rust and JavaScript.
	imports = []*regexp.Regexp{
		regexp.MustCompile(`from (?<module>[\w.]+) import (?<names>\([^)]*\)|.*)`),
		regexp.MustCompile(`(?<module>\w+)::\{(?<names>[^}]*)\}`),
		regexp.MustCompile(`\{(?<names>[^{}]*)\} *(?:from *|= *require\()["'](?<module>[\w./@-]+)["']`),
	}
	identifier = regexp.MustCompile(`[A-Za-z_]\w*`)
	// reference is a flag, or a path of identifiers with the signs on either side that make one word a member.
	reference = regexp.MustCompile(`--[a-z][\w-]+|(\.|::|->|:)?[A-Za-z_]\w*(?:(?:[?&]?\.|::|->|` +
		`[\\/])\$?[A-Za-z_]\w*)*([(:=])?`)
	compound = regexp.MustCompile(`_|.[A-Z]`)
)

// IsSource reports whether a file's name says that it is source code.
func IsSource(name string) bool { return sourceFile.MatchString(name) }

// isCode judges a file by its name and, where that has no ending, as with what is pasted, by most of its lines.
func isCode(name, text string) bool {
	if strings.Contains(name[strings.LastIndexByte(name, '/')+1:], ".") {
		return IsSource(name)
	}
	code, keys := len(codeLine.FindAllStringIndex(text, -1)), len(keyLine.FindAllStringIndex(text, -1))
	return code > 0 && code >= keys && !operation.MatchString(text)
}

// onlyCode empties the lines of a text that are not code.
func onlyCode(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if !strayCode.MatchString(line) {
			lines[i] = ""
		}
	}
	return strings.Join(lines, "\n")
}

// addCode adds the identifiers in source code. Comments and sentences are left out, and every line keeps its number.
func (s *scanner) addCode(text string) {
	text = commentOrString.ReplaceAllStringFunc(text, namesIn)
	for _, pattern := range imports {
		text = pattern.ReplaceAllStringFunc(text, func(statement string) string {
			parts := pattern.FindStringSubmatch(statement)
			module, names := parts[pattern.SubexpIndex("module")], parts[pattern.SubexpIndex("names")]
			return module + " " + identifier.ReplaceAllString(names, module+".$0")
		})
	}
	callee := ""
	for i, line := range strings.Split(text, "\n") {
		for _, match := range reference.FindAllStringSubmatch(line, -1) {
			written, before, after := match[0], match[1], match[2]
			s.addReference(written, before != "" || after != "", i+1)
			parts := identifier.FindAllString(written, -1)
			if after == "(" {
				callee = parts[len(parts)-1]
			} else if after != "" && callee != "" && len(parts) == 1 {
				// A keyword belongs to the last call before it, as in Pool(strict=True).
				s.add(memberKey(callee, parts[0]), Identifier, parts[0], i+1)
			}
		}
	}
}

// namesIn returns what may be names in a comment or a string.
func namesIn(token string) string {
	isString := (token[0] == '"' || token[0] == '\'') && (len(token) < len(`"""`) || token[1] != token[0])
	switch {
	case !isString || strings.Contains(token, "://"):
		return " " + strings.Repeat("\n", strings.Count(token, "\n"))
	case strings.Contains(token, " "):
		return " " + strings.Join(inSentence.FindAllString(token, -1), " ") + " "
	}
	return token
}

// addReference adds each part of a path, alone and with the part before it. A lone word is
// a variable of the reader's own, unless it is made of several or is used as a member.
func (s *scanner) addReference(written string, isMember bool, line int) {
	if strings.HasPrefix(written, "--") {
		s.add(written, Identifier, written, line)
		return
	}
	if api := spelling.UnstableVersion(written); api != "" && spelling.ShapeOf(written) == spelling.APIVersion {
		s.addName(written, spelling.APIVersion, line, FieldValue)
	}
	parts := identifier.FindAllString(written, -1)
	for i, part := range parts {
		if i > 0 {
			s.add(memberKey(parts[i-1], part), Identifier, parts[i-1]+"."+part, line)
		}
		if i > 0 || len(parts) == 1 && isMember || written[0] == '.' || compound.MatchString(part) {
			s.add(part, Identifier, part, line)
		}
	}
}
