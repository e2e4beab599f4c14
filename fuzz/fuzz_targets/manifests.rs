//! Any bytes, as a package and as its manifest, are read or refused with an error that can be shown.

#![no_main]

use drover_plugin::Manifest;

const COMPONENT: &[u8] = b"\0asm\x0d\0\x01\0";
const SECTION: &[u8] = b"\x0fdrover-manifest";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let length = SECTION.len() + bytes.len();
    let header = [0, length as u8 | 0x80, (length >> 7) as u8 | 0x80, (length >> 14) as u8];
    for package in [[COMPONENT, bytes].concat(), [COMPONENT, &header, SECTION, bytes].concat()] {
        match Manifest::from_component(&package, "fuzzed.wasm".as_ref()) {
            Ok(manifest) => assert!(manifest.full_grant().lines().iter().all(|line| !line.contains('\n'))),
            Err(error) => assert!(error.to_string().contains("fuzzed.wasm")),
        }
    }
});
