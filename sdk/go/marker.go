package drover

import "errors"

// ErrUndefined matches the error that comes of using an undefined value.
var ErrUndefined = errors.New("undefined")

// Marker stands where a value is undefined, or where its template failed. Only an any, or a Marker, can hold one.
//
// It may be moved about and returned. To need the value behind it, as [As] does, is an error. A filter or lookup that
// returns that error has the marker as its result, so that default() can catch it.
type Marker struct {
	reason    string
	undefined bool
}

// Undefined makes a value that templates take for undefined.
func Undefined(reason string) Marker { return Marker{reason, true} }

// IsUndefined tells an undefined value from a template that failed.
func (m Marker) IsUndefined() bool { return m.undefined }

// Reason says why there is no value.
func (m Marker) Reason() string { return m.reason }

// Err returns the error of needing the value.
func (m Marker) Err() error { return markerError{m} }

// String is a use of the value. It can't return an error, so the call ends with [Marker.Err] whatever it returns.
func (m Marker) String() string {
	current.spoil(m.Err())
	return m.reason
}

// GoString is for %#v, which shows a marker without using it.
func (m Marker) GoString() string { return "drover.Marker(" + m.reason + ")" }

// MarshalText fails, so that no encoder takes a marker for data.
func (m Marker) MarshalText() ([]byte, error) { return nil, m.Err() }

type markerError struct{ marker Marker }

func (e markerError) Error() string        { return e.marker.reason }
func (e markerError) Is(target error) bool { return target == ErrUndefined && e.marker.undefined }

// Omit is Ansible's omit. Test for it with ==.
var Omit any = omit{}

var errOmitUsed = errors.New("omit can't be made into text")

type omit struct{}

func (omit) String() string {
	current.spoil(errOmitUsed)
	return "omit"
}

func (omit) GoString() string             { return "drover.Omit" }
func (omit) MarshalText() ([]byte, error) { return nil, errOmitUsed }
