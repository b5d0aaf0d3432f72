package source

import (
	"reflect"
	"strings"
	"sync"
)

// Values turns page data into what Hugo would get by reading it as JSON. Notes are most of a site and stand on
// several pages each, so writing and parsing them would take longer than all the rest of a build.
//
// The zero value is ready, for any goroutine.
type Values struct {
	fragments *fragments
	// equals, if it is set, holds what each comparable struct became. Many pages have the same link or count.
	equals *sync.Map
}

// Of converts a struct, or a pointer to one.
func (v *Values) Of(data any) map[string]any {
	object, _ := v.convert(reflect.ValueOf(data)).(map[string]any)
	return object
}

func (v *Values) convert(value reflect.Value) any {
	switch value.Kind() {
	case reflect.String:
		return value.String()
	case reflect.Bool:
		return value.Bool()
	case reflect.Int:
		return float64(value.Int())
	case reflect.Float64:
		return value.Float()
	case reflect.Slice:
		return v.list(value)
	case reflect.Struct:
		return v.structure(value)
	case reflect.Pointer:
		return v.pointee(value)
	}
	panic("page data cannot hold a " + value.Type().String())
}

func (v *Values) list(value reflect.Value) any {
	if value.IsNil() {
		return nil
	}
	list := make([]any, value.Len())
	for i := range list {
		list[i] = v.convert(value.Index(i))
	}
	return list
}

func (v *Values) pointee(pointer reflect.Value) any {
	if pointer.IsNil() {
		return nil
	}
	if kind := v.fragments.kindOf(pointer.Type()); kind != nil {
		return v.fragment(pointer, kind)
	}
	return v.convert(pointer.Elem())
}

func (v *Values) structure(value reflect.Value) any {
	if v.equals == nil || !value.Type().Comparable() {
		return v.object(value, fieldsOf(value.Type()))
	}
	key := value.Interface()
	object, known := v.equals.Load(key)
	if !known {
		object, _ = v.equals.LoadOrStore(key, v.object(value, fieldsOf(value.Type())))
	}
	return object
}

func (v *Values) object(value reflect.Value, fields []field) map[string]any {
	object := map[string]any{}
	for _, f := range fields {
		member := value.FieldByIndex(f.index)
		if !f.omitEmpty || !isEmpty(member) {
			object[f.name] = v.convert(member)
		}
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
