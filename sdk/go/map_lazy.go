package drover

import (
	"errors"

	mappings "drover/internal/wit/imports/drover_plugin_mappings"
)

var errExpired = errors.New("a mapping such as hostvars was kept from an earlier call, and can no longer be read")

// lazyMap is a mapping that stays in the host.
type lazyMap struct {
	handle   uint32
	typeName string
	// In any other call, the handle would name another mapping.
	call *callState
}

func (l *lazyMap) liveHandle() uint32 {
	if l.call != current {
		panic(errExpired)
	}
	return l.handle
}

func (l *lazyMap) keys() []any { return decode(mappings.Keys(l.liveHandle())).([]any) }

func (l *lazyMap) get(key any) (any, bool) {
	encoded, err := encode(key)
	if err != nil {
		return nil, false
	}
	found := mappings.Get(l.liveHandle(), encoded)
	if found.IsNone() {
		return nil, false
	}
	return decode(found.Some()), true
}

func (l *lazyMap) all(yield func(key, value any) bool) {
	for _, key := range l.keys() {
		if value, found := l.get(key); found && !yield(key, value) {
			return
		}
	}
}
