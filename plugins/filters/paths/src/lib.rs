//! Filters for paths, and tests of the controller's files that they name.

use drover_files::path;
use drover_sdk::fs::{self, Links, Metadata};
use drover_sdk::{Result, Value, bail};

drover_sdk::export! {
    manifest: "plugin.toml",
    filters: {
        "basename" => basename(p),
        "dirname" => dirname(p),
        "path_join" => path_join(paths),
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

fn path_join(paths: Value) -> Result<String> {
    match paths.defined()? {
        Value::Str(path) => Ok(path),
        Value::List(parts) => {
            parts.into_iter().try_fold(String::new(), |joined, part| match part.defined()? {
                Value::Str(part) => Ok(path::join(&joined, &part)),
                other => bail!("path_join expects strings, not {}", other.type_name()),
            })
        }
        other => bail!("path_join expects string or sequence, got {} instead", other.type_name()),
    }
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
