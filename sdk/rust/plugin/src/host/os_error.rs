use std::fmt::{self, Display, Formatter};
use std::io;

use crate::bindings::wit::types;
pub use crate::bindings::wit::types::ErrorKind;

/// What the operating system, or the sandbox, refused. It prints as Python's `OSError` does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OsError {
    pub kind: ErrorKind,
    /// The system's own number, or 0 where the host refused by itself.
    pub errno: u32,
    /// The system's own text, such as "No such file or directory".
    pub message: String,
    /// The file or program concerned, where there is one.
    pub path: Option<String>,
}

impl OsError {
    pub fn is_not_found(&self) -> bool {
        self.kind == ErrorKind::NotFound
    }

    /// Whether the plugin's grants, not the system, kept it from looking at a path.
    pub fn is_refused_look(&self) -> bool {
        self.kind == ErrorKind::PermissionDenied && self.errno == 0
    }

    pub(crate) fn new(types::OsError { kind, errno, message }: types::OsError) -> Self {
        Self { kind, errno, message, path: None }
    }

    pub(crate) fn at(path: &str) -> impl FnOnce(types::OsError) -> Self {
        move |error| Self { path: Some(path.to_owned()), ..Self::new(error) }
    }
}

impl Display for OsError {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if self.errno == 0 {
            return out.write_str(&self.message);
        }
        write!(out, "[Errno {}] {}", self.errno, self.message)?;
        self.path.iter().try_for_each(|path| write!(out, ": {}", drover_pytext::repr_str(path)))
    }
}

impl std::error::Error for OsError {}

impl From<OsError> for io::Error {
    fn from(error: OsError) -> Self {
        let kind = match error.kind {
            ErrorKind::NotFound => io::ErrorKind::NotFound,
            ErrorKind::PermissionDenied => io::ErrorKind::PermissionDenied,
            ErrorKind::AlreadyExists => io::ErrorKind::AlreadyExists,
            ErrorKind::NotADirectory => io::ErrorKind::NotADirectory,
            ErrorKind::IsADirectory => io::ErrorKind::IsADirectory,
            ErrorKind::DirectoryNotEmpty => io::ErrorKind::DirectoryNotEmpty,
            ErrorKind::CrossesDevices => io::ErrorKind::CrossesDevices,
            ErrorKind::Busy => io::ErrorKind::ResourceBusy,
            ErrorKind::ReadOnlyFilesystem => io::ErrorKind::ReadOnlyFilesystem,
            ErrorKind::StorageFull => io::ErrorKind::StorageFull,
            ErrorKind::InvalidInput => io::ErrorKind::InvalidInput,
            ErrorKind::Unsupported => io::ErrorKind::Unsupported,
            ErrorKind::ConnectionRefused => io::ErrorKind::ConnectionRefused,
            ErrorKind::TimedOut => io::ErrorKind::TimedOut,
            ErrorKind::LinkLoop | ErrorKind::Other => io::ErrorKind::Other,
        };
        Self::new(kind, error)
    }
}
