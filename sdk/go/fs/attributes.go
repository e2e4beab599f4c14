package fs

import (
	iofs "io/fs"
	"math"
	"time"

	"drover/internal/wire"
	host "drover/internal/wit/imports/drover_plugin_fs"
	types "drover/internal/wit/types"
)

// Links says whether a symbolic link at the end of a path stands for its target or for itself.
type Links bool

// The two meanings of a link.
const (
	Follow   Links = true
	NoFollow Links = false
)

func (l Links) forHost() host.Links {
	if l == Follow {
		return host.Links_Follow
	}
	return host.Links_NoFollow
}

// Chmod sets a file's mode. It follows a link.
func Chmod(path string, mode FileMode) error {
	return wire.Check("chmod", path, host.SetMode(wire.OSString(path), UnixMode(mode)))
}

// Chown sets a file's owner and group. An id of -1 is left as it is.
func Chown(path string, uid, gid int, links Links) error {
	return chown(path, uid, gid, func(user, group types.Option[uint32]) wire.Outcome[types.Unit] {
		return host.SetOwner(wire.OSString(path), user, group, links.forHost())
	})
}

func chown(path string, uid, gid int, set func(user, group types.Option[uint32]) wire.Outcome[types.Unit]) error {
	if min(uid, gid) < -1 || max(uid, gid) > math.MaxUint32 {
		return &iofs.PathError{Op: "chown", Path: path, Err: ErrInvalid}
	}
	return wire.Check("chown", path, set(wire.Optional(uint32(uid), uid >= 0), wire.Optional(uint32(gid), gid >= 0)))
}

// Chtimes sets a file's times. A zero time is left as it is.
func Chtimes(path string, accessed, modified time.Time, links Links) error {
	first := wire.Optional(wire.Instant(accessed), !accessed.IsZero())
	second := wire.Optional(wire.Instant(modified), !modified.IsZero())
	return wire.Check("chtimes", path, host.SetTimes(wire.OSString(path), first, second, links.forHost()))
}

// InodeFlags returns Linux's inode flags, which lsattr shows.
func InodeFlags(path string) (uint32, error) {
	return wire.Result("get the flags of", path, host.InodeFlags(wire.OSString(path)))
}

// SetInodeFlags sets them.
func SetInodeFlags(path string, flags uint32) error {
	return wire.Check("set the flags of", path, host.SetInodeFlags(wire.OSString(path), flags))
}

// ExtendedAttributes returns their names.
func ExtendedAttributes(path string, links Links) ([]string, error) {
	return wire.Result("listxattr", path, host.ListExtendedAttributes(wire.OSString(path), links.forHost()))
}

// ExtendedAttribute returns the content of one.
func ExtendedAttribute(path, name string, links Links) ([]byte, error) {
	found := host.GetExtendedAttribute(wire.OSString(path), wire.OSString(name), links.forHost())
	return wire.Result("getxattr", path, found)
}

// SetExtendedAttribute sets the content of one.
func SetExtendedAttribute(path, name string, content []byte, links Links) error {
	outcome := host.SetExtendedAttribute(wire.OSString(path), wire.OSString(name), content, links.forHost())
	return wire.Check("setxattr", path, outcome)
}
