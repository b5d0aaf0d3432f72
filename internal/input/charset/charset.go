// Package charset turns bytes, however they were saved, into clean UTF-8.
package charset

import (
	"bytes"
	"errors"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/unicode/norm"
)

// The reasons why bytes cannot be read as text.
var (
	ErrBinary    = errors.New("this is a binary file, not text")
	ErrTruncated = errors.New("the file is truncated: it ends in the middle of a character")
)

var wideEncodings = []struct {
	mark     string
	unit     int
	encoding encoding.Encoding
}{
	{"\xff\xfe\x00\x00", 4, utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)},
	{"\x00\x00\xfe\xff", 4, utf32.UTF32(utf32.BigEndian, utf32.UseBOM)},
	{"\xff\xfe", 2, utf16.UTF16(utf16.LittleEndian, utf16.UseBOM)},
	{"\xfe\xff", 2, utf16.UTF16(utf16.BigEndian, utf16.UseBOM)},
}

// Decode reads UTF-8, UTF-16 or UTF-32, with or without a byte order mark.
// Bytes that fit none of them are read as Windows-1252, and legacy says so.
func Decode(data []byte) (text string, legacy bool, err error) {
	data, err = narrow(data)
	if err != nil {
		return "", false, err
	}
	data = bytes.TrimSuffix(data, []byte{0x1a}) // the DOS end-of-file mark
	if binary(data) {
		return "", false, ErrBinary
	}
	if utf8.Valid(data) {
		return Clean(string(data)), false, nil
	}
	var out strings.Builder
	sawUTF8 := false
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			if !legacy && !utf8.FullRune(data) && (sawUTF8 || len(data) > 1) {
				return "", false, ErrTruncated
			}
			r, legacy = charmap.Windows1252.DecodeByte(data[0]), true
		}
		sawUTF8 = sawUTF8 || size > 1
		out.WriteRune(r)
		data = data[size:]
	}
	return Clean(out.String()), legacy, nil
}

// narrow converts UTF-16 and UTF-32 to UTF-8 and leaves anything else alone.
func narrow(data []byte) ([]byte, error) {
	mark := unmarkedUTF16(data)
	for _, wide := range wideEncodings {
		if mark != wide.mark && !bytes.HasPrefix(data, []byte(wide.mark)) {
			continue
		}
		if len(data)%wide.unit != 0 {
			return nil, ErrTruncated
		}
		return wide.encoding.NewDecoder().Bytes(data)
	}
	return data, nil
}

// unmarkedUTF16 returns the mark that data lacks if its zero bytes all fall on one side.
func unmarkedUTF16(data []byte) string {
	sample := data[:min(len(data), 4096)]
	var zeros [2]int
	for i, b := range sample {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case zeros[1] > len(sample)/8 && zeros[0] <= zeros[1]/10:
		return "\xff\xfe"
	case zeros[0] > len(sample)/8 && zeros[1] <= zeros[0]/10:
		return "\xfe\xff"
	}
	return ""
}

func binary(data []byte) bool {
	sample := data[:min(len(data), 8192)]
	controls := 0
	for _, b := range sample {
		if b < ' ' && b != '\n' && b != '\r' && b != '\t' && b != 0x1b {
			controls++
		}
	}
	return controls > 4 && controls*20 > len(sample) || bytes.IndexByte(data, 0) >= 0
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
