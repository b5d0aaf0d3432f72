package source

import (
	"html/template"
	"reflect"
	"strings"
	"sync"

	"relnotes/internal/site/pages"
)

// Values turns page data into the maps and lists that Hugo would get by reading it as front matter. Notes are most of
// a site and stand on several pages each, so writing and parsing them would take longer than all the rest of a build.
type Values struct {
	// Render runs a partial, and may be called from several goroutines. Without it nothing is rendered or shared.
	Render func(partial string, context map[string]any) template.HTML

	// repeats holds what each pages.Repeated has become.
	repeats sync.Map
}

// Of converts a struct, or a pointer to one.
func (v *Values) Of(data any) map[string]any {
	object, _ := v.convert(reflect.ValueOf(data)).(map[string]any)
	return object
}

var (
	fragmentType = reflect.TypeFor[*pages.Fragment]()
	repeatedType = reflect.TypeFor[pages.Repeated]()
	// emptyList serves all, as most of a note's lists are empty.
	emptyList any = []any{}
)

// convert returns nil for a nil pointer or list.
func (v *Values) convert(value reflect.Value) any {
	switch value.Kind() {
	case reflect.String:
		return value.String()
	case reflect.Bool:
		return value.Bool()
	case reflect.Int:
		return value.Int()
	case reflect.Float64:
		return value.Float()
	case reflect.Slice:
		return v.list(value)
	case reflect.Struct:
		if v.Render != nil && value.Type().Implements(repeatedType) {
			return v.repeated(value)
		}
		return v.object(value)
	case reflect.Pointer:
		return v.pointee(value)
	}
	panic("page data cannot hold a " + value.Type().String())
}

func (v *Values) list(value reflect.Value) any {
	switch {
	case value.IsNil():
		return nil
	case value.Len() == 0:
		return emptyList
	}
	list := make([]any, value.Len())
	for i := range list {
		list[i] = v.convert(value.Index(i))
	}
	return list
}

func (v *Values) pointee(pointer reflect.Value) any {
	switch {
	case pointer.IsNil():
		return nil
	case pointer.Type() == fragmentType:
		return v.fragment(pointer.Interface().(*pages.Fragment))
	}
	return v.convert(pointer.Elem())
}

func (v *Values) fragment(fragment *pages.Fragment) any {
	if v.Render == nil {
		return v.Of(fragment.Data())
	}
	return fragment.Once(func() any {
		object := v.Of(fragment.Data())
		for i, partial := range fragment.Partials {
			markup := v.Render(partial.Layout, object)
			object[partial.Field] = markup
			for _, inner := range fragment.Partials[:i] {
				object[inner.Field] = within(markup, object[inner.Field].(template.HTML))
			}
		}
		return object
	})
}

// within returns inner as a part of outer if it is one, so that it need not be in memory twice.
func within(outer, inner template.HTML) template.HTML {
	if at := strings.Index(string(outer), string(inner)); at >= 0 {
		return outer[at : at+len(inner)]
	}
	return inner
}

func (v *Values) repeated(value reflect.Value) any {
	key := value.Interface().(pages.Repeated)
	if known, ok := v.repeats.Load(key); ok {
		return known
	}
	object, partial := v.object(value), key.Partial()
	object[partial.Field] = v.Render(partial.Layout, object)
	v.repeats.Store(key, object)
	return object
}

func (v *Values) object(value reflect.Value) map[string]any {
	type entry struct {
		name  string
		value any
	}
	const usualFields = 32
	entries := make([]entry, 0, usualFields)
	for _, f := range fieldsOf(value.Type()) {
		member := value.FieldByIndex(f.index)
		if f.omitEmpty && isEmpty(member) {
			continue
		}
		if converted := v.convert(member); converted != nil {
			entries = append(entries, entry{f.name, converted})
		}
	}
	object := make(map[string]any, len(entries))
	for _, e := range entries {
		object[e.name] = e.value
	}
	return object
}

func isEmpty(value reflect.Value) bool {
	return value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0
}

type field struct {
	name      string
	index     []int
	omitEmpty bool
}

var fieldsByType sync.Map

// fieldsOf returns the fields of a struct that have a JSON name, with those of the structs that it embeds.
func fieldsOf(structure reflect.Type) []field {
	if known, ok := fieldsByType.Load(structure); ok {
		return known.([]field)
	}
	var fields []field
	for _, f := range reflect.VisibleFields(structure) {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name != "" && name != "-" {
			fields = append(fields, field{name, f.Index, options == "omitempty" || options == "omitzero"})
		}
	}
	fieldsByType.Store(structure, fields)
	return fields
}
