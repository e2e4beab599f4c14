//! The passwords of a run, and the vaults that they open.

use std::sync::{Arc, OnceLock};

use drover_value::{Diagnostic, Origin, Result, Text, Value};
use drover_vault::{DEFAULT_ID, Vault};

/// Is told each value that must be masked in output.
pub type Hide = Arc<dyn Fn(&Value) + Send + Sync>;

#[derive(Clone)]
pub struct Key {
    pub id: String,
    pub password: Vec<u8>,
}

pub struct Keyring {
    pub keys: Vec<Key>,
    /// The id of a vault that names none.
    pub usual_id: String,
    /// Whether a vault is tried only with the keys of its own id.
    pub ids_must_match: bool,
    pub hide: Hide,
}

impl Default for Keyring {
    fn default() -> Self {
        Self { keys: Vec::new(), usual_id: DEFAULT_ID.into(), ids_must_match: false, hide: Arc::new(|_| {}) }
    }
}

impl Key {
    /// Ansible takes a password file's byte order mark for a part of the password, so both are tried.
    fn open(&self, vault: &Vault) -> Option<Vec<u8>> {
        let unmarked = self.password.strip_prefix("\u{feff}".as_bytes());
        unmarked.into_iter().chain([&*self.password]).find_map(|password| vault.open(password))
    }
}

impl Keyring {
    /// The text, and the key that would seal it as it was.
    pub fn open(&self, bytes: &[u8]) -> Result<(Vec<u8>, Key)> {
        if self.keys.is_empty() && drover_vault::is_encrypted(bytes) {
            return Err(Diagnostic::withheld("Attempting to decrypt but no vault secrets found.")
                .hint("give its password with --ask-vault-pass, --vault-password-file or --vault-id"));
        }
        let vault = Vault::parse(bytes).map_err(Diagnostic::new)?;
        let id = vault.id.as_ref().unwrap_or(&self.usual_id);
        let own = self.keys.iter().filter(|key| key.id == *id);
        let others = self.keys.iter().filter(|key| key.id != *id && !self.ids_must_match);
        let opened = own.chain(others).find_map(|key| Some((key.open(&vault)?, key.password.clone())));
        let (text, password) = opened.ok_or_else(|| {
            Diagnostic::not_found("Decryption failed (no vault secrets were found that could decrypt).")
                .hint(format!("it needs the password of the vault id '{id}'"))
        })?;
        Ok((text, Key { id: vault.id.unwrap_or_else(|| DEFAULT_ID.into()), password }))
    }

    /// An inline value. It is opened when it is first read, so a run needs only the passwords that it uses.
    pub(crate) fn sealed(self: &Arc<Self>, ciphertext: &str, origin: &Origin) -> Text {
        let (keyring, place, opened) = (self.clone(), origin.clone(), OnceLock::new());
        let blame = move |cause: Diagnostic| cause.during("Attempt to use undecryptable variable").at(&place);
        Text::sealed(ciphertext, origin.clone(), move |ciphertext| {
            opened.get_or_init(|| keyring.open_value(ciphertext).map_err(&blame)).clone()
        })
    }

    fn open_value(&self, ciphertext: &str) -> Result<Arc<str>> {
        let text = String::from_utf8(self.open(ciphertext.as_bytes())?.0).map_err(|_| {
            Diagnostic::new("its text is not UTF-8").hint("keep binary data in a vaulted file")
        })?;
        (self.hide)(&text.as_str().into());
        Ok(text.into())
    }
}
