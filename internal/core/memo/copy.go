package memo

import (
	"maps"
	"reflect"
)

// Copy returns a value that can be changed without changing the original, as far as exported fields lead. Pointers
// that were equal stay so. A pointer that is a key of swaps is not followed, but replaced by its value there.
func Copy[T any](original T, swaps map[any]any) T {
	c := copier{}
	maps.Copy(c, swaps)
	c.detach(reflect.ValueOf(&original).Elem())
	return original
}

// copier maps each pointer that it has met to its copy.
type copier map[any]any

// detach replaces all that a value points to by copies.
func (c copier) detach(value reflect.Value) {
	switch value.Kind() {
	case reflect.Struct:
		for i := range value.NumField() {
			if field := value.Field(i); field.CanSet() {
				c.detach(field)
			}
		}
	case reflect.Pointer:
		if !value.IsNil() {
			value.Set(c.pointer(value))
		}
	case reflect.Slice:
		if !value.IsNil() {
			value.Set(c.slice(value))
		}
	case reflect.Map:
		if !value.IsNil() {
			value.Set(c.table(value))
		}
	}
}

func (c copier) pointer(original reflect.Value) reflect.Value {
	if known, met := c[original.Interface()]; met {
		return reflect.ValueOf(known)
	}
	copied := reflect.New(original.Type().Elem())
	c[original.Interface()] = copied.Interface()
	copied.Elem().Set(original.Elem())
	c.detach(copied.Elem())
	return copied
}

func (c copier) slice(original reflect.Value) reflect.Value {
	copied := reflect.MakeSlice(original.Type(), original.Len(), original.Len())
	reflect.Copy(copied, original)
	for i := range copied.Len() {
		c.detach(copied.Index(i))
	}
	return copied
}

func (c copier) table(original reflect.Value) reflect.Value {
	copied := reflect.MakeMapWithSize(original.Type(), original.Len())
	detached := func(value reflect.Value) reflect.Value {
		own := reflect.New(value.Type()).Elem()
		own.Set(value)
		c.detach(own)
		return own
	}
	for key, value := range original.Seq2() {
		copied.SetMapIndex(detached(key), detached(value))
	}
	return copied
}
