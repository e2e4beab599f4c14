//! Paths of Windows, in which either slash separates.

use drover_sdk::Result;

const SLASHES: [char; 2] = ['\\', '/'];

pub fn split_drive(path: String) -> Result<[String; 2]> {
    let (drive, rest) = path.split_at(drive_length(&path));
    Ok([drive.into(), rest.into()])
}

pub fn basename(path: String) -> Result<String> {
    Ok(path[name_start(&path)..].into())
}

pub fn dirname(path: String) -> Result<String> {
    let rest = &path[drive_length(&path)..];
    let root_end = drive_length(&path) + usize::from(rest.starts_with(SLASHES));
    Ok([&path[..root_end], path[root_end..name_start(&path)].trim_end_matches(SLASHES)].concat())
}

fn name_start(path: &str) -> usize {
    path.rfind(SLASHES).map_or(0, |slash| slash + 1).max(drive_length(path))
}

/// Of `C:`, `\\server\share` or `\\?\UNC\server\share`.
fn drive_length(path: &str) -> usize {
    let plain = path.replace('/', "\\").to_ascii_uppercase();
    match [r"\\?\UNC\", r"\\"].into_iter().find(|start| plain.starts_with(start)) {
        Some(start) => {
            plain[start.len()..].match_indices('\\').nth(1).map_or(path.len(), |(at, _)| start.len() + at)
        }
        None if plain.starts_with('\\') => 0,
        None => path.char_indices().nth(1).filter(|(_, second)| *second == ':').map_or(0, |(at, _)| at + 1),
    }
}
