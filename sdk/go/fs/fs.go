// Package fs has the files of the machine that the plugin runs on. It stands in for the package os, whose functions
// end the call, because WASI has no modes.
//
// Errors are of the type *io/fs.PathError. No function has a default mode, and one that makes a file takes the umask
// from the mode that it is given.
package fs

import (
	"errors"
	"io"
	iofs "io/fs"
	"os"

	"drover/internal/wire"
	host "drover/internal/wit/imports/drover_plugin_fs"
)

// These are the errors of io/fs, for errors.Is. Those of syscall, such as EISDIR, match too.
var (
	ErrNotExist   = iofs.ErrNotExist
	ErrExist      = iofs.ErrExist
	ErrPermission = iofs.ErrPermission
	ErrInvalid    = iofs.ErrInvalid
	ErrClosed     = iofs.ErrClosed
)

// ReadFile returns a file's contents.
func ReadFile(path string) ([]byte, error) {
	file, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

// WriteFile writes a file in place. The mode is for a new one.
func WriteFile(path string, contents []byte, mode FileMode) error {
	file, err := OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(contents)
	return errors.Join(err, file.Close())
}

// Replace gives a file new contents, all at once or not at all. It follows a link. An old file's mode, owner and
// extended attributes are kept, and the mode is for a new one.
func Replace(path string, contents []byte, mode FileMode) error {
	return wire.Check("replace", path, host.Replace(wire.OSString(path), contents, UnixMode(mode)))
}

// Remove removes a file or a link.
func Remove(path string) error {
	return wire.Check("remove", path, host.RemoveFile(wire.OSString(path)))
}

// Rename is atomic, and replaces what is there.
func Rename(oldPath, newPath string) error {
	return wire.Check("rename", oldPath+" to "+newPath, host.Rename(wire.OSString(oldPath), wire.OSString(newPath)))
}

// Symlink makes a symbolic link that holds the text.
func Symlink(text, path string) error {
	return wire.Check("symlink", path, host.CreateSymlink(wire.OSString(text), wire.OSString(path)))
}

// Link makes a hard link.
func Link(existing, path string) error {
	return wire.Check("link", path+" to "+existing, host.CreateHardLink(wire.OSString(existing), wire.OSString(path)))
}

// Readlink returns the text of a symbolic link.
func Readlink(path string) (string, error) {
	return wire.Result("readlink", path, host.ReadLink(wire.OSString(path)))
}

// RealPath returns the absolute path with every link resolved. What doesn't exist is kept as it is written.
func RealPath(path string) (string, error) {
	return wire.Result("resolve", path, host.RealPath(wire.OSString(path)))
}

// TemporaryPath returns a hidden name beside a path that the plugin may write, at which to prepare what will be
// renamed over it. The host removes what is left there when the call ends.
func TemporaryPath(beside string) (string, error) {
	return wire.Result("name a file beside", beside, host.TemporaryPath(wire.OSString(beside)))
}

// BackupPath returns a name for the backup of a path, which the plugin may write and which stays.
func BackupPath(of string) (string, error) {
	return wire.Result("name a backup of", of, host.BackupPath(wire.OSString(of)))
}
