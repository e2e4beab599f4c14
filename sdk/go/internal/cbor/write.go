package cbor

import (
	"encoding/binary"
	"math"
)

// Writer holds what has been written.
type Writer []byte

// Head starts an item.
func (w *Writer) Head(major Major, argument uint64) {
	first := byte(major) << 5
	switch {
	case argument < oneByte:
		*w = append(*w, first|byte(argument))
	case argument <= math.MaxUint8:
		*w = append(*w, first|oneByte, byte(argument))
	case argument <= math.MaxUint16:
		*w = binary.BigEndian.AppendUint16(append(*w, first|twoBytes), uint16(argument))
	case argument <= math.MaxUint32:
		*w = binary.BigEndian.AppendUint32(append(*w, first|fourBytes), uint32(argument))
	default:
		*w = binary.BigEndian.AppendUint64(append(*w, first|eightBytes), argument)
	}
}

// Int writes an integer.
func (w *Writer) Int(number int64) {
	if number < 0 {
		w.Head(Negative, uint64(^number))
	} else {
		w.Head(Unsigned, uint64(number))
	}
}

// Float writes a float.
func (w *Writer) Float(number float64) {
	*w = binary.BigEndian.AppendUint64(append(*w, byte(Simple)<<5|eightBytes), math.Float64bits(number))
}

// Bytes writes a byte string.
func (w *Writer) Bytes(bytes []byte) {
	w.Head(Bytes, uint64(len(bytes)))
	*w = append(*w, bytes...)
}

// Text writes text, which must be UTF-8.
func (w *Writer) Text(text string) {
	w.Head(Text, uint64(len(text)))
	*w = append(*w, text...)
}
