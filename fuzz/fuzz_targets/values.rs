//! Whatever a plugin returns is refused, or is a value that is encoded the same way each time.

#![no_main]

use drover_value::cbor::{self, Exchange};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(value) = Exchange::default().decode(bytes) {
        std::hint::black_box(value.to_string());
    }
    if let Ok(value) = cbor::decode(bytes) {
        let encoded = cbor::encode(&value);
        assert_eq!(cbor::encode(&cbor::decode(&encoded).unwrap()), encoded);
    }
});
