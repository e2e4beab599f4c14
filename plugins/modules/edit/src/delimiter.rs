//! What `assemble` puts between fragments.

use drover_sdk::pytext::encode_os_text;

const LETTERS: [(u8, u8); 10] = [
    (b'\\', b'\\'),
    (b'\'', b'\''),
    (b'"', b'"'),
    (b'a', 0x07),
    (b'b', 0x08),
    (b'f', 0x0c),
    (b'n', b'\n'),
    (b'r', b'\r'),
    (b't', b'\t'),
    (b'v', 0x0b),
];

/// The delimiter as a whole line, with its escapes read as in a Python literal of bytes.
pub fn line(delimiter: &str) -> Vec<u8> {
    let written = encode_os_text(delimiter);
    let (mut line, mut rest) = (Vec::new(), written.as_slice());
    while let Some((&byte, after)) = rest.split_first() {
        let (byte, after) = (byte == b'\\').then(|| escape(after)).flatten().unwrap_or((byte, after));
        line.push(byte);
        rest = after;
    }
    if !line.is_empty() && !line.ends_with(b"\n") {
        line.push(b'\n');
    }
    line
}

/// The byte that the text after a backslash stands for, and what follows it.
fn escape(text: &[u8]) -> Option<(u8, &[u8])> {
    let number =
        |(digits, rest), radix| Some((u8::from_str_radix(str::from_utf8(digits).ok()?, radix).ok()?, rest));
    match text.split_first()? {
        (b'x', rest) => number(rest.split_at_checked(2)?, 16),
        (b'0'..=b'7', _) => {
            let length = text.iter().take(3).take_while(|digit| matches!(digit, b'0'..=b'7')).count();
            number(text.split_at(length), 8)
        }
        (letter, rest) => LETTERS.iter().find(|(known, _)| known == letter).map(|(_, byte)| (*byte, rest)),
    }
}
