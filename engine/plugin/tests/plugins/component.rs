//! Components that hold a manifest and no code.

use std::sync::Arc;

use drover_plugin::{Catalog, Kind, Package, Plugin};

pub const COMPONENT: &[u8] = b"\0asm\x0d\0\x01\0";
pub const CORE_MODULE: &[u8] = b"\0asm\x01\0\0\0";

pub fn section(id: u8, contents: &[u8]) -> Vec<u8> {
    let length =
        (0..5).map(|index| (contents.len() >> (7 * index)) as u8 & 0x7f | if index < 4 { 0x80 } else { 0 });
    [id].into_iter().chain(length).chain(contents.iter().copied()).collect()
}

pub fn manifest_section(text: impl AsRef<[u8]>) -> Vec<u8> {
    section(0, &[b"\x0fdrover-manifest", text.as_ref()].concat())
}

pub fn component(manifest: impl AsRef<[u8]>) -> Vec<u8> {
    [COMPONENT, &manifest_section(manifest)].concat()
}

pub fn bundled(manifest: &str) -> Package {
    Package::bundled("sample", component(manifest).leak(), "0").unwrap_or_else(|error| panic!("{error}"))
}

pub fn plugin(manifest: &str, kind: Kind, name: &str) -> Plugin {
    Catalog::new(vec![bundled(manifest)], Arc::new(|warning| panic!("{warning}"))).find(kind, name).unwrap()
}
