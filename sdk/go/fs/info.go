package fs

import (
	"path"
	"time"

	"drover/internal/wire"
	host "drover/internal/wit/imports/drover_plugin_fs"
)

// Info describes a file. It is an io/fs.FileInfo.
type Info struct {
	UID, GID      int
	Inode, Device uint64
	// SpecialDevice is the device that a device file stands for.
	SpecialDevice                uint64
	LinkCount, Blocks, BlockSize uint64
	Accessed, StatusChanged      time.Time

	name     string
	size     int64
	mode     FileMode
	modified time.Time
}

// Name returns the last part of its path.
func (i *Info) Name() string { return i.name }

// Size returns its length in bytes.
func (i *Info) Size() int64 { return i.size }

// Mode returns its type and permissions.
func (i *Info) Mode() FileMode { return i.mode }

// ModTime returns when its contents last changed.
func (i *Info) ModTime() time.Time { return i.modified }

// IsDir says whether it is a directory.
func (i *Info) IsDir() bool { return i.mode.IsDir() }

// Sys returns the *Info itself.
func (i *Info) Sys() any { return i }

// Stat describes a file. Where the plugin may not look, the error is [ErrPermission].
func Stat(path string) (*Info, error) {
	return newInfo(path, host.Stat(wire.OSString(path), host.Links_Follow))
}

// Lstat is [Stat], but describes a link itself.
func Lstat(path string) (*Info, error) {
	return newInfo(path, host.Stat(wire.OSString(path), host.Links_NoFollow))
}

func newInfo(name string, outcome wire.Outcome[host.Metadata]) (*Info, error) {
	found, err := wire.Result("stat", name, outcome)
	if err != nil {
		return nil, err
	}
	return &Info{
		UID: int(found.Uid), GID: int(found.Gid),
		Inode: found.Inode, Device: found.Device, SpecialDevice: found.SpecialDevice,
		LinkCount: found.LinkCount, Blocks: found.Blocks, BlockSize: found.BlockSize,
		Accessed: wire.Time(found.Accessed), StatusChanged: wire.Time(found.StatusChanged),
		name: path.Base(name), size: int64(found.Size),
		mode: fileMode(found.Kind, found.Mode), modified: wire.Time(found.Modified),
	}, nil
}

// Access is a set of ways to use a file.
type Access uint8

// The ways to use a file. Join them with |.
const (
	Read Access = 1 << iota
	Write
	Execute
)

// CanAccess says whether the plugin's user may use a file in all those ways.
func CanAccess(path string, access Access) bool {
	return host.CanAccess(wire.OSString(path), host.Access(access))
}

// Usage describes a file system. Its sizes are in blocks of BlockSize bytes.
type Usage struct {
	BlockSize, Blocks, AvailableBlocks, Inodes, AvailableInodes uint64
}

// FileSystemUsage describes the file system that holds a path.
func FileSystemUsage(path string) (Usage, error) {
	usage, err := wire.Result("statfs", path, host.FileSystemUsage(wire.OSString(path)))
	return Usage(usage), err
}
