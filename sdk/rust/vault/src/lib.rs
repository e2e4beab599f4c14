//! Ansible Vault's formats 1.1 and 1.2: AES-256 in counter mode, then HMAC-SHA-256, with keys from PBKDF2.

use std::fmt;

use aes::Aes256;
use ctr::Ctr128BE;
use ctr::cipher::{KeyIvInit, StreamCipher};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

/// The id that a header leaves out.
pub const DEFAULT_ID: &str = "default";

const MAGIC: &str = "$ANSIBLE_VAULT";
const CIPHER: &str = "AES256";
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const ROUNDS: u32 = 10_000;
const BLOCK: usize = 16;
const LINE: usize = 80;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("Input is not vault encrypted data.")]
    NoHeader,
    #[error(
        "Vault format error: the header has no known version and cipher; only {CIPHER} in 1.1 and 1.2 is read"
    )]
    UnknownFormat,
    #[error("Vault format unhexlify error: Odd-length string")]
    OddLength,
    #[error("Vault format unhexlify error: Non-hexadecimal digit found")]
    NotHexadecimal,
    #[error("Vault format error: the salt, signature or text is missing")]
    Incomplete,
}

/// Encrypted data. `Display` gives the text of its file.
#[derive(Clone, Debug, PartialEq)]
pub struct Vault {
    /// Says which password to try first. It is not signed.
    pub id: Option<String>,
    salt: Vec<u8>,
    signature: Vec<u8>,
    ciphertext: Vec<u8>,
}

pub fn is_encrypted(bytes: &[u8]) -> bool {
    without_mark(bytes).starts_with(MAGIC.as_bytes())
}

fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes)
}

impl Vault {
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let text = String::from_utf8_lossy(without_mark(bytes));
        let (header, body) = text.split_once('\n').unwrap_or((&text, ""));
        let id = match Vec::from_iter(header.split(';').map(str::trim))[..] {
            [MAGIC, "1.1" | "1.2", CIPHER] => None,
            [MAGIC, "1.1" | "1.2", CIPHER, id, ..] => Some(id.to_owned()),
            [MAGIC, ..] => return Err(Error::UnknownFormat),
            _ => return Err(Error::NoHeader),
        };
        let body = unhex(String::from_iter(body.split_ascii_whitespace()).as_bytes())?;
        let mut parts = body.splitn(3, |byte| *byte == b'\n');
        let mut next = || unhex(parts.next().ok_or(Error::Incomplete)?);
        Ok(Self { id, salt: next()?, signature: next()?, ciphertext: next()? })
    }

    /// The salt should be 32 random bytes: with the same salt and password, two texts give each other away.
    pub fn seal(plaintext: &[u8], password: &[u8], salt: &[u8], id: &str) -> Self {
        let (mut cipher, signer) = keys(password, salt);
        let padding = BLOCK - plaintext.len() % BLOCK;
        let mut ciphertext = [plaintext, &[padding as u8; BLOCK][..padding]].concat();
        cipher.apply_keystream(&mut ciphertext);
        let signature = signer.chain_update(&ciphertext).finalize().into_bytes().to_vec();
        let id = (!id.is_empty() && id != DEFAULT_ID).then(|| id.to_owned());
        Self { id, salt: salt.to_owned(), signature, ciphertext }
    }

    /// None if the password is wrong, or the data has been changed.
    pub fn open(&self, password: &[u8]) -> Option<Vec<u8>> {
        let (mut cipher, signer) = keys(password, &self.salt);
        signer.chain_update(&self.ciphertext).verify_slice(&self.signature).ok()?;
        let mut plaintext = self.ciphertext.clone();
        cipher.apply_keystream(&mut plaintext);
        let padding =
            plaintext.last().map(|last| usize::from(*last)).filter(|size| (1..=BLOCK).contains(size))?;
        plaintext.truncate(plaintext.len().checked_sub(padding)?);
        Some(plaintext)
    }
}

impl fmt::Display for Vault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.id {
            Some(id) => writeln!(out, "{MAGIC};1.2;{CIPHER};{id}")?,
            None => writeln!(out, "{MAGIC};1.1;{CIPHER}")?,
        }
        let body = [&self.salt, &self.signature, &self.ciphertext].map(hex::encode).join("\n");
        body.as_bytes().chunks(LINE / 2).try_for_each(|line| writeln!(out, "{}", hex::encode(line)))
    }
}

fn unhex(digits: &[u8]) -> Result<Vec<u8>, Error> {
    hex::decode(digits).map_err(|error| match error {
        hex::FromHexError::OddLength => Error::OddLength,
        _ => Error::NotHexadecimal,
    })
}

fn keys(password: &[u8], salt: &[u8]) -> (Ctr128BE<Aes256>, Hmac<Sha256>) {
    let derived = pbkdf2::pbkdf2_hmac_array::<Sha256, 80>(password, salt, ROUNDS);
    let cipher = Ctr128BE::new_from_slices(&derived[..32], &derived[64..]).expect("the sizes are AES-256's");
    (cipher, Hmac::new_from_slice(&derived[32..64]).expect("HMAC takes a key of any size"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What ansible-vault 2.22 made of "héllo\n" with the password "pw" and the salt "salt".
    const RECORDED: &str = include_str!("recorded.txt");

    #[test]
    fn it_reads_and_writes_what_ansible_does() {
        assert_eq!(Vault::seal("héllo\n".as_bytes(), b"pw", b"salt", "dev").to_string(), RECORDED);
        for text in [RECORDED.into(), format!("\u{feff}{}\r\n", RECORDED.replace('\n', " \r\n"))] {
            let vault = Vault::parse(text.as_bytes()).unwrap();
            assert_eq!((vault.id.as_deref(), vault.open(b"pw")), (Some("dev"), Some("héllo\n".into())));
        }
    }

    #[test]
    fn texts_at_the_edge_of_a_block_come_back() {
        for length in [0, 15, 16, 17] {
            let text = Vault::seal(&vec![16; length], b"pw", b"salt", DEFAULT_ID).to_string();
            assert!(text.starts_with("$ANSIBLE_VAULT;1.1;AES256\n"));
            assert_eq!(Vault::parse(text.as_bytes()).unwrap().open(b"pw"), Some(vec![16; length]));
        }
    }

    #[test]
    fn a_wrong_password_or_a_change_opens_nothing() {
        let mut vault = Vault::parse(RECORDED.as_bytes()).unwrap();
        assert_eq!(vault.open(b"other"), None);
        vault.ciphertext[0] ^= 1;
        assert_eq!(vault.open(b"pw"), None);
    }

    #[test]
    fn damage_is_named() {
        for (text, error) in [
            ("", Error::NoHeader),
            ("$ANSIBLE_VAULT;1.0;AES\n00", Error::UnknownFormat),
            ("$ANSIBLE_VAULT;1.1;AES256\n303", Error::OddLength),
            ("$ANSIBLE_VAULT;1.1;AES256\n3x", Error::NotHexadecimal),
            ("$ANSIBLE_VAULT;1.1;AES256\n3030", Error::Incomplete),
        ] {
            assert_eq!(Vault::parse(text.as_bytes()), Err(error));
        }
    }
}
