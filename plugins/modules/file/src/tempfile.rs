use drover_files::{describe, directory, path};
use drover_sdk::fs::{self, Access, File};
use drover_sdk::pytext::repr_str;
use drover_sdk::{Call, ModuleResult, Result, bail, env, error, random};
use serde::Deserialize;

const LETTERS: &[u8; 32] = b"abcdefghijklmnopqrstuvwxyz234567";

#[derive(Deserialize)]
pub struct Tempfile {
    state: String,
    path: Option<String>,
    prefix: String,
    suffix: String,
}

pub fn tempfile(Tempfile { state, path, prefix, suffix }: Tempfile, _: &Call) -> Result<ModuleResult> {
    for (name, part) in [("prefix", &prefix), ("suffix", &suffix)] {
        if part.contains('/') {
            bail!("{name} must be a valid file name component, got {}", repr_str(part));
        }
    }
    let unique =
        String::from_iter(random::bytes::<8>().map(|byte| char::from(LETTERS[usize::from(byte % 32)])));
    let made = path::join(
        &fs::real_path(&path.map_or_else(usual_directory, Ok)?)?,
        &format!("{prefix}{unique}{suffix}"),
    );
    match state.as_str() {
        "directory" => fs::create_directory(&made, 0o700)?,
        _ => drop(File::create_new(&made, 0o600)?),
    }
    let mut result = ModuleResult::new().changed(true).with("path", &made);
    result.extend(describe(&made));
    Ok(result)
}

fn usual_directory() -> Result<String> {
    let named = ["TMPDIR", "TEMP", "TMP"].into_iter().filter_map(env::get);
    let mut candidates = named.chain(["/tmp", "/var/tmp", "/usr/tmp"].map(String::from));
    let found =
        candidates.find(|folder| directory::is_directory(folder) && fs::can_access(folder, Access::WRITE));
    found.ok_or_else(|| error!("No usable temporary directory found").hint("give a path"))
}
