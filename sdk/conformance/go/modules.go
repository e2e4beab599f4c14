package main

import (
	"errors"
	"strings"

	"drover"
	"drover/fs"
	"drover/system"
	"drover/target"
)

type putArguments struct{ Path, Content string }

type putResult struct {
	drover.Result
	Mode *uint32 `drover:",omitzero"`
}

func put(args putArguments, call drover.Call) (result putResult, err error) {
	before, err := fs.ReadFile(args.Path)
	missing := errors.Is(err, fs.ErrNotExist)
	if err != nil && !missing {
		return result, err
	}
	result.Changed = missing || string(before) != args.Content
	result.Diff = &drover.Diff{Before: string(before), After: args.Content}
	if result.Changed && !call.CheckMode {
		if err := fs.Replace(args.Path, []byte(args.Content), 0o600); err != nil {
			return result, err
		}
	}
	if info, err := fs.Stat(args.Path); err == nil {
		result.Mode = new(fs.UnixMode(info.Mode()))
	}
	return result, nil
}

func report(arguments *drover.Map, call drover.Call) (map[string]any, error) {
	user, err := system.FindUser(0)
	if user == nil {
		return nil, &drover.Error{Message: "no user has the id 0", Err: err}
	}
	return map[string]any{"changed": false, "arguments": arguments, "diff_mode": call.DiffMode, "user": user.Name}, nil
}

func giveUp(struct{}, drover.Call) (drover.Result, error) {
	return drover.Result{}, &drover.Error{Message: "it gave up", Keys: map[string]int{"rc": 3}}
}

func trespass(args struct{ Path string }, _ drover.Call) (drover.Result, error) {
	return drover.Result{Changed: fs.WriteFile(args.Path, []byte("x"), 0o600) == nil}, nil
}

func relay(args putArguments, _ drover.Call) (*drover.Map, error) {
	return target.RunModule("put", putArguments{args.Path, strings.ToUpper(args.Content)})
}
