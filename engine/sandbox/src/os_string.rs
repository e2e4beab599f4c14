//! The contract's `os-string`: any bytes, as text that turns back into the same bytes.

use std::ffi::{OsStr, OsString};
use std::ops::RangeInclusive;
use std::os::unix::ffi::{OsStrExt, OsStringExt};

const BASE: u32 = 0x10FF00;
const ESCAPES: RangeInclusive<char> = '\u{10FF80}'..='\u{10FFFF}';

pub fn encode(name: impl AsRef<OsStr>) -> String {
    from_bytes(name.as_ref().as_bytes())
}

pub fn from_bytes(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            if ESCAPES.contains(&character) {
                text.extend(escaped(character.encode_utf8(&mut [0; 4]).as_bytes()));
            } else {
                text.push(character);
            }
        }
        text.extend(escaped(chunk.invalid()));
    }
    text
}

fn escaped(bytes: &[u8]) -> impl Iterator<Item = char> {
    bytes.iter().filter_map(|byte| char::from_u32(BASE + u32::from(*byte)))
}

pub fn decode(text: &str) -> OsString {
    let mut bytes = Vec::with_capacity(text.len());
    for character in text.chars() {
        if ESCAPES.contains(&character) {
            bytes.push((u32::from(character) - BASE) as u8);
        } else {
            bytes.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
    OsString::from_vec(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_survives_the_way_there_and_back() {
        let names: [&[u8]; 5] = [b"", "café".as_bytes(), b"caf\xe9", b"\xf4\x8f", "\u{10FFE9}".as_bytes()];
        for name in names.map(OsStr::from_bytes) {
            assert_eq!(decode(&encode(name)), name);
        }
        assert_eq!(encode(OsStr::from_bytes(b"caf\xe9")), "caf\u{10FFE9}");
    }
}
