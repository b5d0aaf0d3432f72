package asset

import (
	"bytes"
	"encoding/json"
)

// WriteJSON writes plain data, which always encodes, and a line break.
func WriteJSON(out *bytes.Buffer, value any) {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
}

// writeScript writes data as a classic script, which a page can load from file:// where it could not fetch JSON.
func writeScript(out *bytes.Buffer, value any) {
	out.WriteString("relnotesData(")
	WriteJSON(out, value)
	out.Truncate(out.Len() - len("\n"))
	out.WriteString(")")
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
