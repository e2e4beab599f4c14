//! Finds the manifest's text in a component.

use drover_value::{Diagnostic, Result};
use wasmparser::{Parser, Payload};

pub const SECTION: &str = "drover-manifest";
const LARGEST_MANIFEST: usize = 4 << 20;

/// The TOML documents in every manifest section, nested modules included.
pub fn parts(component: &[u8]) -> Result<Vec<&str>> {
    let sections = sections(component)?;
    if sections.is_empty() {
        return Err(Diagnostic::new("the plugin package has no manifest")
            .hint(format!("embed its plugin.toml in a custom section named '{SECTION}'")));
    }
    if sections.iter().map(|section| section.len()).sum::<usize>() > LARGEST_MANIFEST {
        return Err(Diagnostic::new(format!(
            "the plugin manifest is larger than {} MiB",
            LARGEST_MANIFEST >> 20
        )));
    }
    let parts = sections.into_iter().flat_map(|section| section.split(|byte| *byte == 0));
    parts
        .filter(|part| !part.is_empty())
        .map(|part| {
            str::from_utf8(part).map_err(|_| Diagnostic::new("the plugin manifest is not UTF-8 text"))
        })
        .collect()
}

fn sections(component: &[u8]) -> Result<Vec<&[u8]>> {
    if Parser::is_core_wasm(component) {
        return Err(Diagnostic::new("the plugin package is a core WebAssembly module, not a component")
            .hint("link it with wasm-component-ld, or convert it with `wasm-tools component new`"));
    }
    if !Parser::is_component(component) {
        return Err(Diagnostic::new("the plugin package is not a WebAssembly component"));
    }
    let mut sections = Vec::new();
    for payload in Parser::new(0).parse_all(component) {
        match payload {
            Ok(Payload::CustomSection(section)) if section.name() == SECTION => sections.push(section.data()),
            Ok(_) => {}
            Err(error) => return Err(Diagnostic::new(format!("the plugin package is damaged: {error}"))),
        }
    }
    Ok(sections)
}
