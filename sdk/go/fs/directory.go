package fs

import (
	iofs "io/fs"
	"slices"
	"strings"

	"drover/internal/wire"
	host "drover/internal/wit/imports/drover_plugin_fs"
)

// Mkdir makes one directory.
func Mkdir(path string, mode FileMode) error {
	return wire.Check("mkdir", path, host.CreateDirectory(wire.OSString(path), UnixMode(mode)))
}

// RemoveDir removes an empty directory.
func RemoveDir(path string) error {
	return wire.Check("rmdir", path, host.RemoveDirectory(wire.OSString(path)))
}

// ScratchDir returns a private directory, which the host removes with all that it holds when the call ends.
func ScratchDir() (string, error) {
	return wire.Result("make", "a scratch directory", host.ScratchDirectory())
}

// ReadDir returns a directory's entries, sorted by name.
func ReadDir(path string) ([]iofs.DirEntry, error) {
	found, err := wire.Result("readdir", path, host.ListDirectory(wire.OSString(path)))
	if err != nil {
		return nil, err
	}
	slices.SortFunc(found, func(left, right host.Entry) int { return strings.Compare(left.Name, right.Name) })
	entries := make([]iofs.DirEntry, len(found))
	for position, next := range found {
		entries[position] = entry{path, next}
	}
	return entries, nil
}

type entry struct {
	directory string
	found     host.Entry
}

func (e entry) Name() string   { return e.found.Name }
func (e entry) IsDir() bool    { return e.Type().IsDir() }
func (e entry) Type() FileMode { return fileTypes[e.found.Kind] }

func (e entry) Info() (iofs.FileInfo, error) {
	info, err := Lstat(e.directory + "/" + e.found.Name)
	if err != nil {
		return nil, err
	}
	return info, nil
}
