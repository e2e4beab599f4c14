//! The settings of vaults and secrets.

use std::path::PathBuf;

use crate::declare::settings;
use crate::read::*;

settings! {
    Vault {}

    /// A file with a vault's password, or a script that prints it.
    password_file: Option<PathBuf> = unless_empty(path), "", "defaults.vault_password_file ANSIBLE_VAULT_PASSWORD_FILE";
}
