package drover

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
)

// String writes the map as fmt writes Go's own, but in its order.
func (m Map) String() string {
	var entries []string
	for key, value := range m.All() {
		entries = append(entries, fmt.Sprintf("%v:%v", key, value))
	}
	return "map[" + strings.Join(entries, " ") + "]"
}

// MarshalJSON writes an object in the map's order. A key that isn't text is quoted, as in "80".
func (m Map) MarshalJSON() ([]byte, error) {
	if _, err := encode(&m); err != nil {
		return nil, err // The encoder below would never return from a cycle.
	}
	out := bytes.NewBufferString("{")
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false) // The caller's encoder decides that.
	for key, value := range m.All() {
		name, err := json.Marshal(key)
		if err != nil {
			return nil, err
		}
		if name[0] != '"' {
			name = fmt.Appendf(nil, `"%s"`, name)
		}
		if out.Len() > 1 {
			out.WriteByte(',')
		}
		out.Write(append(name, ':'))
		if err := encoder.Encode(value); err != nil {
			return nil, err
		}
	}
	return append(out.Bytes(), '}'), nil
}
