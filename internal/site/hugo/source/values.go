package source

import (
	"html/template"
	"reflect"
	"strings"
	"sync"

	"relnotes/internal/site/pages"
)

// renderedField holds what its partial made of a fragment. Each action of a template goes through reflection, so a
// build runs the partial once. A layout shows that field, or calls the partial if it is missing, as under stock Hugo.
const renderedField = "rendered"

// Values turns page data into the maps and lists that Hugo would get by reading it as front matter. Notes are most of
// a site and stand on several pages each, so writing and parsing them would take longer than all the rest of a build.
type Values struct {
	// Render runs a partial, and may be called from several goroutines. Without it no fragment is rendered or shared.
	Render func(partial string, context map[string]any) template.HTML
}

// Of converts a struct, or a pointer to one.
func (v Values) Of(data any) map[string]any {
	object, _ := v.convert(reflect.ValueOf(data)).(map[string]any)
	return object
}

var (
	fragmentType = reflect.TypeFor[*pages.Fragment]()
	// emptyList serves all, as most of a note's lists are empty.
	emptyList any = []any{}
)

// convert returns nil for a nil pointer or list.
func (v Values) convert(value reflect.Value) any {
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
		return v.object(value)
	case reflect.Pointer:
		return v.pointee(value)
	}
	panic("page data cannot hold a " + value.Type().String())
}

func (v Values) list(value reflect.Value) any {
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

func (v Values) pointee(pointer reflect.Value) any {
	switch {
	case pointer.IsNil():
		return nil
	case pointer.Type() == fragmentType:
		return v.fragment(pointer.Interface().(*pages.Fragment))
	}
	return v.convert(pointer.Elem())
}

func (v Values) fragment(fragment *pages.Fragment) any {
	if v.Render == nil {
		return v.Of(fragment.Data())
	}
	return fragment.Once(func() any {
		object := v.Of(fragment.Data())
		if fragment.Partial != "" {
			object[renderedField] = v.Render(fragment.Partial, object)
		}
		return object
	})
}

func (v Values) object(value reflect.Value) map[string]any {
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
			fields = append(fields, field{name, f.Index, options == "omitempty"})
		}
	}
	fieldsByType.Store(structure, fields)
	return fields
}
