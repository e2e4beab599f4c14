//! The last steps of a build, which are the same in every language.

use std::path::Path;

use drover_plugin::{MANIFEST_SECTION, manifest_parts};
use drover_value::{Diagnostic, Result};
use wasi_preview1_component_adapter_provider::{
    WASI_SNAPSHOT_PREVIEW1_ADAPTER_NAME, WASI_SNAPSHOT_PREVIEW1_REACTOR_ADAPTER,
};
use wasm_encoder::{CustomSection, Section};
use wit_component::{ComponentEncoder, StringEncoding};
use wit_parser::Resolve;

/// Makes a component of a core module that uses the bindings of the world `plugin`, and WASI 0.1.
pub fn from_module(mut module: Vec<u8>, wit: &Path) -> Result<Vec<u8>> {
    let mut encode = || {
        let mut resolve = Resolve::default();
        let (package, _) = resolve.push_dir(wit)?;
        let world = resolve.select_world(&[package], Some("plugin"))?;
        wit_component::embed_component_metadata(&mut module, &resolve, world, StringEncoding::UTF8, false)?;
        ComponentEncoder::default()
            .validate(true)
            .module(&module)?
            .adapter(WASI_SNAPSHOT_PREVIEW1_ADAPTER_NAME, WASI_SNAPSHOT_PREVIEW1_REACTOR_ADAPTER)?
            .encode()
    };
    encode().map_err(|error| Diagnostic::new(format!("can't make a component of the code: {error:#}")))
}

/// Adds the manifest, unless the compiler has.
pub fn with_manifest(mut component: Vec<u8>, manifest: &[u8]) -> Vec<u8> {
    let embedded = manifest_parts(&component).unwrap_or_default();
    if !embedded.iter().any(|part| part.as_bytes() == manifest) {
        CustomSection { name: MANIFEST_SECTION.into(), data: manifest.into() }.append_to(&mut component);
    }
    component
}
