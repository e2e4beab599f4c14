// Package log writes to drover's log. So do fmt.Println and Go's own loggers, at the level of [Infof].
package log

import (
	"fmt"

	"drover/internal/wire"
	host "drover/internal/wit/imports/drover_plugin_log"
)

// Debugf writes a message that is shown from -vvv.
func Debugf(format string, arguments ...any) {
	write(host.Level_Debug, fmt.Sprintf(format, arguments...))
}

// Infof writes a message that is shown from -v.
func Infof(format string, arguments ...any) {
	write(host.Level_Info, fmt.Sprintf(format, arguments...))
}

// Warningf writes a message that is always shown, once for each distinct text.
func Warningf(format string, arguments ...any) {
	write(host.Level_Warning, fmt.Sprintf(format, arguments...))
}

func write(level host.Level, message string) { host.Write(level, wire.Text(message)) }
