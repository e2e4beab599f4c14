package drover

import (
	"errors"
	"fmt"
	"path"
	"runtime"
	"strings"

	"drover/internal/wire"
	contract "drover/internal/wit/imports/drover_plugin_types"
	types "drover/internal/wit/types"
)

// registry has the plugins of one kind, by name.
type registry[F any] struct {
	// The function that registers them.
	function string
	plugins  map[string]F
}

func newRegistry[F any](function string) registry[F] { return registry[F]{function, map[string]F{}} }

func (r registry[F]) add(name string, plugin F) {
	if _, taken := r.plugins[name]; taken {
		mistake = fmt.Errorf("the code calls drover.%s twice for '%s'", r.function, name)
	}
	r.plugins[name] = plugin
}

// mistake fails every call. A panic during init would reach the user as a stack trace.
var mistake error

// callState is what lasts for one call from the host.
type callState struct {
	// What went wrong where no error could be returned.
	spoilt error
}

var current = new(callState)

func (c *callState) spoil(err error) {
	if c.spoilt == nil {
		c.spoilt = err
	}
}

// dispatch finds a plugin, and makes one call of it.
func dispatch[F, T any](kind registry[F], name string, call func(plugin F) (T, error)) (T, error) {
	return guard(func() (none T, err error) {
		plugin, found := kind.plugins[name]
		switch {
		case mistake != nil:
			return none, mistake
		case !found:
			return none, &Error{
				Message: fmt.Sprintf("the manifest declares '%s', but the code doesn't register it", name),
				Hint:    fmt.Sprintf("call drover.%s(%q, ...) in init(), since main() never runs", kind.function, name),
			}
		}
		return call(plugin)
	})
}

// guard runs the author's code, and makes an error of a panic.
func guard[T any](run func() (T, error)) (result T, err error) {
	current = new(callState)
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v%s", cause, panicTrail())
		}
		if current.spoilt != nil {
			err = current.spoilt
		}
	}()
	return run()
}

// panicTrail lists the calls that led to the panic being recovered, without those of Go's runtime and the SDK.
func panicTrail() string {
	counters := make([]uintptr, 32)
	frames := runtime.CallersFrames(counters[:runtime.Callers(1, counters)])
	var trail strings.Builder
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if isAuthors(frame) {
			fmt.Fprintf(&trail, "\n  in %s, at %s:%d", frame.Function, path.Base(frame.File), frame.Line)
		}
	}
	return trail.String()
}

// It goes by the file, since the SDK's generic functions take the name of the package that uses them.
func isAuthors(frame runtime.Frame) bool {
	isOurs := strings.HasPrefix(frame.File, "drover@") || strings.HasPrefix(frame.File, "runtime/")
	return !isOurs && path.Ext(frame.File) == ".go"
}

func reply[T any](result T, err error) wire.Reply[T] {
	if err != nil {
		return types.Err[T](toFailure(err))
	}
	return types.Ok[T, contract.Failure](result)
}

// replyOrMarker gives the marker that a filter or lookup needed as its result.
func replyOrMarker(result []byte, err error) wire.Reply[[]byte] {
	if used, is := errors.AsType[markerError](err); is {
		return reply(encode(used.marker))
	}
	return reply(result, err)
}

func encodeResult[T any](result T, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	encoded, err := encode(result)
	return encoded, within("the result", err)
}
