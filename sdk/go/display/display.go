// Package display is a callback's terminal. The host escapes every control character but line ends and tabs.
package display

import (
	"fmt"

	"drover/internal/wire"
	host "drover/internal/wit/imports/drover_plugin_display"
)

// Color is dropped where the user wants none.
type Color uint8

// The colours. After Plain, they are in the contract's order.
const (
	Plain Color = iota
	Red
	BrightRed
	Green
	Yellow
	Blue
	Magenta
	BrightMagenta
	Cyan
	White
	Gray
)

// Writer writes to the terminal. The zero value is stdout, with no colour.
type Writer struct {
	Stderr bool
	Color  Color
}

// Write shows text, with no line end added. A character split between two writes is lost.
func (w Writer) Write(text []byte) (int, error) {
	if w.Color > Gray {
		return 0, fmt.Errorf("%d is not a colour", w.Color)
	}
	channel := host.Channel_Stdout
	if w.Stderr {
		channel = host.Channel_Stderr
	}
	host.Write(channel, wire.Text(string(text)), wire.Optional(host.Color(w.Color-1), w.Color != Plain))
	return len(text), nil
}

// Printf writes to stdout, with no colour.
func Printf(format string, arguments ...any) { fmt.Fprintf(Writer{}, format, arguments...) }

// Columns returns the terminal's width, and whether stdout is one.
func Columns() (int, bool) {
	columns := host.Columns()
	return int(columns.SomeOr(0)), columns.IsSome()
}

// Colored says whether colours are shown.
func Colored() bool { return host.Colored() }
