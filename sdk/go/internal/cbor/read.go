// Package cbor reads and writes the items that the contract's values are made of.
package cbor

import "math"

// Major is the type of an item.
type Major byte

// The major types, in the order of RFC 8949.
const (
	Unsigned Major = iota
	Negative
	Bytes
	Text
	Array
	Map
	Tag
	Simple
)

// The simple values.
const (
	False = 20
	True  = 21
	Null  = 22
)

const (
	oneByte    = 24
	twoBytes   = 25
	fourBytes  = 26
	eightBytes = 27
	indefinite = 31
	stop       = 0xff
)

// Head is the start of an item.
type Head struct {
	Major Major
	// Argument is a number, a length, a tag, a simple value or a float's bits.
	Argument uint64
	width    byte
}

// Reader holds what is left to read. It comes from the host, which is trusted to send well-formed items.
type Reader []byte

// Head reads the start of the next item.
func (r *Reader) Head() Head {
	first := r.Take(1)[0]
	head := Head{Major: Major(first >> 5), width: first & 31}
	switch {
	case head.width < oneByte:
		head.Argument = uint64(head.width)
	case head.width <= eightBytes:
		for _, next := range r.Take(1 << (head.width - oneByte)) {
			head.Argument = head.Argument<<8 | uint64(next)
		}
	}
	return head
}

// Take reads some bytes, without copying them.
func (r *Reader) Take(count uint64) []byte {
	taken := (*r)[:count:count]
	*r = (*r)[count:]
	return taken
}

// More says whether an array or a map goes on after that many of its members.
func (r *Reader) More(container Head, read int) bool {
	if container.width != indefinite {
		return uint64(read) < container.Argument
	}
	if (*r)[0] != stop {
		return true
	}
	r.Take(1)
	return false
}

// Float returns the float that a Simple item is, if it is one.
func (h Head) Float() (float64, bool) {
	switch h.width {
	case twoBytes:
		return half(uint16(h.Argument)), true
	case fourBytes:
		return float64(math.Float32frombits(uint32(h.Argument))), true
	}
	return math.Float64frombits(h.Argument), h.width == eightBytes
}

func half(bits uint16) float64 {
	exponent, fraction := int(bits>>10&31), float64(bits&1023)
	magnitude := math.Ldexp(fraction+1024, exponent-25)
	switch {
	case exponent == 0:
		magnitude = math.Ldexp(fraction, -24)
	case exponent == 31 && fraction == 0:
		magnitude = math.Inf(1)
	case exponent == 31:
		magnitude = math.NaN()
	}
	return math.Copysign(magnitude, float64(int16(bits)))
}
