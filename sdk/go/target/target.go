// Package target is the task's target, for a module's controller half.
//
// If the host can't be reached, the task ends as unreachable whatever the plugin then returns.
package target

import (
	"fmt"

	"drover"
	"drover/internal/wire"
	host "drover/internal/wit/imports/drover_plugin_target"
)

// Attachment is a file to send along with a module's call, where fs.OpenAttachment opens it by its name.
type Attachment struct{ sent host.Attachment }

// AttachBytes attaches what is in memory.
func AttachBytes(name string, contents []byte) Attachment {
	return Attachment{host.Attachment{Name: wire.OSString(name), Content: host.MakeContentBytes(contents)}}
}

// AttachFile attaches a file on the controller. It is streamed, and never enters the plugin's memory.
func AttachFile(name, path string) Attachment {
	return Attachment{host.Attachment{Name: wire.OSString(name), Content: host.MakeContentFile(wire.OSString(path))}}
}

// RunModule runs the target half of a module in the task's modes, in one round trip. The arguments are a map or a
// struct. A module that fails gives a result with the key failed, and no error.
func RunModule(name string, arguments any, attachments ...Attachment) (*drover.Map, error) {
	if arguments == nil {
		arguments = struct{}{}
	}
	encoded, err := wire.Encode(arguments)
	if err != nil {
		return nil, fmt.Errorf("the arguments of %s: %w", name, err)
	}
	sent := make([]host.Attachment, len(attachments))
	for position, attachment := range attachments {
		sent[position] = attachment.sent
	}
	result, err := wire.Unwrap(host.RunModule(wire.OSString(name), encoded, sent))
	if err != nil {
		return nil, err
	}
	return wire.Decode(result).(*drover.Map), nil
}

// Receive streams a file from the target to a path on the controller, which it replaces atomically.
func Receive(source, destination string) error {
	_, err := wire.Unwrap(host.Receive(wire.OSString(source), wire.OSString(destination)))
	return err
}

// Reconnect closes the connection. The next call opens a new one.
func Reconnect() { host.Reconnect() }
