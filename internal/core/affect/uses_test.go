package affect

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"

	"relnotes/internal/harness"
)

var formNames = map[Form]string{
	BareFlag: "bareFlag", OwnFlag: "ownFlag", ForeignFlag: "foreignFlag", Setting: "setting", Field: "field",
	FieldValue: "fieldValue", Word: "word", Gate: "gate", Qualified: "qualified", API: "api", Kind: "kind",
	Variable: "variable", Identifier: "identifier",
}

// useCase is a text with all its objects and all its uses, so that one too many fails as one too few does.
type useCase struct {
	Name, Text    string
	Objects, Uses []string
}

func useCases(t *testing.T) []useCase { return harness.Cases[useCase](t, "testdata/uses.json") }

func TestWhatATextUses(t *testing.T) {
	for _, c := range useCases(t) {
		uses, objects := scan(File{Text: c.Text}, []string{"dockd"})
		var gotObjects, gotUses []string
		for _, object := range objects {
			gotObjects = append(gotObjects, fmt.Sprint(object.Line, " ", object))
		}
		for _, use := range uses {
			if use.Form != API && use.Form != Kind { // These follow from the objects.
				gotUses = append(gotUses, fmt.Sprint(use.Line, " ", use.Written, " ", formNames[use.Form]))
			}
		}
		gotUses = slices.Compact(gotUses)
		if !slices.Equal(gotObjects, c.Objects) || !slices.Equal(gotUses, c.Uses) {
			t.Errorf("%s: got %q and %q", c.Name, gotObjects, gotUses)
		}
	}
}

// randomValue returns nested maps and lists, and adds each object among them to objects.
func randomValue(random *rand.Rand, depth int, objects *[]string) any {
	scalars := []any{"a: b", "# no comment", "it's", `say "hi"`, "[x", "{y", "- z", "one\ntwo", "", 3, true}
	if depth == 0 || random.IntN(4) == 0 {
		return scalars[random.IntN(len(scalars))]
	}
	if random.IntN(3) == 0 {
		return []any{randomValue(random, depth-1, objects), randomValue(random, depth-1, objects)}
	}
	object := Object{APIVersion: fmt.Sprintf("g%d/v1", len(*objects)), Kind: fmt.Sprintf("Kind%d", len(*objects))}
	*objects = append(*objects, object.String())
	fields := yaml.MapSlice{
		{Key: "apiVersion", Value: object.APIVersion}, {Key: "kind", Value: object.Kind},
		{Key: "one", Value: randomValue(random, depth-1, objects)},
		{Key: "two", Value: randomValue(random, depth-1, objects)},
	}
	random.Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
	return fields
}

func TestEveryObjectIsFoundInWhatALibraryWrites(t *testing.T) {
	styles := [][]yaml.EncodeOption{
		{}, {yaml.Indent(4), yaml.IndentSequence(true)}, {yaml.UseSingleQuote(true)}, {yaml.JSON()},
		{yaml.UseLiteralStyleIfMultiline(true)},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 500 {
		var want, got []string
		text, err := yaml.MarshalWithOptions(randomValue(random, 4, &want), styles[round%len(styles)]...)
		_, objects := scan(File{Text: string(text)}, nil)
		for _, object := range objects {
			got = append(got, object.String())
		}
		if err != nil || !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Fatalf("got %q, want %q, and the error %v, in:\n%s", got, want, err, text)
		}
	}
}

func FuzzScanAndRead(f *testing.F) {
	f.Add("apiVersion: a/v1\nkind: One\nargs: [--a-b=C, {\"d\": 'e'}]")
	f.Add("Removed `--a` and a.b/v1beta1 in v1.2; use v1 instead:\n- " + strings.Repeat("[", 200))
	f.Fuzz(func(t *testing.T, text string) {
		inventory := Take([]File{{Text: text}}, []string{"a"})
		match := inventory.Match((&Vocabulary{}).read(noteText{markdown: text, breaks: true}).mentions)
		if match != nil && match.At[0].Line < 1 {
			t.Errorf("a match has no line: %+v", match)
		}
	})
}
