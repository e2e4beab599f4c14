//! What needs only a path's text.

use drover_files::path;
use drover_sdk::{Result, Value, bail, from_value};

pub fn basename(text: String) -> Result<String> {
    Ok(path::file_name(&text).to_owned())
}

pub fn dirname(text: String) -> Result<String> {
    Ok(path::parent(&text).to_owned())
}

pub fn path_join(paths: Value) -> Result<String> {
    match paths.defined()? {
        Value::Str(path) => Ok(path),
        Value::List(parts) if parts.is_empty() => bail!("path_join needs at least one path"),
        Value::List(parts) => {
            parts.into_iter().try_fold(String::new(), |joined, part| match part.defined()? {
                Value::Str(part) => Ok(path::join(&joined, &part)),
                other => bail!("path_join expects strings, not {}", other.type_name()),
            })
        }
        other => bail!("path_join expects string or sequence, got {} instead", other.type_name()),
    }
}

pub fn is_absolute(path: String) -> Result<bool> {
    Ok(path.starts_with('/'))
}

/// POSIX gives exactly two leading slashes a meaning of their own.
pub fn normalise(text: String) -> Result<String> {
    let has_two_slashes = text.starts_with("//") && !text.starts_with("///");
    Ok(format!("{}{}", if has_two_slashes { "/" } else { "" }, path::normalise(&text)))
}

pub fn split_extension(text: String) -> Result<[String; 2]> {
    let name = path::file_name(&text).trim_start_matches('.');
    let (stem, extension) = text.split_at(text.len() - name.rfind('.').map_or(0, |dot| name.len() - dot));
    Ok([stem.into(), extension.into()])
}

pub fn parts(path: &str) -> Vec<&str> {
    path.split('/').filter(|part| !matches!(*part, "" | ".")).collect()
}

pub fn shared_length(left: &[&str], right: &[&str]) -> usize {
    left.iter().zip(right).take_while(|(left, right)| left == right).count()
}

pub fn common(paths: Value) -> Result<String> {
    if paths.as_list().is_none() {
        bail!("|commonpath expects sequence, got {} instead.", paths.type_name());
    }
    let paths: Vec<String> = from_value(paths)?;
    let Some(first) = paths.first() else { bail!("commonpath() arg is an empty sequence") };
    if paths.iter().any(|path| path.starts_with('/') != first.starts_with('/')) {
        bail!("Can't mix absolute and relative paths");
    }
    let mut shared = parts(first);
    paths.iter().for_each(|path| shared.truncate(shared_length(&shared, &parts(path))));
    Ok(format!("{}{}", if first.starts_with('/') { "/" } else { "" }, shared.join("/")))
}
