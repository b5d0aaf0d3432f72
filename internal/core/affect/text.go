package affect

import (
	"regexp"
	"strings"

	"relnotes/internal/core/spelling"
)

var (
	nameRun    = regexp.MustCompile(`[\w./-]+`)
	address    = regexp.MustCompile(`\w+://\S+`)
	assignment = regexp.MustCompile(`^["']? *=(?: *["']?(\w+)|[^=]|$)`)
	firstFlag  = regexp.MustCompile(`(?:^|[\s"'=])--?[A-Za-z]`)
	// variable is the NAME= before a command or its flags, in a shell script or a systemd unit.
	variable = regexp.MustCompile(`(?:export\s+)?\w+\+?=["']?`)
	letter   = regexp.MustCompile(`[A-Za-z]`)
)

// addText adds the names in a line of text or in a value. Those that are nothing more definite get the given form.
func (s *scanner) addText(text string, line int, at place, form Form) {
	command := s.continued + text
	if span := firstFlag.FindStringIndex(text); span != nil {
		command = s.continued + text[:span[0]+1]
	}
	s.continued = ""
	if strings.HasSuffix(text, `\`) {
		s.continued = command[:min(len(command), maxPathBytes)] + " "
	}
	owner := s.ownerOf(command, at)
	text = address.ReplaceAllStringFunc(text, func(url string) string { return spelling.APIPattern.FindString(url) })
	hasFlag := false
	for _, span := range nameRun.FindAllStringIndex(text, -1) {
		word := strings.TrimRight(text[span[0]:span[1]], "./-_")
		assigned := assignment.FindStringSubmatch(text[span[1]:])
		shape := spelling.ShapeOf(word)
		if shape == spelling.Flag {
			form, hasFlag = Word, true
		}
		switch {
		case shape == spelling.NoName, isGateList(word):
		case shape == spelling.Flag:
			s.addFlag(word, line, owner)
		case assigned != nil && shape <= spelling.Dotted:
			s.addKey(&node{key: word, value: assigned[1], line: line}, place{inManifest: at.inManifest && form != Word})
		case shape > spelling.Capitalised:
			s.addName(word, shape, line, form)
		case hasFlag || word == text:
			// In any other text, a plain word is only English.
			s.add(spelling.Flat(word), FieldValue, word, line)
		}
	}
}

// ownerOf returns a flag's form and programs, from the words before it and the place that it is in.
func (s *scanner) ownerOf(command string, at place) Use {
	owner := Use{Form: BareFlag, File: s.file}
	context := spelling.Flat(at.path + at.command + command)
	for _, program := range s.programs {
		if strings.Contains(context, program) {
			owner.Programs = append(owner.Programs, program)
		}
	}
	if len(owner.Programs) > 0 {
		owner.Form = OwnFlag
	} else if letter.MatchString(at.command + variable.ReplaceAllString(command, "")) {
		owner.Form = ForeignFlag
	}
	return owner
}

func (s *scanner) addFlag(word string, line int, use Use) {
	use.Key, use.Written, use.Line = spelling.Flat(word), word, line
	s.uses = append(s.uses, use)
	// A note may call --collector.ntp "the ntp collector".
	if dot := strings.LastIndex(word, "."); dot >= 0 {
		s.add(spelling.Flat(word[dot:]), FieldValue, word, line)
	}
}

func (s *scanner) addName(word string, shape spelling.Shape, line int, form Form) {
	switch shape {
	case spelling.APIVersion:
		// A stable version in a value is mostly a path of the reader's own, such as /api/v1.
		if api := spelling.APIPattern.FindStringSubmatch(word)[1]; form == Word || spelling.IsUnstable(api) {
			s.addObject(api, "", line)
		}
	case spelling.Qualified:
		for _, key := range qualifiedKeys(word) {
			s.add(key, Qualified, word, line)
		}
	case spelling.Dotted:
		s.add(dottedKey(strings.Split(word, "."), form), form, word, line)
	case spelling.Snake:
		s.add(spelling.Flat(word), Variable, word, line)
	default:
		s.add(spelling.Flat(word), form, word, line)
	}
}
