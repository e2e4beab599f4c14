//! A user's password, as the shadow database has it.

use serde::Deserialize;

/// The length of the last field of a hash, by its method's prefix in crypt(5).
const DIGEST_LENGTHS: [(&str, usize); 4] = [("1", 22), ("5", 43), ("6", 86), ("y", 43)];
const TRADITIONAL_LENGTH: usize = 13;

#[derive(Deserialize)]
pub struct Password {
    #[serde(rename = "password")]
    pub hash: Option<String>,
    update_password: Update,
    password_lock: Option<bool>,
}

#[derive(PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Update {
    Always,
    OnCreate,
}

pub enum PasswordChange {
    Set(String),
    Lock,
    Unlock,
}

impl Password {
    /// The field for the shadow database, with a `!` first if it is locked.
    pub fn field(&self) -> Option<String> {
        let lock = if self.password_lock == Some(true) { "!" } else { "" };
        self.hash.as_ref().map(|hash| format!("{lock}{hash}"))
    }

    pub fn change_from(&self, current: &str) -> Option<PasswordChange> {
        let differs = |hash: &String| hash.trim_start_matches('!') != current.trim_start_matches('!');
        if self.update_password == Update::Always && self.hash.as_ref().is_some_and(differs) {
            return self.field().map(PasswordChange::Set);
        }
        match (self.password_lock, current.starts_with('!')) {
            (Some(true), false) => Some(PasswordChange::Lock),
            (Some(false), true) => Some(PasswordChange::Unlock),
            _ => None,
        }
    }

    pub fn seems_unhashed(&self) -> bool {
        self.hash
            .as_deref()
            .map(|hash| hash.trim_start_matches(['!', '*']))
            .is_some_and(|hash| !hash.is_empty() && !is_hash(hash))
    }
}

fn is_hash(text: &str) -> bool {
    let is_digest =
        |digest: &str| digest.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"./=".contains(&byte));
    match Vec::from_iter(text.split('$'))[..] {
        [digest] => digest.len() == TRADITIONAL_LENGTH && is_digest(digest),
        ["", method, .., digest] => {
            let length = DIGEST_LENGTHS.iter().find(|(known, _)| *known == method);
            is_digest(digest) && length.is_none_or(|(_, length)| digest.len() == *length)
        }
        _ => false,
    }
}
