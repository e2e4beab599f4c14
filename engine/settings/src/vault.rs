//! The settings of vaults and masking.

use std::path::PathBuf;

use crate::declare::settings;
use crate::read::*;

settings! {
    Vault {}

    /// As if `--ask-vault-pass` were given.
    ask: bool = flag, "false", "defaults.ask_vault_pass ANSIBLE_ASK_VAULT_PASS";
    /// A file that holds a vault password, or a program that prints one.
    password_file: Option<PathBuf> = unless_empty(path), "", "defaults.vault_password_file ANSIBLE_VAULT_PASSWORD_FILE";
    /// What `--vault-id` takes, with commas between them.
    identities: Vec<String> = list, "", "defaults.vault_identity_list ANSIBLE_VAULT_IDENTITY_LIST";
    /// The id of a password or a vault that names none.
    identity: String = string, "default", "defaults.vault_identity ANSIBLE_VAULT_IDENTITY";
    /// With any value but an empty one, a vault is tried only with the passwords of its own id.
    id_match: Option<String> = unless_empty(string), "", "defaults.vault_id_match ANSIBLE_VAULT_ID_MATCH";
    /// The id whose password encrypts, where there are several.
    encrypt_identity: Option<String> = unless_empty(string), "",
        "defaults.vault_encrypt_identity ANSIBLE_VAULT_ENCRYPT_IDENTITY";
    /// A fixed salt. It makes encryption repeatable, and lets two vaults of one password give each other away.
    encrypt_salt: Option<String> = unless_empty(string), "", "defaults.vault_encrypt_salt ANSIBLE_VAULT_ENCRYPT_SALT";
    /// Files or programs that [list texts to mask](vault.md#masking), with commas between them.
    secrets_files: Vec<String> = list, "", "_ANSIBLE_SECRETS_INPUT_FILES";
    /// The editor of `drover vault`.
    editor: String = string, "vi", "defaults.editor EDITOR ANSIBLE_EDITOR";
    /// What shows a long text on a terminal.
    pager: String = string, "less", "defaults.pager PAGER ANSIBLE_PAGER";
}
