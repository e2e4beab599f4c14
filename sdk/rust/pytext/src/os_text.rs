//! Bytes that may not be UTF-8, carried as text without loss: the contract's `os-string`, and the
//! counterpart of Python's `surrogateescape`.

const BASE: u32 = 0x10_FF00;

fn stand_in(byte: u8) -> char {
    char::from_u32(BASE + u32::from(byte)).expect("the last plane is all characters")
}

fn stands_for(c: char) -> Option<u8> {
    (u32::from(c) >= BASE + 0x80).then_some(c as u8)
}

/// Reads bytes as UTF-8. A byte that isn't becomes U+10FF00 plus its value.
pub fn decode_os_text(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match stands_for(c) {
                Some(_) => text.extend(c.encode_utf8(&mut [0; 4]).bytes().map(stand_in)),
                None => text.push(c),
            }
        }
        text.extend(chunk.invalid().iter().copied().map(stand_in));
    }
    text
}

/// The bytes that [`decode_os_text`] read.
pub fn encode_os_text(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for c in text.chars() {
        match stands_for(c) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend(c.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_survive() {
        assert_eq!(decode_os_text(b"caf\xc3\xa9 \xe9"), "caf\u{e9} \u{10ffe9}");
        for bytes in [b"a\xff\xc3".as_slice(), "\u{10ffe9}\u{10ff41}".as_bytes()] {
            assert_eq!(encode_os_text(&decode_os_text(bytes)), bytes);
        }
    }
}
