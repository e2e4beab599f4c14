package fs

import (
	iofs "io/fs"

	host "drover/internal/wit/imports/drover_plugin_fs"
)

// FileMode is that of io/fs. Here setuid, setgid and sticky may also be given as Unix has them, as in 0o1777.
type FileMode = iofs.FileMode

var fileTypes = [...]FileMode{
	host.FileKind_Regular:         0,
	host.FileKind_Directory:       iofs.ModeDir,
	host.FileKind_Symlink:         iofs.ModeSymlink,
	host.FileKind_BlockDevice:     iofs.ModeDevice,
	host.FileKind_CharacterDevice: iofs.ModeDevice | iofs.ModeCharDevice,
	host.FileKind_Fifo:            iofs.ModeNamedPipe,
	host.FileKind_Socket:          iofs.ModeSocket,
}

var specialBits = map[FileMode]uint32{iofs.ModeSetuid: 0o4000, iofs.ModeSetgid: 0o2000, iofs.ModeSticky: 0o1000}

// UnixMode returns a mode as chmod takes it, from 0 to 0o7777.
func UnixMode(mode FileMode) uint32 {
	bits := uint32(mode) & 0o7777
	for flag, bit := range specialBits {
		if mode&flag != 0 {
			bits |= bit
		}
	}
	return bits
}

func fileMode(kind host.FileKind, bits uint32) FileMode {
	mode := fileTypes[kind] | FileMode(bits).Perm()
	for flag, bit := range specialBits {
		if bits&bit != 0 {
			mode |= flag
		}
	}
	return mode
}
