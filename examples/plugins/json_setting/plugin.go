// The module json_setting sets or removes one key in a JSON file.
package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"drover"
	"drover/fs"
)

type arguments struct {
	Path, Key, State string
	Value            any
}

func ensure(args arguments, call drover.Call) (result drover.Result, err error) {
	names := splitKey(args.Key)
	if slices.Contains(names, "") {
		return result, fmt.Errorf("the key %q has an empty name in it", args.Key)
	}
	contents, err := fs.ReadFile(args.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return result, err
	}
	before := string(contents)
	after, err := edit(before, names, args.Value, args.State == "present")
	if err != nil {
		return result, fmt.Errorf("%s: %w", args.Path, err)
	}
	result.Changed = after != before
	if result.Changed && call.DiffMode {
		result.Diff = &drover.Diff{Before: before, After: after, BeforeHeader: args.Path, AfterHeader: args.Path}
	}
	if result.Changed && !call.CheckMode {
		return result, fs.Replace(args.Path, []byte(after), 0o600)
	}
	return result, nil
}

func splitKey(key string) (names []string) {
	for part := range strings.SplitSeq(key, ".") {
		if last := len(names) - 1; last >= 0 && strings.HasSuffix(names[last], `\`) {
			names[last] = strings.TrimSuffix(names[last], `\`) + "." + part
		} else {
			names = append(names, part)
		}
	}
	return names
}

func init() { drover.Module("json_setting", ensure) }

func main() {}
