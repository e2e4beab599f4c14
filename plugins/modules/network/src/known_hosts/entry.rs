//! One line of a known_hosts file.

use base64::prelude::{BASE64_STANDARD, Engine};
use drover_sdk::{Result, random};
use hmac::{Hmac, KeyInit, Mac};
use sha1::Sha1;

const HASHED: &str = "|1|";

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// `@cert-authority` or `@revoked`.
    pub marker: Option<&'a str>,
    hosts: &'a str,
    pub key_type: &'a str,
    key: &'a str,
}

impl<'a> Entry<'a> {
    /// Comments and blank lines are none.
    pub fn parse(line: &'a str) -> Option<Self> {
        let mut words = line.split_whitespace().peekable();
        let marker = words.next_if(|word| word.starts_with('@'));
        let hosts = words.next().filter(|hosts| !hosts.starts_with('#'))?;
        Some(Self { marker, hosts, key_type: words.next()?, key: words.next()? })
    }

    /// Both must be entries for the same host: each hash has its own salt, so any two count as equal.
    pub fn is_same(&self, other: &Self) -> bool {
        let are_hashed = self.hosts.starts_with(HASHED) && other.hosts.starts_with(HASHED);
        (are_hashed || self.hosts == other.hosts)
            && (self.marker, self.key_type, self.key) == (other.marker, other.key_type, other.key)
    }
}

/// Puts a hash of `host` in place of each entry's hosts.
pub fn hash_hosts(text: &str, host: &str) -> Result<String> {
    let hash_line = |line: &str| {
        let Some(entry) = Entry::parse(line) else { return Ok(format!("{line}\n")) };
        let hash = hash(host)?;
        let mut words = Vec::from_iter(line.split_whitespace());
        words[usize::from(entry.marker.is_some())] = &hash;
        Ok(words.join(" ") + "\n")
    };
    text.trim().lines().map(hash_line).collect()
}

fn hash(host: &str) -> Result<String> {
    let salt = random::bytes::<20>();
    let digest = Hmac::<Sha1>::new_from_slice(&salt)?.chain_update(host).finalize().into_bytes();
    Ok(format!("{HASHED}{}|{}", BASE64_STANDARD.encode(salt), BASE64_STANDARD.encode(digest)))
}
