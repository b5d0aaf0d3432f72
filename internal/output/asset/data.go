package asset

import (
	"bytes"

	json "github.com/goccy/go-json"
)

// WriteJSON writes plain data, which always encodes, and a line break. Half of
// a site's bytes are JSON, which go-json writes several times as fast as encoding/json.
func WriteJSON(out *bytes.Buffer, value any) {
	if l, ok := value.(long); ok {
		l.write(out)
	} else {
		encoderTo(out)(value)
	}
}

func encoderTo(out *bytes.Buffer) func(any) {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return func(value any) {
		if err := encoder.Encode(value); err != nil {
			panic(err)
		}
	}
}

// long is an object with one list that may be very long.
type long struct {
	object any
	key    string
	length int
	item   func(int) any
}

// WithList returns a value for WriteJSON: object, whose empty list under key is
// filled with what convert makes of each item. The results are made and written
// one at a time, so that they are never all in memory.
func WithList[T, R any](object any, key string, items []T, convert func(T) R) any {
	var result R
	return long{object, key, len(items), func(i int) any {
		result = convert(items[i])
		return &result
	}}
}

func (l long) write(out *bytes.Buffer) {
	var object bytes.Buffer
	WriteJSON(&object, l.object)
	opening := []byte(`"` + l.key + `":[`) // no string can hold this, as its quotes would be escaped
	before, after, _ := bytes.Cut(object.Bytes(), opening)
	out.Write(before)
	out.Write(opening)
	encode := encoderTo(out)
	for i := range l.length {
		if i > 0 {
			out.WriteByte(',')
		}
		encode(l.item(i))
		out.Truncate(out.Len() - len("\n"))
	}
	out.Write(after)
}

// writeScript writes data as a classic script, which a page can load from file:// where it could not fetch JSON.
func writeScript(out *bytes.Buffer, value any) {
	out.WriteString("relnotesData(")
	WriteJSON(out, value)
	out.Bytes()[out.Len()-1] = ')'
}

// PutData adds data for the browser under a fixed name.
func (l *Ledger) PutData(name string, value any) {
	l.Write(name, func(out *bytes.Buffer) { writeScript(out, value) })
}

// PutHashedData adds data for the browser to a folder of Dir, and returns the hash that names it.
func (l *Ledger) PutHashedData(folder string, value any) (hash string) {
	Scratch(func(out *bytes.Buffer) {
		writeScript(out, value)
		hash = Hash(out.Bytes())
		l.Put(Dir+folder+"/"+hash+".js", out.Bytes())
	})
	return hash
}
