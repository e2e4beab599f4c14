//! Base64.

use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::{Engine, alphabet, prelude};
use drover_files::Encoding;
use drover_sdk::{Result, Text, Truthy, Value, bail};

const LENIENT: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub fn encode(data: Value, encoding: String, Truthy(url_safe): Truthy) -> Result<String> {
    let bytes = match data {
        Value::Bytes(bytes) => bytes,
        other => Encoding::named(&encoding)?.encode(&other.into_text()?)?,
    };
    Ok(if url_safe { prelude::BASE64_URL_SAFE.encode(bytes) } else { prelude::BASE64_STANDARD.encode(bytes) })
}

pub fn decode(text: Text, encoding: String, Truthy(url_safe): Truthy) -> Result<String> {
    Encoding::named(&encoding)?.decode(&LENIENT.decode(digits(&text, url_safe)?)?)
}

/// As in Python, what is no digit is passed over, and complete padding ends the data.
fn digits(text: &str, url_safe: bool) -> Result<Vec<u8>> {
    let (mut digits, mut padding) = (Vec::with_capacity(text.len()), 0);
    for byte in text.bytes() {
        let digit = match byte {
            b'=' if digits.len() % 4 >= 2 => {
                padding += 1;
                if digits.len() % 4 + padding == 4 {
                    return Ok(digits);
                }
                continue;
            }
            b'-' if url_safe => b'+',
            b'_' if url_safe => b'/',
            b'+' | b'/' => byte,
            _ if byte.is_ascii_alphanumeric() => byte,
            _ => continue,
        };
        digits.push(digit);
        padding = 0;
    }
    if digits.len() % 4 != 0 {
        bail!("Incorrect padding");
    }
    Ok(digits)
}
