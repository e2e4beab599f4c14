package fs

import (
	"errors"
	iofs "io/fs"
	"os"

	"drover/internal/wire"
	attachments "drover/internal/wit/imports/drover_plugin_attachments"
	host "drover/internal/wit/imports/drover_plugin_fs"
)

// File is an open file.
type File struct {
	name string
	// It is nil once the file is closed.
	handle *host.File
}

var openFlags = map[int]host.OpenFlags{
	os.O_APPEND: host.OpenFlags_Append,
	os.O_CREATE: host.OpenFlags_Create,
	os.O_EXCL:   host.OpenFlags_Exclusive,
	os.O_TRUNC:  host.OpenFlags_Truncate,
}

var accessModes = map[int]host.OpenFlags{
	os.O_RDONLY: host.OpenFlags_Read,
	os.O_WRONLY: host.OpenFlags_Write,
	os.O_RDWR:   host.OpenFlags_Read | host.OpenFlags_Write,
}

// Open opens a file for reading.
func Open(path string) (*File, error) { return OpenFile(path, os.O_RDONLY, 0) }

// OpenFile takes the flags of os.OpenFile, except O_SYNC. The mode is for a file that it creates.
func OpenFile(path string, flags int, mode FileMode) (*File, error) {
	var wanted host.OpenFlags
	for flag, meaning := range openFlags {
		if flags&flag != 0 {
			wanted, flags = wanted|meaning, flags&^flag
		}
	}
	access, known := accessModes[flags]
	if !known {
		return nil, &iofs.PathError{Op: "open", Path: path, Err: errors.ErrUnsupported}
	}
	return newFile(path, host.Open(wire.OSString(path), access|wanted, UnixMode(mode)))
}

// OpenAttachment opens, for reading, a file that a controller half sent along with this call of a module.
func OpenAttachment(name string) (*File, error) {
	return newFile(name, attachments.Open(wire.OSString(name)))
}

func newFile(name string, outcome wire.Outcome[*host.File]) (*File, error) {
	handle, err := wire.Result("open", name, outcome)
	if err != nil {
		return nil, err
	}
	return &File{name, handle}, nil
}

func (f *File) closed(operation string) error {
	return &iofs.PathError{Op: operation, Path: f.name, Err: ErrClosed}
}

// Name returns the name that it was opened by.
func (f *File) Name() string { return f.name }

func (f *File) Read(buffer []byte) (int, error) {
	if f.handle == nil {
		return 0, f.closed("read")
	}
	return wire.Read(f.name, buffer, f.handle.Read)
}

func (f *File) Write(bytes []byte) (int, error) {
	if f.handle == nil {
		return 0, f.closed("write")
	}
	return wire.Write(f.name, bytes, f.handle.Write)
}

// SeekTo moves to an offset from the start of the file.
func (f *File) SeekTo(offset uint64) error {
	if f.handle == nil {
		return f.closed("seek")
	}
	return wire.Check("seek", f.name, f.handle.Seek(offset))
}

// Stat describes the file.
func (f *File) Stat() (*Info, error) {
	if f.handle == nil {
		return nil, f.closed("stat")
	}
	return newInfo(f.name, f.handle.Metadata())
}

// Chmod sets its mode.
func (f *File) Chmod(mode FileMode) error {
	if f.handle == nil {
		return f.closed("chmod")
	}
	return wire.Check("chmod", f.name, f.handle.SetMode(UnixMode(mode)))
}

// Chown sets its owner and group. An id of -1 is left as it is.
func (f *File) Chown(uid, gid int) error {
	if f.handle == nil {
		return f.closed("chown")
	}
	return chown(f.name, uid, gid, f.handle.SetOwner)
}

// Sync waits until its contents are on the disk.
func (f *File) Sync() error {
	if f.handle == nil {
		return f.closed("sync")
	}
	return wire.Check("sync", f.name, f.handle.Sync())
}

// Close closes it.
func (f *File) Close() error {
	if f.handle == nil {
		return f.closed("close")
	}
	f.handle.Drop()
	f.handle = nil
	return nil
}
