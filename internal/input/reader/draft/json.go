package draft

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"relnotes/internal/core/diag"
)

// HasKey reports whether the input is JSON that mentions one of the keys.
func (in *Input) HasKey(keys ...string) bool {
	if !in.IsJSON() {
		return false
	}
	start := strings.ToLower(in.Text[:min(len(in.Text), 1<<18)])
	for _, key := range keys {
		if strings.Contains(start, `"`+key+`"`) {
			return true
		}
	}
	return false
}

// EachRecord decodes every element of the JSON array in text, or every value
// of the object, and passes it on with its line. Arrays may follow each other,
// as paging tools write them.
func EachRecord[T any](path, text string, use func(record T, line int)) error {
	decoder := json.NewDecoder(strings.NewReader(text))
	line, counted := 1, 0
	lineAt := func(offset int64) int {
		end := len(text) - len(strings.TrimLeft(text[min(int(offset), len(text)):], ",: \n\t"))
		line += strings.Count(text[counted:max(end, counted)], "\n")
		counted = max(end, counted)
		return line
	}
	for {
		opener, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if _, isContainer := opener.(json.Delim); err == nil && !isContainer {
			return diag.Errorf(path, lineAt(decoder.InputOffset()), "a JSON array or object was expected here")
		}
		for err == nil && decoder.More() {
			if opener == json.Delim('{') {
				_, err = decoder.Token()
			}
			start := lineAt(decoder.InputOffset())
			var record T
			if err == nil {
				err = decoder.Decode(&record)
			}
			if err == nil {
				use(record, start)
			}
		}
		if err == nil {
			_, err = decoder.Token()
		}
		if err != nil {
			return explainJSON(path, text, line, err)
		}
	}
}

func explainJSON(path, text string, line int, err error) error {
	if wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrongType.Field == "" {
			return diag.Errorf(path, line, "this record is a JSON %s, not an object", wrongType.Value)
		}
		return diag.Errorf(path, line, "the field %q of this record cannot be a JSON %s", wrongType.Field, wrongType.Value)
	}
	if invalid := CheckJSON(path, text); invalid != nil {
		return invalid
	}
	return diag.Errorf(path, line, "this record cannot be read: %v", err)
}

// CheckJSON says where text stops being JSON, if it does.
func CheckJSON(path, text string) error {
	var value json.RawMessage
	syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), &value))
	if !ok {
		return nil
	}
	line := 1 + strings.Count(strings.TrimRight(text[:syntax.Offset], "\n"), "\n")
	if strings.Contains(syntax.Error(), "unexpected end") {
		return diag.Errorf(path, line, "the JSON is truncated: it ends unexpectedly")
	}
	return diag.Errorf(path, line, "this is not valid JSON: %v", syntax)
}
