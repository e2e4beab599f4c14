// Package clock has this machine's time zone. The package time does the rest, but its Local is always UTC.
package clock

import (
	"time"

	"drover/internal/wire"
	host "drover/internal/wit/imports/drover_plugin_clock"
)

// Local returns a moment with the offset and abbreviation that this machine's time zone has then.
func Local(moment time.Time) time.Time {
	zone := host.LocalZone(wire.Instant(moment))
	return moment.In(time.FixedZone(zone.Abbreviation, int(zone.SecondsEast)))
}

// IsDaylightSaving says whether this machine's time zone has daylight saving time at a moment.
func IsDaylightSaving(moment time.Time) bool {
	return host.LocalZone(wire.Instant(moment)).DaylightSaving
}
