//! Plugin files that Ansible would load and drover can't run.

use std::path::Path;

use crate::Kind;

/// Ansible takes a file with any other ending, or none, for a module. `ps1` is for Windows alone.
const NOT_MODULES: [&str; 12] =
    ["pyc", "pyo", "swp", "bak", "rpm", "md", "txt", "rst", "yaml", "yml", "ini", "ps1"];

/// Whether the file's name is the plugin's. A file of filters or tests names them in its code.
pub fn is_named_by_file(kind: Kind) -> bool {
    !matches!(kind, Kind::Filter | Kind::Test)
}

/// The names that Ansible would find in this file.
pub fn names(kind: Kind, path: &Path) -> Vec<String> {
    let ending = path.extension().unwrap_or_default().to_string_lossy();
    let is_plugin = match kind {
        Kind::Module => !NOT_MODULES.contains(&&*ending) && !ending.ends_with('~'),
        _ => ending == "py",
    };
    match path.file_stem() {
        Some(stem) if is_plugin && is_named_by_file(kind) => vec![stem.to_string_lossy().into_owned()],
        // The names only improve messages, so a file that can't be read has none.
        Some(_) if is_plugin => exported(kind, &std::fs::read_to_string(path).unwrap_or_default()),
        _ => Vec::new(),
    }
}

/// A guess: the quoted keys in the method that returns the file's filters or tests.
fn exported(kind: Kind, source: &str) -> Vec<String> {
    let Some((_, rest)) = source.split_once(&format!("def {}(", kind.plural())) else {
        return Vec::new();
    };
    let body = rest.split_once("def ").map_or(rest, |(body, _)| body);
    let pieces: Vec<&str> = body.split(['"', '\'']).collect();
    let keys = pieces.windows(2).filter(|pair| pair[1].trim_start().starts_with(':'));
    keys.map(|pair| pair[0].to_owned()).collect()
}
