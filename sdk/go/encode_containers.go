package drover

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"drover/internal/cbor"
)

func (e *encoder) member(value any) error {
	e.depth++
	err := e.value(value)
	e.depth--
	return err
}

func (e *encoder) list(list reflect.Value) error {
	if list.Type().Elem().Kind() == reflect.Uint8 {
		e.Bytes(bytesOf(list))
		return nil
	}
	e.Head(cbor.Array, uint64(list.Len()))
	for position := range list.Len() {
		if err := e.member(list.Index(position).Interface()); err != nil {
			return err
		}
	}
	return nil
}

func bytesOf(list reflect.Value) []byte {
	if list.Kind() == reflect.Slice {
		return list.Bytes()
	}
	addressable := reflect.New(list.Type()).Elem()
	addressable.Set(list)
	return addressable.Bytes()
}

func (e *encoder) orderedMap(mapping *Map) error {
	if mapping.lazy == nil {
		return e.entries(mapping.entries)
	}
	if mapping.lazy.call != current {
		return errExpired
	}
	e.Head(cbor.Tag, tagLazyMap)
	return e.value([]any{mapping.lazy.handle, mapping.lazy.typeName})
}

func (e *encoder) entries(entries []entry) error {
	e.Head(cbor.Map, uint64(len(entries)))
	for _, entry := range entries {
		start := len(e.Writer)
		if err := e.member(entry.key); err != nil {
			return err
		}
		if major := cbor.Major(e.Writer[start] >> 5); major == cbor.Array || major == cbor.Map {
			return fmt.Errorf("a map's key must be a scalar, not a %T", entry.key)
		}
		if err := e.member(entry.value); err != nil {
			return err
		}
	}
	return nil
}

func (e *encoder) structure(structure reflect.Value) error {
	fields, err := fieldsOf(structure.Type())
	if err != nil {
		return err
	}
	entries := make([]entry, 0, len(fields))
	for _, field := range fields {
		if value := structure.FieldByIndex(field.index); !field.omitZero || !value.IsZero() {
			entries = append(entries, entry{field.name, value.Interface()})
		}
	}
	return e.entries(entries)
}

// Go's maps have a random order, which would make a task's result differ from run to run.
func sortedEntries(mapping reflect.Value) []entry {
	entries := make([]entry, 0, mapping.Len())
	for cursor := mapping.MapRange(); cursor.Next(); {
		entries = append(entries, entry{cursor.Key().Interface(), cursor.Value().Interface()})
	}
	slices.SortFunc(entries, func(left, right entry) int { return compareKeys(left.key, right.key) })
	return entries
}

func compareKeys(leftKey, rightKey any) int {
	switch left, right := reflect.ValueOf(leftKey), reflect.ValueOf(rightKey); {
	case left.Kind() != right.Kind():
		return cmp.Compare(left.Kind(), right.Kind())
	case left.Kind() == reflect.String:
		return cmp.Compare(left.String(), right.String())
	case left.CanInt():
		return cmp.Compare(left.Int(), right.Int())
	case left.CanUint():
		return cmp.Compare(left.Uint(), right.Uint())
	case left.CanFloat():
		return cmp.Compare(left.Float(), right.Float())
	}
	return cmp.Compare(fmt.Sprint(leftKey), fmt.Sprint(rightKey))
}
