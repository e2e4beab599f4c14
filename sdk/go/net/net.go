// Package net has TCP, from the machine that the plugin runs on. Go's own package net reaches nothing from a plugin.
package net

import (
	"fmt"
	"io/fs"
	"math"
	"strings"
	"time"

	"drover/internal/wire"
	host "drover/internal/wit/imports/drover_plugin_net"
)

// Conn is a connection.
type Conn struct {
	address string
	// It is nil once the connection is closed.
	handle *host.Connection
}

// Dial connects to a name or an address. The timeout is for each address that is tried, and then for each read and
// write. Zero is half a minute.
func Dial(name string, port int, timeout time.Duration) (*Conn, error) {
	address := fmt.Sprintf("%s:%d", name, port)
	if strings.Contains(name, ":") {
		address = fmt.Sprintf("[%s]:%d", name, port)
	}
	if port < 0 || port > math.MaxUint16 {
		return nil, &fs.PathError{Op: "dial", Path: address, Err: fs.ErrInvalid}
	}
	handle, err := wire.Result("dial", address, host.Connect(wire.OSString(name), uint16(port), wire.Timeout(timeout)))
	if err != nil {
		return nil, err
	}
	return &Conn{address, handle}, nil
}

func (c *Conn) closed(operation string) error {
	return &fs.PathError{Op: operation, Path: c.address, Err: fs.ErrClosed}
}

func (c *Conn) Read(buffer []byte) (int, error) {
	if c.handle == nil {
		return 0, c.closed("read")
	}
	return wire.Read(c.address, buffer, c.handle.Read)
}

func (c *Conn) Write(bytes []byte) (int, error) {
	if c.handle == nil {
		return 0, c.closed("write")
	}
	return wire.Write(c.address, bytes, c.handle.Write)
}

// CloseWrite tells the other end that nothing more will be written.
func (c *Conn) CloseWrite() error {
	if c.handle == nil {
		return c.closed("close")
	}
	return wire.Check("close", c.address, c.handle.Finish())
}

// Close closes it.
func (c *Conn) Close() error {
	if c.handle == nil {
		return c.closed("close")
	}
	c.handle.Drop()
	c.handle = nil
	return nil
}
