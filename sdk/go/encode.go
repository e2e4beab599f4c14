package drover

import (
	"encoding"
	"fmt"
	"math/big"
	"reflect"
	"strconv"
	"time"
	"unicode/utf8"

	"drover/internal/cbor"
)

// The host's limit.
const maxDepth = 200

var errTooDeep = fmt.Errorf("a value holds itself, or is nested more than %d deep", maxDepth)

// encode writes a value for the host.
func encode(value any) ([]byte, error) {
	var writer encoder
	err := writer.value(value)
	return writer.Writer, err
}

type encoder struct {
	cbor.Writer
	depth, pointers int
}

func (e *encoder) value(value any) error {
	if e.depth > maxDepth || e.pointers > 2*maxDepth {
		return errTooDeep
	}
	reflected := reflect.ValueOf(value)
	if value == nil || reflected.Kind() == reflect.Pointer && reflected.IsNil() {
		e.Head(cbor.Simple, cbor.Null)
		return nil
	}
	switch value := value.(type) {
	case *Map:
		return e.orderedMap(value)
	case Map:
		return e.orderedMap(&value)
	case *big.Int:
		return e.bigInteger(value)
	case big.Int:
		return e.bigInteger(&value)
	case time.Time:
		return e.timestamp(timestampOf(value))
	case Timestamp:
		return e.timestamp(value)
	case Marker:
		return e.marker(value)
	case omit:
		e.Head(cbor.Tag, tagOmit)
		return e.value(nil)
	case *time.Time, *Timestamp, *Marker:
		// What these point to is more than its text.
	case encoding.TextMarshaler:
		text, err := value.MarshalText()
		if err != nil {
			return err
		}
		return e.text(string(text))
	case error:
		return e.text(value.Error())
	}
	return e.byKind(reflected)
}

func (e *encoder) byKind(value reflect.Value) error {
	switch kind := value.Kind(); {
	case kind == reflect.Bool && value.Bool():
		e.Head(cbor.Simple, cbor.True)
	case kind == reflect.Bool:
		e.Head(cbor.Simple, cbor.False)
	case value.CanInt():
		e.Int(value.Int())
	case value.CanUint():
		e.Head(cbor.Unsigned, value.Uint())
	case kind == reflect.Float32:
		// Widened as it is, 0.1 would become 0.10000000149011612.
		shortest, _ := strconv.ParseFloat(strconv.FormatFloat(value.Float(), 'g', -1, 32), 64)
		e.Float(shortest)
	case value.CanFloat():
		e.Float(value.Float())
	case kind == reflect.String:
		return e.text(value.String())
	case kind == reflect.Slice || kind == reflect.Array:
		return e.list(value)
	case kind == reflect.Map:
		return e.entries(sortedEntries(value))
	case kind == reflect.Struct:
		return e.structure(value)
	case kind == reflect.Pointer:
		e.pointers++
		defer func() { e.pointers-- }()
		return e.value(value.Elem().Interface())
	default:
		return fmt.Errorf("a %s can't leave the plugin", value.Type())
	}
	return nil
}

func (e *encoder) text(text string) error {
	if !utf8.ValidString(text) {
		return &Error{Message: "a string that isn't UTF-8 can't leave the plugin", Hint: "use a []byte"}
	}
	e.Text(text)
	return nil
}

func (e *encoder) bigInteger(number *big.Int) error {
	major, tag := cbor.Unsigned, uint64(tagBigPositive)
	if number.Sign() < 0 {
		number, major, tag = new(big.Int).Not(number), cbor.Negative, tagBigNegative
	}
	switch {
	case number.IsUint64():
		e.Head(major, number.Uint64())
	default:
		e.Head(cbor.Tag, tag)
		e.Bytes(number.Bytes())
	}
	return nil
}

func (e *encoder) timestamp(stamp Timestamp) error {
	if _, err := stamp.Time(); err != nil {
		return err
	}
	if stamp.IsDate() {
		e.Head(cbor.Tag, tagDate)
	} else {
		e.Head(cbor.Tag, tagDateTime)
	}
	return e.text(stamp.text)
}

func (e *encoder) marker(marker Marker) error {
	if marker.undefined {
		e.Head(cbor.Tag, tagUndefined)
	} else {
		e.Head(cbor.Tag, tagFailed)
	}
	return e.text(marker.reason)
}
