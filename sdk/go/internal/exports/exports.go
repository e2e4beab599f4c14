// Package exports has the functions that the generated bindings call. The package drover sets them: it imports the
// bindings, so they can't import it.
package exports

import (
	"drover/internal/wire"
	events "drover/internal/wit/imports/drover_plugin_events"
	contract "drover/internal/wit/imports/drover_plugin_types"
	types "drover/internal/wit/types"
)

// Each is the interface of that name in the contract.
var (
	Filter struct {
		Apply func(name string, arguments, keywords []byte) wire.Reply[[]byte]
		Test  func(name string, arguments, keywords []byte) wire.Reply[bool]
	}
	Lookup struct {
		Run func(name string, terms, options []byte) wire.Reply[[]byte]
	}
	Module, Controller struct {
		Run func(call contract.Invocation) wire.Reply[[]byte]
	}
	Callback struct {
		Start  func(name string, options []byte, modes events.RunModes) wire.Reply[[]events.Topic]
		Handle func(batch []events.TimedEvent) wire.Reply[types.Unit]
	}
)
