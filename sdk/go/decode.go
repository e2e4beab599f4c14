package drover

import (
	"fmt"
	"math"
	"math/big"

	"drover/internal/cbor"
)

const (
	tagDateTime    = 0
	tagBigPositive = 2
	tagBigNegative = 3
	tagDate        = 1004
	tagUndefined   = 41001
	tagFailed      = 41002
	tagOmit        = 41003
	tagLazyMap     = 41004
)

// decode reads a value from the host, as an any holds it.
func decode(bytes []byte) any {
	reader := cbor.Reader(bytes)
	return readValue(&reader)
}

func readValue(reader *cbor.Reader) any {
	switch head := reader.Head(); head.Major {
	case cbor.Unsigned, cbor.Negative:
		return readInteger(head)
	case cbor.Bytes:
		return reader.Take(head.Argument)
	case cbor.Text:
		return string(reader.Take(head.Argument))
	case cbor.Array:
		items := make([]any, 0, head.Argument)
		for reader.More(head, len(items)) {
			items = append(items, readValue(reader))
		}
		return items
	case cbor.Map:
		entries := make([]entry, 0, head.Argument)
		for reader.More(head, len(entries)) {
			entries = append(entries, entry{readValue(reader), readValue(reader)})
		}
		return &Map{entries: entries}
	case cbor.Tag:
		return tagged(head.Argument, readValue(reader))
	default:
		return readSimple(head)
	}
}

func readInteger(head cbor.Head) any {
	switch negative := head.Major == cbor.Negative; {
	case head.Argument > math.MaxInt:
		return signed(new(big.Int).SetUint64(head.Argument), negative)
	case negative:
		return ^int(head.Argument)
	default:
		return int(head.Argument)
	}
}

func signed(magnitude *big.Int, negative bool) any {
	if negative {
		magnitude.Not(magnitude)
	}
	if magnitude.IsInt64() {
		return int(magnitude.Int64())
	}
	return magnitude
}

func readSimple(head cbor.Head) any {
	if number, isFloat := head.Float(); isFloat {
		return number
	}
	if head.Argument == cbor.Null {
		return nil
	}
	return head.Argument == cbor.True
}

func tagged(tag uint64, content any) any {
	switch tag {
	case tagDateTime, tagDate:
		return Timestamp{content.(string)}
	case tagBigPositive, tagBigNegative:
		return signed(new(big.Int).SetBytes(content.([]byte)), tag == tagBigNegative)
	case tagUndefined, tagFailed:
		return Marker{content.(string), tag == tagUndefined}
	case tagOmit:
		return Omit
	case tagLazyMap:
		parts := content.([]any)
		return &Map{lazy: &lazyMap{uint32(parts[0].(int)), parts[1].(string), current}}
	}
	panic(fmt.Sprintf("the host sent a value with the tag %d, which the contract doesn't have", tag))
}
