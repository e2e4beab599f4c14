package drover

import (
	"encoding"
	"fmt"
	"math/big"
	"reflect"
	"time"
)

// As converts a value to T, as arguments are converted. Unlike a type assertion it fills structs, slices and maps,
// says what was wrong, and turns a [Marker] into its error.
func As[T any](value any) (T, error) {
	// The author may have built the value, from types that the host never sends.
	encoded, err := encode(value)
	if err != nil {
		var zero T
		return zero, err
	}
	return convert[T](decode(encoded))
}

// Get converts the value of a key to T, as [As] does. A missing key is undefined.
func Get[T any](mapping *Map, key any) (T, error) {
	value, found := mapping.Get(key)
	if !found {
		var zero T
		return zero, Undefined(fmt.Sprintf("the mapping has no key '%v'", key)).Err()
	}
	return As[T](value)
}

// convert is As, for a value that decode has just made.
func convert[T any](value any) (converted T, err error) {
	err = assign(reflect.ValueOf(&converted).Elem(), value)
	return converted, err
}

// assign stores a decoded value in a target that is still zero.
func assign(target reflect.Value, value any) error {
	if value != nil && reflect.TypeOf(value).AssignableTo(target.Type()) {
		target.Set(reflect.ValueOf(value))
		return nil
	}
	if marker, isMarker := value.(Marker); isMarker && target.Kind() != reflect.Pointer {
		return marker.Err()
	}
	switch pointer := target.Addr().Interface().(type) {
	case **Map:
		// Null is refused, since it would read as empty.
		return mismatch("a mapping", value)
	case *Map:
		return assignCopy(pointer, value, "a mapping")
	case *big.Int:
		if small, isSmall := value.(int); isSmall {
			value = big.NewInt(int64(small))
		}
		return assignCopy(pointer, value, "an integer")
	case *time.Time:
		if stamp, isStamp := value.(Timestamp); isStamp {
			moment, err := stamp.Time()
			*pointer = moment
			return err
		}
		return assignText(pointer, value, "a date")
	case *Timestamp:
		return mismatch("a date", value)
	case *Marker:
		return mismatch("something undefined", value)
	case encoding.TextUnmarshaler:
		return assignText(pointer, value, "text")
	}
	return assignByKind(target, value)
}

func assignCopy[T any](target *T, value any, expected string) error {
	source, matches := value.(*T)
	if !matches {
		return mismatch(expected, value)
	}
	*target = *source
	return nil
}

func assignText(target encoding.TextUnmarshaler, value any, expected string) error {
	if text, isText := value.(string); isText {
		return target.UnmarshalText([]byte(text))
	}
	return mismatch(expected, value)
}

func assignByKind(target reflect.Value, value any) error {
	switch kind := target.Kind(); {
	case value == nil && (kind == reflect.Pointer || kind == reflect.Interface):
		return nil
	case kind == reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		return assign(target.Elem(), value)
	case kind == reflect.Bool:
		return assignScalar(target.SetBool, value, "a boolean")
	case kind == reflect.String:
		return assignScalar(target.SetString, value, "text")
	case target.CanInt() || target.CanUint():
		return assignInteger(target, value)
	case target.CanFloat():
		return assignFloat(target, value)
	case kind == reflect.Slice || kind == reflect.Array:
		return assignList(target, value)
	case kind == reflect.Map:
		return assignMap(target, value)
	case kind == reflect.Struct:
		return assignStruct(target, value)
	}
	return fmt.Errorf("a %s can't hold %s", target.Type(), describe(value))
}

func assignScalar[T any](set func(T), value any, expected string) error {
	scalar, matches := value.(T)
	if !matches {
		return mismatch(expected, value)
	}
	set(scalar)
	return nil
}

func assignInteger(target reflect.Value, value any) error {
	small, isSmall := value.(int)
	large, isLarge := value.(*big.Int)
	switch {
	case !isSmall && !isLarge:
		return mismatch("an integer", value)
	case isSmall && target.CanInt() && !target.OverflowInt(int64(small)):
		target.SetInt(int64(small))
	case isSmall && target.CanUint() && small >= 0 && !target.OverflowUint(uint64(small)):
		target.SetUint(uint64(small))
	case isLarge && target.CanUint() && large.IsUint64() && !target.OverflowUint(large.Uint64()):
		target.SetUint(large.Uint64())
	default:
		return fmt.Errorf("%v is out of range for %s", value, target.Kind())
	}
	return nil
}

func assignFloat(target reflect.Value, value any) error {
	switch number := value.(type) {
	case int:
		value = float64(number)
	case *big.Int:
		value, _ = number.Float64()
	case float64:
		if target.OverflowFloat(number) {
			return fmt.Errorf("%v is out of range for %s", value, target.Kind())
		}
	}
	return assignScalar(target.SetFloat, value, "a number")
}

func mismatch(expected string, value any) error {
	if marker, isMarker := value.(Marker); isMarker {
		return marker.Err()
	}
	return fmt.Errorf("expected %s, not %s", expected, describe(value))
}

// describe names the type alone, since the value may be a secret.
func describe(value any) string {
	switch value.(type) {
	case nil:
		return "null"
	case bool:
		return "a boolean"
	case int, *big.Int:
		return "an integer"
	case float64:
		return "a float"
	case string:
		return "text"
	case []byte:
		return "bytes"
	case Timestamp:
		return "a date"
	case []any:
		return "a list"
	case *Map:
		return "a mapping"
	case omit:
		return "omit"
	}
	return "something undefined"
}
