use std::collections::BTreeMap;

use drover_sdk::pytext::{decode_os_text, encode_os_text};
use drover_sdk::{Error, Result, error};

use crate::code_pages;

/// The character encodings that need no large table, under Python's names for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// Bytes that aren't UTF-8 pass through unharmed.
    Utf8 {
        has_mark: bool,
    },
    Utf16 {
        is_big_endian: bool,
        has_mark: bool,
    },
    Ascii,
    Latin1,
    Windows1252,
    /// Another with one byte for each character. These are the characters of its last bytes.
    CodePage(&'static str),
}

const BYTE_ORDER_MARK: char = '\u{feff}';

/// What Windows-1252 has at 0x80 to 0x9F, where it differs from Latin-1.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

impl Encoding {
    pub fn named(name: &str) -> Result<Self> {
        Ok(match name.to_ascii_lowercase().replace(['-', '_', ' '], "").as_str() {
            "utf8" => Self::Utf8 { has_mark: false },
            "utf8sig" => Self::Utf8 { has_mark: true },
            "utf16" => Self::Utf16 { is_big_endian: false, has_mark: true },
            "utf16le" => Self::Utf16 { is_big_endian: false, has_mark: false },
            "utf16be" => Self::Utf16 { is_big_endian: true, has_mark: false },
            "ascii" | "usascii" => Self::Ascii,
            "latin1" | "latin" | "l1" | "iso88591" => Self::Latin1,
            "cp1252" | "windows1252" => Self::Windows1252,
            other => Self::CodePage(code_pages::named(other).ok_or_else(|| {
                error!("the encoding '{name}' is not supported").hint(
                    "use utf-8, utf-16, or a common one with a byte for each character, such as latin-1",
                )
            })?),
        })
    }

    pub fn decode(self, bytes: &[u8]) -> Result<String> {
        let mut text = match self {
            Self::Utf8 { .. } | Self::Ascii => decode_os_text(bytes),
            Self::Utf16 { is_big_endian, has_mark } => {
                decode_utf16(bytes, is_big_endian || has_mark && bytes.starts_with(b"\xfe\xff"))?
            }
            Self::Latin1 | Self::Windows1252 => bytes.iter().map(|byte| self.character_of(*byte)).collect(),
            Self::CodePage(last) => {
                let characters = code_pages::characters(last);
                bytes.iter().map(|byte| characters[usize::from(*byte)]).collect()
            }
        };
        if self.has_mark() && text.starts_with(BYTE_ORDER_MARK) {
            text.remove(0);
        }
        Ok(text)
    }

    pub fn encode(self, text: &str) -> Result<Vec<u8>> {
        let mark = if self.has_mark() { "\u{feff}" } else { "" };
        match self {
            Self::Utf8 { has_mark: false } => Ok(encode_os_text(text)),
            Self::Utf8 { .. } => Ok([mark.as_bytes(), &encode_os_text(text)].concat()),
            Self::Utf16 { is_big_endian, .. } => {
                let to_bytes = if is_big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                Ok(mark.encode_utf16().chain(text.encode_utf16()).flat_map(to_bytes).collect())
            }
            Self::CodePage(last) => {
                let bytes = BTreeMap::from_iter(code_pages::characters(last).into_iter().zip(0..=u8::MAX));
                let byte_of = |character| bytes.get(&character).copied().ok_or_else(|| lacks(character));
                text.chars().map(byte_of).collect()
            }
            _ => text.chars().map(|character| self.byte_of(character)).collect(),
        }
    }

    fn has_mark(self) -> bool {
        matches!(self, Self::Utf8 { has_mark: true } | Self::Utf16 { has_mark: true, .. })
    }

    fn character_of(self, byte: u8) -> char {
        let special = byte.checked_sub(0x80).filter(|_| self == Self::Windows1252);
        special.and_then(|index| WINDOWS_1252.chars().nth(index.into())).unwrap_or(byte.into())
    }

    fn byte_of(self, character: char) -> Result<u8> {
        let byte = match encode_os_text(character.encode_utf8(&mut [0; 4]))[..] {
            [byte] => Some(byte),
            _ if self == Self::Ascii => None,
            _ => (0x80..=0xff).find(|byte| self.character_of(*byte) == character),
        };
        byte.ok_or_else(|| lacks(character))
    }
}

fn lacks(character: char) -> Error {
    error!("the encoding has no character {character:?}").hint("use utf-8")
}

fn decode_utf16(bytes: &[u8], is_big_endian: bool) -> Result<String> {
    let from_bytes = if is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let (pairs, rest) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(from_bytes)).collect();
    text.ok().filter(|_| rest.is_empty()).ok_or_else(|| error!("the file is not valid UTF-16"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_goes_there_and_back() {
        let cases: [(&str, &str, &[u8]); 8] = [
            ("UTF-8", "é\u{10ffff}", b"\xc3\xa9\xff"),
            ("utf_8_sig", "a", b"\xef\xbb\xbfa"),
            ("utf-16", "aé", b"\xff\xfea\0\xe9\0"),
            ("utf-16-be", "a", b"\0a"),
            ("cp273", "aÄ\n", b"\x81\x4a\x25"),
            ("ISO-8859-15", "a€ÿ", b"a\xa4\xff"),
            ("latin-1", "é\u{80}", b"\xe9\x80"),
            ("cp1252", "€Ÿé", b"\x80\x9f\xe9"),
        ];
        for (name, text, bytes) in cases {
            let encoding = Encoding::named(name).unwrap();
            assert_eq!(encoding.encode(text).unwrap(), bytes, "{name}");
            assert_eq!(encoding.decode(bytes).unwrap(), text, "{name}");
        }
    }

    #[test]
    fn what_does_not_fit_is_refused() {
        assert!(Encoding::Ascii.encode("é").is_err());
        assert!(Encoding::Latin1.encode("€").is_err());
        assert!(Encoding::named("utf-16").unwrap().decode(b"abc").is_err());
        assert!(Encoding::named("ebcdic").is_err());
    }
}
