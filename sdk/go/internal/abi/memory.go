// Package abi gives the generated bindings their memory and their handles.
//
// It stands in for the generator's own package, which doesn't suit a long call. That one keeps all that the host
// returns until the next call begins, and lets the collector run while the host is allocating.
package abi

import (
	"runtime"
	"unsafe"
)

var (
	// The host allocates before the Go runtime has started, too.
	started bool
	// What the host has filled. Only integers point to it until the bindings have made Go values of it.
	received []unsafe.Pointer
	// How many of the bindings' functions may be reading that. The time between calls counts as one.
	holds = 1
)

func init() { started = true }

// Hold keeps what the host allocates until the matching Release.
func Hold() { holds++ }

// Release leaves what the host allocated to the collector, once nobody holds it.
func Release() {
	if holds--; holds == 0 {
		received = nil
	}
}

// Allocate returns memory that lasts as long as the pin. It suits any alignment that the contract has.
func Allocate(pinner *runtime.Pinner, size, _ uintptr) unsafe.Pointer {
	memory := allocate(size)
	pinner.Pin(memory)
	return memory
}

func allocate(size uintptr) unsafe.Pointer {
	if size == 0 {
		return nil
	}
	return unsafe.Pointer(unsafe.SliceData(make([]uint64, (size+7)/8)))
}

// The component model traps if this calls the host, as the collector and other goroutines would. Neither runs while
// the goroutine is pinned. The allocator itself may still read the clock, which the adapter then answers alone.
//
//go:wasmexport cabi_realloc
func reallocate(old unsafe.Pointer, oldSize, _, size uintptr) unsafe.Pointer {
	if !started {
		return sbrk(size)
	}
	pauseClock(true)
	procPin()
	memory := allocate(size)
	received = append(received, memory)
	procUnpin()
	pauseClock(false)
	copy(unsafe.Slice((*byte)(memory), size), unsafe.Slice((*byte)(old), oldSize))
	return memory
}

//go:wasmimport wasi_snapshot_preview1 adapter_monotonic_clock_set_paused
func pauseClock(paused bool)

//go:linkname sbrk runtime.sbrk
func sbrk(size uintptr) unsafe.Pointer

//go:linkname procPin runtime.procPin
func procPin() int

//go:linkname procUnpin runtime.procUnpin
func procUnpin()
