package drover

import (
	"fmt"
	"reflect"
	"slices"
)

func assignList(target reflect.Value, value any) error {
	if target.Type().Elem().Kind() == reflect.Uint8 {
		return assignBytes(target, value)
	}
	items, isList := value.([]any)
	if !isList {
		return mismatch("a list", value)
	}
	if err := resize(target, len(items)); err != nil {
		return err
	}
	for position, item := range items {
		if err := assign(target.Index(position), item); err != nil {
			return within(fmt.Sprintf("item %d", position), err)
		}
	}
	return nil
}

func assignBytes(target reflect.Value, value any) error {
	if text, isText := value.(string); isText {
		value = []byte(text)
	}
	bytes, isBytes := value.([]byte)
	if !isBytes {
		return mismatch("bytes or text", value)
	}
	if err := resize(target, len(bytes)); err != nil {
		return err
	}
	copy(target.Bytes(), bytes)
	return nil
}

func resize(list reflect.Value, length int) error {
	if list.Kind() == reflect.Slice {
		list.Set(reflect.MakeSlice(list.Type(), length, length))
	} else if list.Len() != length {
		return fmt.Errorf("expected a length of %d, not %d", list.Len(), length)
	}
	return nil
}

func assignMap(target reflect.Value, value any) error {
	mapping, isMap := value.(*Map)
	if !isMap {
		return mismatch("a mapping", value)
	}
	target.Set(reflect.MakeMap(target.Type()))
	for key, value := range mapping.All() {
		newKey, newValue := reflect.New(target.Type().Key()).Elem(), reflect.New(target.Type().Elem()).Elem()
		if err := assign(newKey, key); err != nil {
			return within("a key", err)
		}
		if !newKey.Comparable() {
			return fmt.Errorf("a Go map can't have %s as a key", describe(key))
		}
		if err := assign(newValue, value); err != nil {
			return within(fmt.Sprintf("'%v'", key), err)
		}
		target.SetMapIndex(newKey, newValue)
	}
	return nil
}

// assignStruct reads only the keys that have a field, so a lazy mapping works out no others.
func assignStruct(target reflect.Value, value any) error {
	mapping, isMap := value.(*Map)
	if !isMap {
		return mismatch("a mapping", value)
	}
	fields, err := fieldsOf(target.Type())
	if err != nil {
		return err
	}
	for _, field := range fields {
		slot := target.FieldByIndex(field.index)
		if field.rest {
			err = assign(slot, unclaimed(mapping, fields))
		} else if value, found := mapping.Get(field.name); found {
			err = within("'"+field.name+"'", assign(slot, value))
		} else {
			err = field.setDefault(slot)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// unclaimed returns the entries that no field is named for.
func unclaimed(mapping *Map, fields []field) *Map {
	others := new(Map)
	for key, value := range mapping.All() {
		if !slices.ContainsFunc(fields, func(known field) bool { return !known.rest && key == known.name }) {
			others.entries = append(others.entries, entry{key, value})
		}
	}
	return others
}
