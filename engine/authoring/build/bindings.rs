//! The contract's bindings for C and Go, whose toolchains can't make their own.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use wit_bindgen_core::WorldGenerator;
use wit_bindgen_core::wit_parser::Resolve;

use crate::{Files, Result};

/// The Go SDK's module is `drover`, and these are its packages.
const GO_BINDINGS: &str = "internal/wit";
const GO_TYPES: &str = "internal/wit/types";

pub fn generate(wit: &Path, files: &mut Files) -> Result<()> {
    let c = wit_bindgen_c::Opts { no_object_file: true, ..Default::default() };
    let c = run(c.build(), wit)?;
    files.extend(c.into_iter().map(|(name, contents)| (format!("sdk/c/generated/{name}"), contents)));

    let go = wit_bindgen_go::Opts {
        format: wit_bindgen_go::Format::False,
        pkg_name: Some(format!("drover/{GO_BINDINGS}")),
        quiet: true,
        ..Default::default()
    };
    for (name, contents) in run(go.build(), wit)? {
        let joined = join_to_go_sdk(str::from_utf8(&contents)?);
        files.insert(format!("sdk/go/{GO_BINDINGS}/{name}"), joined.into());
    }
    go_types(files)
}

/// Points the bindings at the SDK's own allocator and exports. `sdk/go/internal/abi` says why.
fn join_to_go_sdk(generated: &str) -> String {
    let mut text = generated
        .replace("go.bytecodealliance.org/pkg/wit/runtime", "drover/internal/abi")
        .replace("go.bytecodealliance.org/pkg/wit/types", &format!("drover/{GO_TYPES}"))
        .replace("witRuntime.Unpin()", "witRuntime.Release()\ndefer witRuntime.Hold()")
        .replace("returnArea := ", "witRuntime.Hold()\ndefer witRuntime.Release()\nreturnArea := ");
    for kind in ["Filter", "Lookup", "Module", "Controller", "Callback"] {
        let package = format!("export_drover_plugin_{}", kind.to_lowercase());
        let import = format!("\"drover/{GO_BINDINGS}/exports/{package}\"");
        text = text
            .replace(&import, &format!("{package} \"drover/internal/exports\""))
            .replace(&format!("{package}."), &format!("{package}.{kind}."));
    }
    text
}

fn run(mut generator: Box<dyn WorldGenerator>, wit: &Path) -> Result<Files> {
    let mut resolve = Resolve::default();
    let (package, _) = resolve.push_dir(wit)?;
    let world = resolve.select_world(&[package], Some("plugin"))?;
    let mut files = wit_bindgen_core::Files::default();
    generator.generate(&mut resolve, world, &mut files)?;
    Ok(files.iter().map(|(name, contents)| (name.to_owned(), contents.to_owned())).collect())
}

/// The Go bindings' options, results and tuples. The generator's crate has them, so authors download nothing.
fn go_types(files: &mut Files) -> Result<()> {
    let source = crate_folder("wit-bindgen-go")?.join("src/pkg");
    for name in ["option.go", "result.go", "tuple.go", "unit.go"] {
        crate::gather(&source.join("wit/types").join(name), &format!("sdk/go/{GO_TYPES}/{name}"), files)?;
    }
    crate::gather(&source.join("LICENSE"), &format!("sdk/go/{GO_TYPES}/LICENSE"), files)
}

fn crate_folder(name: &str) -> Result<PathBuf> {
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["metadata", "--format-version", "1", "--filter-platform", &env::var("HOST")?]);
    let metadata: serde_json::Value =
        serde_json::from_slice(&cargo.stderr(Stdio::inherit()).output()?.stdout)?;
    let mut crates = metadata["packages"].as_array().into_iter().flatten();
    let manifest =
        crates.find(|found| found["name"] == name).and_then(|found| found["manifest_path"].as_str());
    Ok(Path::new(manifest.ok_or(format!("cargo doesn't list {name}"))?).with_file_name(""))
}
