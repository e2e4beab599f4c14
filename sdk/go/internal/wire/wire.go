// Package wire converts between Go's types and the contract's, for the SDK's packages.
package wire

import (
	"math"
	"strings"
	"time"
	"unicode/utf8"

	clock "drover/internal/wit/imports/drover_plugin_clock"
	contract "drover/internal/wit/imports/drover_plugin_types"
	types "drover/internal/wit/types"
)

// The package drover sets these, so that they need be no part of its API.
var (
	Encode      func(value any) ([]byte, error)
	Decode      func(bytes []byte) any
	FromFailure func(failure contract.Failure) error
)

// Reply is a value or a failure.
type Reply[T any] = types.Result[T, contract.Failure]

// Unwrap makes a reply Go's own.
func Unwrap[T any](reply Reply[T]) (value T, err error) {
	if reply.IsErr() {
		return value, FromFailure(reply.Err())
	}
	return reply.Ok(), nil
}

// Optional is some value if the condition holds, and otherwise none.
func Optional[T any](value T, present bool) types.Option[T] {
	if present {
		return types.Some(value)
	}
	return types.None[T]()
}

// Text makes a message fit to send. A string that isn't UTF-8 would trap.
func Text(text string) string { return strings.ToValidUTF8(text, string(utf8.RuneError)) }

// OSString spells each byte that isn't UTF-8 as the contract does. What the host sends is spelt so already.
func OSString(name string) string {
	const firstEscape = 0x10FF00
	if utf8.ValidString(name) {
		return name
	}
	var spelt strings.Builder
	for name != "" {
		letter, width := utf8.DecodeRuneInString(name)
		if letter == utf8.RuneError && width == 1 {
			letter = firstEscape + rune(name[0])
		}
		spelt.WriteRune(letter)
		name = name[width:]
	}
	return spelt.String()
}

// Time converts an instant.
func Time(instant clock.Instant) time.Time {
	return time.Unix(instant.Seconds, int64(instant.Nanoseconds)).UTC()
}

// Instant converts a time.
func Instant(moment time.Time) clock.Instant {
	return clock.Instant{Seconds: moment.Unix(), Nanoseconds: uint32(moment.Nanosecond())}
}

// Timeout converts one to milliseconds. Zero is half a minute.
func Timeout(timeout time.Duration) uint32 {
	if timeout == 0 {
		timeout = 30 * time.Second
	}
	return uint32(min(max(timeout.Milliseconds(), 1), math.MaxUint32))
}
