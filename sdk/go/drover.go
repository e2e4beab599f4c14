// Package drover is for writing drover's plugins.
//
// A plugin is a main package that registers, in init, each name that its plugin.toml declares: see [Filter], [Test],
// [Lookup], [Module], [Controller] and [Callback]. Its main function is empty, and never runs.
//
// Arguments are converted to the types that its functions take, and results from those that they return. An any holds
// nil, bool, int, *big.Int, float64, string, []byte, [Timestamp], []any, *[Map], [Marker] or [Omit].
//
// A struct stands for a mapping. The key of an exported field is its name in snake case, and tags may say more:
//
//	Address string `drover:"ip"`        // another key
//	Comment string `drover:",omitzero"` // left out of a result if it is zero
//	Cache   string `drover:"-"`         // never read or written
//	Width   int    `default:"79"`       // its value where none is given
//	Others  *Map   `drover:",rest"`     // the arguments that have no field
package drover

import (
	"drover/internal/exports"
	"drover/internal/wire"
	_ "drover/internal/wit/exports/wit_exports" // Every package exports the whole world.
)

func init() {
	wire.Encode, wire.Decode, wire.FromFailure = encode, decode, fromFailure
	exports.Filter.Apply, exports.Filter.Test = applyFilter, applyTest
	exports.Lookup.Run = runLookup
	exports.Module.Run, exports.Controller.Run = runModule, runController
	exports.Callback.Start, exports.Callback.Handle = startCallback, handleEvents
}
