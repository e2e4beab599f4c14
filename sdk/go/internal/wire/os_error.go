package wire

import (
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"syscall"

	contract "drover/internal/wit/imports/drover_plugin_types"
	types "drover/internal/wit/types"
)

var kinds = map[contract.ErrorKind]syscall.Errno{
	contract.ErrorKind_NotFound:           syscall.ENOENT,
	contract.ErrorKind_PermissionDenied:   syscall.EACCES,
	contract.ErrorKind_AlreadyExists:      syscall.EEXIST,
	contract.ErrorKind_NotADirectory:      syscall.ENOTDIR,
	contract.ErrorKind_IsADirectory:       syscall.EISDIR,
	contract.ErrorKind_DirectoryNotEmpty:  syscall.ENOTEMPTY,
	contract.ErrorKind_CrossesDevices:     syscall.EXDEV,
	contract.ErrorKind_Busy:               syscall.EBUSY,
	contract.ErrorKind_ReadOnlyFilesystem: syscall.EROFS,
	contract.ErrorKind_StorageFull:        syscall.ENOSPC,
	contract.ErrorKind_LinkLoop:           syscall.ELOOP,
	contract.ErrorKind_InvalidInput:       syscall.EINVAL,
	contract.ErrorKind_Unsupported:        syscall.ENOTSUP,
	contract.ErrorKind_ConnectionRefused:  syscall.ECONNREFUSED,
	contract.ErrorKind_TimedOut:           syscall.ETIMEDOUT,
}

// os.IsNotExist and its like see only a bare Errno. Every Unix has these numbers for them.
var bare = map[uint32]syscall.Errno{1: syscall.EPERM, 2: syscall.ENOENT, 13: syscall.EACCES, 17: syscall.EEXIST}

type systemError contract.OsError

func (e systemError) Error() string { return e.Message }
func (e systemError) Timeout() bool { return e.Kind == contract.ErrorKind_TimedOut }

func (e systemError) Unwrap() error {
	if errno, known := kinds[e.Kind]; known {
		return errno
	}
	return nil
}

func (e systemError) Is(target error) bool {
	return target == fs.ErrInvalid && e.Kind == contract.ErrorKind_InvalidInput ||
		target == os.ErrDeadlineExceeded && e.Timeout()
}

// Errno finds the system's own number in an error, or else returns 0.
func Errno(err error) int {
	if found, is := errors.AsType[systemError](err); is {
		return int(found.Errno)
	}
	for number, errno := range bare {
		if errors.Is(err, errno) {
			return int(number)
		}
	}
	return 0
}

// Outcome is a value or an os-error.
type Outcome[T any] = types.Result[T, contract.OsError]

// Result makes an outcome Go's own. The subject is a path, a program or an address.
func Result[T any](operation, subject string, outcome Outcome[T]) (value T, err error) {
	if outcome.IsOk() {
		return outcome.Ok(), nil
	}
	cause := outcome.Err()
	err = systemError(cause)
	if errno, found := bare[cause.Errno]; found {
		err = errno
	}
	return value, &fs.PathError{Op: operation, Path: subject, Err: err}
}

// Check is Result, for an outcome that has no value.
func Check(operation, subject string, outcome Outcome[types.Unit]) error {
	_, err := Result(operation, subject, outcome)
	return err
}

// Read is io.Reader's method, for a file or a connection.
func Read(subject string, buffer []byte, read func(limit uint32) Outcome[[]byte]) (int, error) {
	if len(buffer) == 0 {
		return 0, nil
	}
	bytes, err := Result("read", subject, read(uint32(min(len(buffer), math.MaxUint32))))
	if err == nil && len(bytes) == 0 {
		return 0, io.EOF
	}
	return copy(buffer, bytes), err
}

// Write is io.Writer's method, for a file or a connection.
func Write(subject string, bytes []byte, write func([]byte) Outcome[types.Unit]) (int, error) {
	if err := Check("write", subject, write(bytes)); err != nil {
		return 0, err
	}
	return len(bytes), nil
}
