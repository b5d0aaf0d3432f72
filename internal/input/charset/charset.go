// Package charset turns bytes, however they were saved, into clean UTF-8.
package charset

import (
	"errors"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	marks "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// ErrBinary says that bytes cannot be read as text.
var ErrBinary = errors.New("this is a binary file, not text; if it is UTF-16 or UTF-32, save it as UTF-8")

// NotUTF8 is what to tell the user of the line that Decode names.
const NotUTF8 = "this line is not UTF-8; save the file as UTF-8, or convert it with iconv -f ITS-ENCODING -t UTF-8"

// Decode reads UTF-8, or UTF-16 by its byte order mark. Bytes that are neither become U+FFFD, and
// badLine is the first line that has one, or else 0.
func Decode(data []byte) (text string, badLine int, err error) {
	text, _, err = transform.String(marks.BOMOverride(transform.Nop), string(data))
	if err != nil || strings.Contains(text, "\x00") {
		return "", 0, ErrBinary
	}
	if !utf8.ValidString(text) {
		for line := range strings.Lines(lineEnds.Replace(text)) {
			badLine++
			if !utf8.ValidString(line) {
				break
			}
		}
	}
	const dosEndOfFile = "\x1a"
	return Clean(strings.TrimSuffix(text, dosEndOfFile)), badLine, nil
}

var (
	lineEnds   = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")
	colourCode = regexp.MustCompile(`\x1b\[[0-9;]*[A-Za-z]`)
	// needsCleaning holds every byte but printable ASCII, tabs and line ends. Few lines of a changelog have one.
	needsCleaning = SetWhere(func(c byte) bool { return c > '~' || c < ' ' && c != '\n' && c != '\t' })
)

// Clean gives text LF line ends, composed accents and ordinary spaces, and
// takes out what could steer a terminal or reverse the text on a page.
func Clean(text string) string {
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	var out strings.Builder
	done, offset := 0, 0
	for line := range strings.Lines(text) {
		if needsCleaning.Index(line) >= 0 {
			cleaned := norm.NFC.String(strings.Map(printable, colourCode.ReplaceAllString(line, "")))
			if cleaned != line {
				out.WriteString(text[done:offset])
				out.WriteString(cleaned)
				done = offset + len(line)
			}
		}
		offset += len(line)
	}
	if done == 0 {
		return text
	}
	out.WriteString(text[done:])
	return out.String()
}

func printable(r rune) rune {
	switch {
	case r >= ' ' && r < 0x7f, r == '\n', r == '\t':
		return r
	case r == '\u00a0', r == '\u202f', r == '\u2007', r == '\f', r == '\v', r == '\u2028', r == '\u2029':
		return ' '
	case r == '\ufeff', r == '\u200b', r == '\u2060', r == '\u00ad', unicode.Is(unicode.Bidi_Control, r):
		return -1
	case unicode.IsControl(r), r == 0xfffe, r == 0xffff:
		return unicode.ReplacementChar
	}
	return r
}
