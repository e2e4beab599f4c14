use drover_files::{path, wildcard};
use drover_sdk::fs::{self, Links};
use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Context, Result, error, from_value, log, project, vars};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Stripping {
    lstrip: bool,
    rstrip: bool,
}

pub fn file(names: Vec<String>, Stripping { lstrip, rstrip }: Stripping) -> Result<Vec<String>> {
    let read = |name: &String| {
        let contents = find("files", name).and_then(|path| project::read_file(&path));
        let text = decode_os_text(&contents.with_context(|| format!("Unable to access the file '{name}'"))?);
        let text = if lstrip { text.trim_start() } else { &text };
        Ok(if rstrip { text.trim_end() } else { text }.to_owned())
    };
    names.iter().map(read).collect()
}

pub fn unvault(names: Vec<String>, (): ()) -> Result<Vec<String>> {
    file(names, Stripping { lstrip: false, rstrip: false })
}

pub fn find(folder: &str, name: &str) -> Result<String> {
    project::find_file(folder, name)
        .map_err(|tried| error!("File not found.").hint(format!("these were tried: {}", tried.join(", "))))
}

pub fn fileglob(patterns: Vec<String>, (): ()) -> Result<Vec<String>> {
    let mut found = Vec::new();
    for pattern in patterns {
        let directories = directories_for(path::parent(&pattern))?;
        let mut matches =
            directories.iter().map(|directory| files_matching(directory, path::file_name(&pattern)));
        found.extend(matches.find(|files| !files.is_empty()).unwrap_or_default());
    }
    Ok(found)
}

/// Where to look, in order. Only the last part of a pattern may have wildcards.
fn directories_for(named: &str) -> Result<Vec<String>> {
    if named.is_empty() {
        let search_path: Vec<String> = vars::get("ansible_search_path")
            .map_or_else(|| Ok(vec![project::base_directory()]), from_value)?;
        return Ok(search_path.into_iter().flat_map(|base| [path::join(&base, "files"), base]).collect());
    }
    let found = project::find_file("files", named).ok();
    if found.is_none() {
        log::warning(&format!("Unable to find '{named}' in expected paths"));
    }
    Ok(Vec::from_iter(found))
}

fn files_matching(directory: &str, pattern: &str) -> Vec<String> {
    let mut paths = wildcard::find(directory, pattern);
    paths.retain(|path| fs::stat(path, Links::Follow).is_ok_and(|found| found.is_file()));
    paths
}
