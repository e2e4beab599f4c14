//! The files that a controller half sent along with this call of a module.

use crate::OsError;
use crate::bindings::wit::attachments as host;
use crate::fs::File;

/// Opens one for reading, at its start.
pub fn open(name: &str) -> Result<File, OsError> {
    host::open(name).map(File).map_err(OsError::at(name))
}
