//! Gathers the contract, the SDKs and the templates into one table, so that authors need no checkout.

#![expect(clippy::print_stdout, reason = "cargo reads its instructions there")]

mod bindings;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use sha2::{Digest, Sha256};
use toml_edit::{Array, DocumentMut, value};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Contents, by path from the top of the checkout.
type Files = BTreeMap<String, Vec<u8>>;

const FOLDERS: [&str; 7] =
    ["wit", "sdk/c", "sdk/go", "sdk/javascript", "sdk/python", "sdk/rust", "sdk/templates"];

/// What tools leave behind in those, besides the folders that they mark as caches.
const LITTER: [&str; 3] = [".drover", "__pycache__", "node_modules"];

fn main() -> Result<()> {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..").canonicalize()?;
    let mut files = Files::new();
    for name in FOLDERS.into_iter().chain(["Cargo.lock", "Cargo.toml", "LICENSE"]) {
        println!("cargo::rerun-if-changed={}", root.join(name).display());
        gather(&root.join(name), name, &mut files)?;
    }
    let workspace = sdk_workspace(str::from_utf8(&files["Cargo.toml"])?)?;
    files.insert("Cargo.toml".into(), workspace.into());
    bindings::generate(&root.join("wit"), &mut files)?;
    save(&files)
}

fn gather(path: &Path, name: &str, files: &mut Files) -> Result<()> {
    if !path.is_dir() {
        files.insert(name.into(), fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?);
        return Ok(());
    }
    for entry in fs::read_dir(path)? {
        let entry = entry?.file_name().to_string_lossy().into_owned();
        if !LITTER.contains(&entry.as_str()) && !path.join(&entry).join("CACHEDIR.TAG").exists() {
            gather(&path.join(&entry), &format!("{name}/{entry}"), files)?;
        }
    }
    Ok(())
}

/// The Rust SDK's crates take their versions from the workspace, so they travel with a copy of it.
fn sdk_workspace(ours: &str) -> Result<String> {
    let mut workspace: DocumentMut = ours.parse()?;
    workspace.remove("profile");
    let table = workspace["workspace"].as_table_mut().ok_or("Cargo.toml has no workspace")?;
    table.retain(|key, _| !matches!(key, "default-members" | "exclude"));
    table["members"] = value(Array::from_iter(["sdk/rust/*"]));
    Ok(workspace.to_string())
}

fn save(files: &Files) -> Result<()> {
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    let (mut table, mut digest) = (String::new(), Sha256::new());
    for (number, (name, contents)) in files.iter().enumerate() {
        fs::write(folder.join(number.to_string()), contents)?;
        table += &format!("({name:?}, include_bytes!(\"{number}\")),\n");
        digest.update(name);
        digest.update(Sha256::digest(contents));
    }
    println!("cargo::rustc-env=DROVER_SDK_DIGEST={}", hex::encode(digest.finalize()));
    Ok(fs::write(folder.join("files.rs"), format!("&[\n{table}]\n"))?)
}
