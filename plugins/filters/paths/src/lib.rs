//! Filters for paths, and tests of the controller's files that they name.

use drover_files::path;
use drover_sdk::Result;
use drover_sdk::fs::{self, Links, Metadata};

drover_sdk::export! {
    manifest: "plugin.toml",
    filters: {
        "basename" => basename(p),
        "dirname" => dirname(p),
    },
    tests: {
        "abs" => is_absolute(s),
        "directory" => is_directory(s),
        "exists" => exists(path),
        "file" => is_file(path),
        "link" => is_link(path),
        "link_exists" => link_exists(path),
    },
}

fn basename(text: String) -> Result<String> {
    Ok(path::file_name(&text).to_owned())
}

fn dirname(text: String) -> Result<String> {
    Ok(path::parent(&text).to_owned())
}

fn is_absolute(path: String) -> Result<bool> {
    Ok(path.starts_with('/'))
}

fn is_directory(path: String) -> Result<bool> {
    holds(&path, Links::Follow, Metadata::is_directory)
}

fn exists(path: String) -> Result<bool> {
    holds(&path, Links::Follow, |_| true)
}

fn is_file(path: String) -> Result<bool> {
    holds(&path, Links::Follow, Metadata::is_file)
}

fn is_link(path: String) -> Result<bool> {
    holds(&path, Links::NoFollow, Metadata::is_symlink)
}

fn link_exists(path: String) -> Result<bool> {
    holds(&path, Links::NoFollow, |_| true)
}

/// As in Python, a path that can't be looked at names nothing.
fn holds(path: &str, links: Links, test: fn(&Metadata) -> bool) -> Result<bool> {
    Ok(fs::stat(path, links).is_ok_and(|metadata| test(&metadata)))
}
