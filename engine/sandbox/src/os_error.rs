//! The contract's `os-error`, and the two ways that a call to the system can go wrong.

use std::io;

use drover_value::Diagnostic;
use rustix::io::Errno;

use crate::bindings::wit::types::{self, ErrorKind, OsError};
use crate::host::Host;

pub type OsResult<T> = Result<T, OsFailure>;

#[derive(Debug)]
pub enum OsFailure {
    /// The guest is told, and carries on.
    Reported(io::Error),
    /// It ends the call.
    Fatal(Diagnostic),
}

impl OsFailure {
    pub fn invalid(message: &str) -> Self {
        io::Error::new(io::ErrorKind::InvalidInput, message).into()
    }

    /// For a caller that has no `os-error` to give. `context` says what the system refused.
    pub fn explain(self, context: impl FnOnce() -> String) -> Diagnostic {
        match self {
            Self::Reported(error) => Diagnostic::new(error).during(context()),
            Self::Fatal(cause) => cause,
        }
    }
}

impl From<io::Error> for OsFailure {
    fn from(error: io::Error) -> Self {
        Self::Reported(error)
    }
}

impl From<Errno> for OsFailure {
    fn from(errno: Errno) -> Self {
        Self::Reported(errno.into())
    }
}

impl From<Diagnostic> for OsFailure {
    fn from(cause: Diagnostic) -> Self {
        Self::Fatal(cause)
    }
}

impl types::Host for Host {
    fn convert_os_error(&mut self, failure: OsFailure) -> wasmtime::Result<OsError> {
        match failure {
            OsFailure::Reported(error) => Ok(describe(&error)),
            OsFailure::Fatal(cause) => Err(cause.into()),
        }
    }
}

pub fn describe(error: &io::Error) -> OsError {
    let errno = error.raw_os_error().unwrap_or(0);
    let text = error.to_string();
    let message = text.strip_suffix(&format!(" (os error {errno})")).unwrap_or(&text).to_owned();
    OsError { kind: kind(error), errno: errno.unsigned_abs(), message }
}

fn kind(error: &io::Error) -> ErrorKind {
    use io::ErrorKind::*;
    match error.kind() {
        NotFound => ErrorKind::NotFound,
        PermissionDenied => ErrorKind::PermissionDenied,
        AlreadyExists => ErrorKind::AlreadyExists,
        NotADirectory => ErrorKind::NotADirectory,
        IsADirectory => ErrorKind::IsADirectory,
        DirectoryNotEmpty => ErrorKind::DirectoryNotEmpty,
        CrossesDevices => ErrorKind::CrossesDevices,
        ResourceBusy | ExecutableFileBusy => ErrorKind::Busy,
        ReadOnlyFilesystem => ErrorKind::ReadOnlyFilesystem,
        StorageFull | QuotaExceeded => ErrorKind::StorageFull,
        InvalidInput => ErrorKind::InvalidInput,
        Unsupported => ErrorKind::Unsupported,
        ConnectionRefused => ErrorKind::ConnectionRefused,
        TimedOut => ErrorKind::TimedOut,
        _ => match Errno::from_io_error(error) {
            Some(Errno::LOOP) => ErrorKind::LinkLoop,
            // A file system that has no inode flags answers their `ioctl` with ENOTTY.
            Some(Errno::NOTSUP | Errno::NOTTY) => ErrorKind::Unsupported,
            _ => ErrorKind::Other,
        },
    }
}
