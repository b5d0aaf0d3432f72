package draft

import (
	"encoding/json"
	"errors"
	"strings"

	"relnotes/internal/core/diag"
)

// HasKey reports whether the input is JSON that mentions one of the keys.
func (in *Input) HasKey(keys ...string) bool {
	if !in.IsJSON() {
		return false
	}
	const searchedBytes = 256 * 1024
	start := strings.ToLower(in.Text[:min(len(in.Text), searchedBytes)])
	for _, key := range keys {
		if strings.Contains(start, `"`+key+`"`) {
			return true
		}
	}
	return false
}

// stream decodes JSON and knows the line that it has come to.
type stream struct {
	*json.Decoder
	text string
	// line is that of the offset counted.
	line, counted int
}

func newStream(text string) *stream {
	return &stream{Decoder: json.NewDecoder(strings.NewReader(text)), text: text, line: 1}
}

// peek moves line on to the next value, and returns the text from there.
func (s *stream) peek() string {
	rest := strings.TrimLeft(s.text[min(int(s.InputOffset()), len(s.text)):], ",: \n\t")
	end := max(len(s.text)-len(rest), s.counted)
	s.line += strings.Count(s.text[s.counted:end], "\n")
	s.counted = end
	return rest
}

func decode[T any](s *stream, use func(record T, line int)) error {
	s.peek()
	var record T
	err := s.Decode(&record)
	if err == nil {
		use(record, s.line)
	}
	return err
}

// EachObject decodes the JSON objects that follow each other in text, and passes each on with its line.
func EachObject[T any](path, text string, use func(record T, line int)) error {
	s := newStream(text)
	for s.peek() != "" {
		err := decode(s, use)
		if err != nil {
			return explainJSON(path, text, s.line, err)
		}
	}
	return nil
}

// EachRecord decodes every element of the JSON array in text, or every value
// of the object, and passes it on with its line. Paging tools write one array
// a page, and these may follow each other or stand in an outer array.
func EachRecord[T any](path, text string, use func(record T, line int)) error {
	s := newStream(text)
	for rest := s.peek(); rest != ""; rest = s.peek() {
		if rest[0] != '[' && rest[0] != '{' {
			return diag.Errorf(path, s.line, "a JSON array or object was expected here")
		}
		err := eachMember(s, use, rest[0] == '[')
		if err != nil {
			return explainJSON(path, text, s.line, err)
		}
	}
	return nil
}

// eachMember reads the array or object that the stream has come to.
func eachMember[T any](s *stream, use func(record T, line int), mayHoldPages bool) error {
	opener, err := s.Token()
	for err == nil && s.More() {
		if opener == json.Delim('{') {
			_, err = s.Token() // This is the member's key.
		}
		switch {
		case err != nil:
		case mayHoldPages && strings.HasPrefix(s.peek(), "["):
			err = eachMember(s, use, false)
		default:
			err = decode(s, use)
		}
	}
	if err == nil {
		_, err = s.Token()
	}
	return err
}

func explainJSON(path, text string, line int, err error) error {
	if wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrongType.Field == "" {
			return diag.Errorf(path, line, "this record is a JSON %s, not an object", wrongType.Value)
		}
		const message = "the field %q of this record cannot be a JSON %s"
		return diag.Errorf(path, line, message, wrongType.Field, wrongType.Value)
	}
	if invalid := CheckJSON(path, text); invalid != nil {
		return invalid
	}
	return diag.Errorf(path, line, "this record cannot be read: %v", err)
}

// CheckJSON says where text stops being JSON, if it does. Several values may follow each other, as pages do.
func CheckJSON(path, text string) error {
	decoder := json.NewDecoder(strings.NewReader(text))
	for decoder.More() {
		start := int(decoder.InputOffset())
		var value json.RawMessage
		if decoder.Decode(&value) != nil {
			return explainSyntax(path, text, start)
		}
	}
	if end := int(decoder.InputOffset()); strings.TrimSpace(text[end:]) != "" {
		return explainSyntax(path, text, end)
	}
	return nil
}

// explainSyntax says what is wrong with the value at an offset.
func explainSyntax(path, text string, start int) error {
	var value json.RawMessage
	syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text[start:]), &value))
	if !ok {
		return nil
	}
	line := 1 + strings.Count(strings.TrimRight(text[:start+int(syntax.Offset)], "\n"), "\n")
	if strings.Contains(syntax.Error(), "unexpected end") {
		return diag.Errorf(path, line, "the JSON is truncated: it ends unexpectedly")
	}
	return diag.Errorf(path, line, "this is not valid JSON: %v", syntax)
}
