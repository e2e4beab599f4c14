//! One line of an `authorized_keys` file, as sshd(8) describes it.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

/// Each of these may also be a certificate, and some have the suffix `@openssh.com`.
const ALGORITHMS: [&str; 12] = [
    "ecdsa-sha2-nistp256",
    "ecdsa-sha2-nistp384",
    "ecdsa-sha2-nistp521",
    "rsa-sha2-256",
    "rsa-sha2-512",
    "sk-ecdsa-sha2-nistp256",
    "sk-ssh-ed25519",
    "ssh-dss",
    "ssh-ed25519",
    "ssh-rsa",
    "ssh-xmss",
    "webauthn-sk-ecdsa-sha2-nistp256",
];

#[derive(Clone)]
pub struct Key {
    options: Vec<String>,
    algorithm: String,
    /// The key itself, in Base64, which is what identifies it.
    pub material: String,
    comment: String,
}

impl Key {
    pub fn parse(line: &str) -> Option<Self> {
        let words = split_unquoted(line, char::is_whitespace);
        if words.first()?.starts_with('#') {
            return None;
        }
        let (options, rest) = words.split_at(words.iter().position(|word| is_algorithm(word))?);
        let [algorithm, material, comment @ ..] = rest else { return None };
        let mut key = Self {
            options: Vec::new(),
            algorithm: (*algorithm).to_owned(),
            material: (*material).to_owned(),
            comment: String::new(),
        };
        key.set_options(&options.join(" "));
        key.set_comment(&comment.join(" "));
        Some(key)
    }

    pub fn set_options(&mut self, options: &str) {
        self.options = split_unquoted(options, |next| next == ',').into_iter().map(str::to_owned).collect();
    }

    pub fn set_comment(&mut self, comment: &str) {
        self.comment = Vec::from_iter(comment.split_whitespace()).join(" ");
    }

    /// Whether both let the same key do the same.
    pub fn grants_as(&self, other: &Self) -> bool {
        self.material == other.material
            && BTreeSet::from_iter(&self.options) == BTreeSet::from_iter(&other.options)
    }

    pub fn reads_as(&self, other: &Self) -> bool {
        self.grants_as(other) && self.algorithm == other.algorithm && self.comment == other.comment
    }
}

/// A key with no comment ends in a space, as Ansible writes it.
impl Display for Key {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if !self.options.is_empty() {
            write!(out, "{} ", self.options.join(","))?;
        }
        write!(out, "{} {} {}", self.algorithm, self.material, self.comment)
    }
}

fn is_algorithm(word: &str) -> bool {
    ALGORITHMS.contains(&word.trim_end_matches("@openssh.com").trim_end_matches("-cert-v01"))
}

/// Splits at the separators that are outside double quotes, and drops empty parts.
fn split_unquoted(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let parts = text.split(|character| {
        is_quoted ^= character == '"' && !is_escaped;
        is_escaped = character == '\\';
        !is_quoted && is_separator(character)
    });
    parts.filter(|part| !part.is_empty()).collect()
}
