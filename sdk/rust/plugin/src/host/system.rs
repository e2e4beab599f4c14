//! What the target is, and who the module runs as.

use crate::OsError;
use crate::bindings::wit::system::{self as host, Account};
pub use crate::bindings::wit::system::{
    Group, Identity, Kernel, User, get_identity as identity, get_kernel as kernel,
    get_process_id as process_id,
};

pub fn user_by_name(name: &str) -> Result<Option<User>, OsError> {
    host::find_user(&Account::Name(name.to_owned())).map_err(OsError::new)
}

pub fn user_by_id(uid: u32) -> Result<Option<User>, OsError> {
    host::find_user(&Account::Id(uid)).map_err(OsError::new)
}

pub fn group_by_name(name: &str) -> Result<Option<Group>, OsError> {
    host::find_group(&Account::Name(name.to_owned())).map_err(OsError::new)
}

pub fn group_by_id(gid: u32) -> Result<Option<Group>, OsError> {
    host::find_group(&Account::Id(gid)).map_err(OsError::new)
}
