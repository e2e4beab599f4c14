//! The `alternatives`, `locale_gen`, `modprobe` and `timezone` modules.

mod alternatives;
mod locale_gen;
mod modprobe;
mod timezone;

use drover_files::TextFile;
use drover_sdk::pytext::encode_os_text;
use drover_sdk::{ErrorKind, Result, fs};
use serde::Deserialize;

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: {
        "alternatives" => alternatives::alternatives,
        "locale_gen" => locale_gen::locale_gen,
        "modprobe" => modprobe::modprobe,
        "timezone" => timezone::timezone,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Absent,
    Present,
}

/// Empty if the file isn't there.
fn read_text(path: &str) -> Result<String> {
    Ok(TextFile::read(path, "utf-8")?.text().to_owned())
}

fn write_text(path: &str, text: &str) -> Result<()> {
    let bytes = encode_os_text(text);
    match fs::replace(path, &bytes, 0o644) {
        // In a container the file may be a mount of its own.
        Err(error) if error.kind == ErrorKind::Busy => Ok(fs::write(path, &bytes, 0o644)?),
        outcome => Ok(outcome?),
    }
}
