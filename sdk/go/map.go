package drover

import (
	"iter"
	"math/big"
	"slices"
)

// Map is a mapping that keeps its order, and whose keys are scalars of any type. The zero value is empty and ready to
// use, and a nil *Map reads as empty.
//
// The host works out some mappings, such as hostvars, as they are read. In those an entry that fails is a [Marker],
// and what has not been read is gone once the call returns.
type Map struct {
	entries []entry
	// Positions by identity. It is made on the first search, since most maps are only passed along.
	index map[any]int
	lazy  *lazyMap
}

type entry struct{ key, value any }

// Get returns the value of a key, and whether there is one.
func (m *Map) Get(key any) (any, bool) {
	if m == nil {
		return nil, false
	}
	if m.lazy != nil {
		return m.lazy.get(key)
	}
	if position, found := m.find(key); found {
		return m.entries[position].value, true
	}
	return nil, false
}

// Set replaces the value of a key where it stands, or adds the key at the end. It returns the map.
func (m *Map) Set(key, value any) *Map {
	m.load()
	if position, found := m.find(key); found {
		m.entries[position].value = value
		return m
	}
	m.index[identity(key)] = len(m.entries)
	m.entries = append(m.entries, entry{key, value})
	return m
}

// Delete removes a key, if it is there.
func (m *Map) Delete(key any) {
	if m == nil {
		return
	}
	m.load()
	if position, found := m.find(key); found {
		m.entries, m.index = slices.Delete(m.entries, position, position+1), nil
	}
}

// Len returns the number of keys.
func (m *Map) Len() int {
	if m == nil || m.lazy != nil {
		return len(m.Keys())
	}
	return len(m.entries)
}

// Keys returns the keys in order. It works out no value.
func (m *Map) Keys() []any {
	if m == nil {
		return nil
	}
	if m.lazy != nil {
		return m.lazy.keys()
	}
	keys := make([]any, len(m.entries))
	for position, entry := range m.entries {
		keys[position] = entry.key
	}
	return keys
}

// All yields the keys and values that the map has when the loop begins, so the loop may change it.
func (m *Map) All() iter.Seq2[any, any] {
	switch {
	case m == nil:
		return func(func(any, any) bool) {}
	case m.lazy != nil:
		return m.lazy.all
	}
	return func(yield func(key, value any) bool) {
		for _, entry := range slices.Clone(m.entries) {
			if !yield(entry.key, entry.value) {
				return
			}
		}
	}
}

func (m *Map) load() {
	if m.lazy == nil {
		return
	}
	for key, value := range m.lazy.all {
		m.entries = append(m.entries, entry{key, value})
	}
	m.lazy = nil
}

func (m *Map) find(key any) (int, bool) {
	if m.index == nil {
		m.index = make(map[any]int, len(m.entries))
		for position, entry := range m.entries {
			m.index[identity(entry.key)] = position
		}
	}
	position, found := m.index[identity(key)]
	return position, found
}

// identity is the same for keys that the host can't tell apart, such as uint16(80) and 80.
func identity(key any) any {
	type encoded string
	switch key.(type) {
	case nil, bool, int, float64, string:
		return key
	}
	bytes, err := encode(key)
	if err != nil {
		// The map is refused if it is ever sent.
		return new(byte)
	}
	switch plain := decode(bytes); plain.(type) {
	case *big.Int, []byte, []any, *Map:
		return encoded(bytes)
	default:
		return plain
	}
}
