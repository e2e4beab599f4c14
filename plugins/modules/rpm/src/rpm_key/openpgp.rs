//! As much of RFC 9580 as it takes to tell the fingerprints of armoured public keys.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use sha1::{Digest, Sha1};
use sha2::Sha256;

const PUBLIC_KEY: u8 = 6;
const PUBLIC_SUBKEY: u8 = 14;

/// Fingerprints are in capitals.
pub struct Key {
    pub fingerprint: String,
    subkeys: Vec<String>,
}

impl Key {
    pub fn fingerprints(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.fingerprint).chain(&self.subkeys)
    }

    /// An id is the end of a version 4 fingerprint, and the start of a longer one.
    pub fn answers_to(&self, id: &str) -> bool {
        self.fingerprints()
            .any(|whole| if whole.len() == 40 { whole.ends_with(id) } else { whole.starts_with(id) })
    }
}

pub fn read_keys(text: &str) -> Vec<Key> {
    let mut keys = Vec::new();
    for block in text.split("-----BEGIN PGP PUBLIC KEY BLOCK-----").skip(1).filter_map(remove_armour) {
        let mut rest = block.as_slice();
        while let Some((tag, body)) = next_packet(&mut rest) {
            match (tag, fingerprint(body), keys.last_mut()) {
                (PUBLIC_KEY, Some(fingerprint), _) => keys.push(Key { fingerprint, subkeys: Vec::new() }),
                (PUBLIC_SUBKEY, Some(fingerprint), Some(key)) => key.subkeys.push(fingerprint),
                _ => {}
            }
        }
    }
    keys
}

fn remove_armour(block: &str) -> Option<Vec<u8>> {
    let (inside, _) = block.split_once("-----END PGP")?;
    let is_header_or_checksum = |line: &str| line.contains(':') || (line.starts_with('=') && line.len() == 5);
    let lines = inside.lines().map(str::trim).filter(|line| !is_header_or_checksum(line));
    BASE64_STANDARD.decode(String::from_iter(lines)).ok()
}

fn next_packet<'a>(rest: &mut &'a [u8]) -> Option<(u8, &'a [u8])> {
    let header = *rest.split_off_first()?;
    let mut number = |width: usize| {
        Some(rest.split_off(..width)?.iter().fold(0, |number, byte| number << 8 | usize::from(*byte)))
    };
    let (tag, length) = match header >> 6 {
        0b10 => (header >> 2 & 0x0f, number(1 << (header & 3))?),
        0b11 => match number(1)? {
            length @ ..192 => (header & 0x3f, length),
            high @ 192..224 => (header & 0x3f, ((high - 192) << 8) + number(1)? + 192),
            255 => (header & 0x3f, number(4)?),
            _ => return None,
        },
        _ => return None,
    };
    Some((tag, rest.split_off(..length)?))
}

fn fingerprint(body: &[u8]) -> Option<String> {
    match body.first()? {
        4 => {
            let length = u16::try_from(body.len()).ok()?.to_be_bytes();
            Some(hex::encode_upper(Sha1::digest([&[0x99], &length[..], body].concat())))
        }
        6 => {
            let length = u32::try_from(body.len()).ok()?.to_be_bytes();
            Some(hex::encode_upper(Sha256::digest([&[0x9b], &length[..], body].concat())))
        }
        _ => None,
    }
}
