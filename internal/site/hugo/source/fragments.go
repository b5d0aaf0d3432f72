package source

import (
	"html/template"
	"reflect"
	"regexp"
	"sync"

	"relnotes/internal/site/pages"
)

// A fragment is a value that is shown in many places, and that one partial renders whatever the place. A note
// stands on two pages and in the upgrade data, and thousands of notes have the same badges. Each action of a template
// goes through reflection, so the build runs the partial once and gives the value its result, in renderedField.
// A layout shows that field, or calls the partial if it is missing, as it is under stock Hugo.
const renderedField = "rendered"

// fragmentLayouts names the partial that renders each type of fragment, and the one that shows the result
// if it also reads the fragment's own fields.
var fragmentLayouts = map[reflect.Type]struct{ renders, shows string }{
	reflect.TypeFor[*pages.Note]():   {renders: "note.html", shows: "sections.html"},
	reflect.TypeFor[*pages.Badges](): {renders: "note-badges.html"},
	reflect.TypeFor[*pages.Byline](): {renders: "note-byline.html"},
}

// Renderer runs a partial. It may be called from several goroutines.
type Renderer func(partial string, context map[string]any) template.HTML

type fragments struct {
	render Renderer
	kinds  map[reflect.Type]*fragmentKind
	// known holds what each pointer became.
	known sync.Map
}

type fragmentKind struct {
	partial string
	// given is the fields that the partial gets, and kept those that stay beside its result.
	given, kept []field
}

// Values returns the converter for a build, which renders each fragment as it first meets it.
func (p *Project) Values(render Renderer) *Values {
	kinds := map[reflect.Type]*fragmentKind{}
	for pointer, layouts := range fragmentLayouts {
		kinds[pointer] = &fragmentKind{
			partial: layouts.renders,
			given:   p.fieldsFor(layouts.renders, pointer.Elem()),
			kept:    p.fieldsFor(layouts.shows, pointer.Elem()),
		}
	}
	return &Values{fragments: &fragments{render: render, kinds: kinds}, equals: &sync.Map{}}
}

var fieldName = regexp.MustCompile(`\.([a-z_]+)`)

// fieldsFor returns the fields of a struct that a partial may read. Ours read only those that they name, and take
// a missing one for an empty one.
func (p *Project) fieldsFor(partial string, structure reflect.Type) []field {
	if p.hasOwnLayouts {
		return fieldsOf(structure)
	}
	named := map[string]bool{}
	for _, match := range fieldName.FindAllSubmatch(p.Files["layouts/_partials/"+partial], -1) {
		named[string(match[1])] = true
	}
	var fields []field
	for _, f := range fieldsOf(structure) {
		if named[f.name] {
			f.omitEmpty = true
			fields = append(fields, f)
		}
	}
	return fields
}

func (f *fragments) kindOf(pointer reflect.Type) *fragmentKind {
	if f == nil {
		return nil
	}
	return f.kinds[pointer]
}

func (v *Values) fragment(pointer reflect.Value, kind *fragmentKind) any {
	if object, known := v.fragments.known.Load(pointer.Interface()); known {
		return object
	}
	// The partial's context is soon garbage, which sharing its parts would keep alive.
	unshared := Values{fragments: v.fragments}
	object := v.object(pointer.Elem(), kind.kept)
	object[renderedField] = v.fragments.render(kind.partial, unshared.object(pointer.Elem(), kind.given))
	v.fragments.known.Store(pointer.Interface(), object)
	return object
}

// Note returns what note.html makes of a note. The values must be a build's.
func (v *Values) Note(note *pages.Note) string {
	return string(v.Of(note)[renderedField].(template.HTML))
}
