// Package env reads the environment. To ask for a variable that isn't granted ends the call with a denial, where
// os.Getenv would take it for unset.
package env

import (
	"drover/internal/wire"
	host "drover/internal/wit/imports/drover_plugin_env"
)

// Lookup returns a variable, and whether it is set.
func Lookup(name string) (string, bool) {
	found := host.Get(wire.OSString(name))
	return found.SomeOr(""), found.IsSome()
}

// All returns the variables that are granted.
func All() map[string]string {
	all := map[string]string{}
	for _, variable := range host.All() {
		all[variable.F0] = variable.F1
	}
	return all
}
