// Package vars has the variables of the host and task that a lookup or a controller half is called for.
package vars

import (
	"fmt"

	"drover"
	"drover/internal/wire"
	host "drover/internal/wit/imports/drover_plugin_vars"
)

// Lookup returns a variable, templated, and whether it is set. If its template fails, it is or holds a marker.
func Lookup(name string) (any, bool) {
	found := host.Get(wire.OSString(name))
	if found.IsNone() {
		return nil, false
	}
	return wire.Decode(found.Some()), true
}

// Get converts a variable to T, as drover.As does. If it is not set, the error is drover.ErrUndefined.
func Get[T any](name string) (value T, err error) {
	found, isSet := Lookup(name)
	if !isSet {
		return value, drover.Undefined(fmt.Sprintf("'%s' is undefined", name)).Err()
	}
	if value, err = drover.As[T](found); err != nil {
		err = fmt.Errorf("the variable '%s': %w", name, err)
	}
	return value, err
}

// Names returns those of the variables that are granted.
func Names() []string { return host.Names() }
