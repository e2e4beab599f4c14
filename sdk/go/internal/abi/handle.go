package abi

// Handle is the host's number for a resource, or 0 once it is given up.
type Handle struct{ number int32 }

// MakeHandle takes charge of a number.
func MakeHandle(number int32) *Handle { return &Handle{number} }

// Use lends the number.
func (h *Handle) Use() int32 { return h.number }

// Set takes charge of another number.
func (h *Handle) Set(number int32) { h.number = number }

// Take gives the number up.
func (h *Handle) Take() int32 {
	number := h.number
	h.number = 0
	return number
}

// TakeOrNil is Take, for a handle that may have been given up already.
func (h *Handle) TakeOrNil() int32 { return h.Take() }
