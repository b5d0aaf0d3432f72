package asset

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestWriteJSONAgreesWithTheStandardLibrary(t *testing.T) {
	type row struct {
		Text string   `json:"text"`
		More []string `json:"more,omitempty"`
	}
	type object struct {
		Title string `json:"title"`
		Rows  []row  `json:"rows"`
		After map[string]string
	}
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{`"rows":[`, `"`, `\`, "<b>&", "\x01", "\n\t", "é", "日本", "🎉", "\u2028", "plain words that fill a vector register"}
	text := func() string {
		var out strings.Builder
		for range random.IntN(8) {
			out.WriteString(pieces[random.IntN(len(pieces))])
		}
		return out.String()
	}
	for range 500 {
		shell := object{text(), []row{}, map[string]string{text(): text(), text(): text()}}
		whole := shell
		for range random.IntN(4) {
			whole.Rows = append(whole.Rows, row{text(), strings.Fields(text())})
		}
		var want bytes.Buffer
		standard := json.NewEncoder(&want)
		standard.SetEscapeHTML(false)
		if err := standard.Encode(whole); err != nil {
			t.Fatal(err)
		}
		for _, value := range []any{whole, WithList(shell, "rows", whole.Rows, func(r row) row { return r })} {
			var got bytes.Buffer
			if WriteJSON(&got, value); got.String() != want.String() {
				t.Fatalf("%T\n got %s\nwant %s", value, &got, &want)
			}
		}
	}
}
