package main

import (
	"errors"

	"drover"
	"drover/fs"
)

type arguments struct {
	Path    string
	Content string
}

func ensure(args arguments, call drover.Call) (result drover.Result, err error) {
	before, err := fs.ReadFile(args.Path)
	missing := errors.Is(err, fs.ErrNotExist)
	if err != nil && !missing {
		return result, err
	}
	result.Changed = missing || string(before) != args.Content
	if call.DiffMode {
		result.Diff = &drover.Diff{Before: string(before), After: args.Content}
	}
	if result.Changed && !call.CheckMode {
		return result, fs.Replace(args.Path, []byte(args.Content), 0o644)
	}
	return result, nil
}

func init() { drover.Module("my_plugin", ensure) }

func main() {} // Go needs it, but it never runs.
