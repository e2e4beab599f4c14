package drover

import (
	"errors"
	"fmt"

	"drover/internal/wire"
	contract "drover/internal/wit/imports/drover_plugin_types"
)

// Error is for a failure that has more to say than its message. Any other error fails a call too, and may wrap this.
type Error struct {
	Message string
	// Hint says what the user can do about it.
	Hint string
	// Keys is a map or a struct with more of a failed module's result, such as rc.
	Keys any
	// Err is the cause, which is shown after the message.
	Err error
}

func (e *Error) Error() string {
	switch {
	case e.Err == nil:
		return e.Message
	case e.Message == "":
		return e.Err.Error()
	}
	return e.Message + ": " + e.Err.Error()
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Errno returns the system's own number for an error of a file, program or connection, or else 0. The numbers in the
// package syscall are WASI's, which differ: compare with those through errors.Is.
func Errno(err error) int { return wire.Errno(err) }

// details finds the outermost hint and keys that an error has.
func details(err error) (hint string, keys any) {
	found, is := errors.AsType[*Error](err)
	if !is {
		return "", nil
	}
	hint, keys = details(found.Err)
	if found.Hint != "" {
		hint = found.Hint
	}
	if found.Keys != nil {
		keys = found.Keys
	}
	return hint, keys
}

func toFailure(err error) contract.Failure {
	hint, _ := details(err)
	return contract.Failure{Message: wire.Text(err.Error()), Hint: wire.Optional(wire.Text(hint), hint != "")}
}

func fromFailure(failure contract.Failure) error {
	return &Error{Message: failure.Message, Hint: failure.Hint.SomeOr("")}
}

// within says where an error was found, if there is one.
func within(place string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", place, err)
}
