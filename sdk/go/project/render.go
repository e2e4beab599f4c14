package project

import (
	"fmt"

	"drover"
	"drover/internal/wire"
	host "drover/internal/wit/imports/drover_plugin_project"
	types "drover/internal/wit/types"
)

// Delimiters start and end a part of a template. The zero value is Jinja's own.
type Delimiters struct{ Start, End string }

// RenderOptions says how to render. The zero value is as the template module does, and a #jinja2: header in the file
// overrides it.
type RenderOptions struct {
	// Variables is a map or a struct to lay over the task's. They are data, not templates.
	Variables any
	// NoTrimBlocks keeps the line end after a block's tag.
	NoTrimBlocks bool
	LstripBlocks bool
	// Newline is "\n", "\r" or "\r\n".
	Newline                  string
	Block, Variable, Comment Delimiters
}

var newlines = map[string]host.Newline{
	"": host.Newline_Lf, "\n": host.Newline_Lf, "\r": host.Newline_Cr, "\r\n": host.Newline_Crlf,
}

// RenderFile renders a template file with the task's variables. The value is a string, or whatever a lone expression
// gives. If the template used something undefined, the error is that marker's.
func RenderFile(path string, options RenderOptions) (any, error) {
	newline, known := newlines[options.Newline]
	if !known {
		return nil, fmt.Errorf("%q is not a line end", options.Newline)
	}
	variables, err := wire.Encode(options.Variables)
	if err != nil {
		return nil, fmt.Errorf("the template's variables: %w", err)
	}
	encoded, err := wire.Unwrap(host.RenderFile(wire.OSString(path), host.RenderOptions{
		Variables:    wire.Optional(variables, options.Variables != nil),
		TrimBlocks:   !options.NoTrimBlocks,
		LstripBlocks: options.LstripBlocks,
		Newline:      newline,
		Block:        options.Block.forHost(),
		Variable:     options.Variable.forHost(),
		Comment:      options.Comment.forHost(),
	}))
	if err != nil {
		return nil, err
	}
	rendered := wire.Decode(encoded)
	if marker, isMarker := rendered.(drover.Marker); isMarker {
		return nil, marker.Err()
	}
	return rendered, nil
}

func (d Delimiters) forHost() types.Option[host.Delimiters] {
	return wire.Optional(host.Delimiters{Start: wire.Text(d.Start), End: wire.Text(d.End)}, d != Delimiters{})
}
