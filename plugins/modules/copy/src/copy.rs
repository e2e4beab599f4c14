//! The controller half of `copy`.

use std::collections::BTreeSet;

use drover_files::path;
use drover_files::source::{self, Contents};
use drover_sdk::fs::{self, Links, Metadata};
use drover_sdk::{Call, ModuleResult, Result, Value, bail, target, to_value, warn};

use crate::arguments::{Copy, Placing};
use crate::content;
use crate::send::{Company, send};
use crate::tree::{self, Item};

pub fn copy(mut arguments: Copy, _: &Call) -> Result<ModuleResult> {
    if arguments.placing.dest.is_empty() {
        bail!("dest is required");
    }
    if arguments.sent.is_some() {
        bail!("Unsupported parameters for (copy) module: _sent");
    }
    match (arguments.src.clone().filter(|src| !src.is_empty()), arguments.content.take()) {
        (None, None) => bail!("src (or content) is required"),
        (Some(_), Some(_)) => bail!("src and content are mutually exclusive"),
        (None, Some(content)) => {
            // Ansible preserves the mode of the private file that it keeps the content in.
            let placing = arguments.placing.preserving(0o600);
            send(
                Contents::Bytes(content::to_bytes(content)?),
                None,
                &arguments.placing.dest,
                placing,
                Company::Alone,
            )
        }
        (Some(_), None) if arguments.remote_src => {
            target::finish_with("ansible.builtin.copy", &arguments, &[])
        }
        (Some(src), None) => {
            let found = source::find("files", &src)
                .map_err(|error| error.hint("for a file on the target, set `remote_src: true`"))?;
            let metadata = fs::stat(&found, Links::Follow)?;
            if !metadata.is_directory() {
                return send_file(&found, path::file_name(&found), &metadata, &arguments, Company::Alone);
            }
            let slash = if src.ends_with('/') { "/" } else { "" };
            send_directory(&format!("{}{slash}", found.trim_end_matches('/')), arguments)
        }
    }
}

fn send_file(
    source: &str,
    name: &str,
    metadata: &Metadata,
    arguments: &Copy,
    company: Company,
) -> Result<ModuleResult> {
    let contents = Contents::of_file(source, arguments.decrypt)?;
    send(contents, Some(name), source, arguments.placing.preserving(metadata.mode), company)
}

fn send_directory(source: &str, mut arguments: Copy) -> Result<ModuleResult> {
    arguments.placing.dest = path::join(&arguments.placing.dest, "");
    // A link in the tree on the target is replaced, or a file could land outside it.
    arguments.placing.follow = false;
    let items = tree::list(source, arguments.placing.local_follow.unwrap_or(true))?;
    let (files, others): (Vec<_>, Vec<_>) = items.iter().partition(|item| item.metadata.is_file());
    // Files bring their own directories, whose attributes are set only when they are made.
    let implied: BTreeSet<_> = files.iter().flat_map(|file| ancestors(&file.name)).collect();
    let (mut changed, mut diffs) = (false, Vec::new());
    let mut only_file = None;
    for item in files.iter().chain(others.iter().filter(|item| !implied.contains(item.name.as_str()))) {
        let mut result = if item.metadata.is_file() {
            send_file(&item.source, &item.name, &item.metadata, &arguments, Company::InTree)?
        } else {
            send_other(item, &arguments.placing)?
        };
        if result.is_failed() {
            return Ok(result);
        }
        changed |= result.is_changed();
        for warning in result.remove("warnings").as_ref().and_then(Value::as_list).unwrap_or_default() {
            warn(warning.to_string());
        }
        diffs.extend(result.get("diff").and_then(Value::as_list).unwrap_or_default().iter().cloned());
        only_file = only_file.or(Some(result).filter(|_| files.len() == 1));
    }
    let summary = || ModuleResult::new().with("dest", &arguments.placing.dest).with("src", source);
    let mut result = only_file.unwrap_or_else(summary).changed(changed);
    result.extend((!diffs.is_empty()).then_some(("diff", diffs)));
    Ok(result)
}

fn ancestors(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices('/').map(|(at, _)| &name[..at])
}

/// A link, or a directory with no file below it.
fn send_other(item: &Item, placing: &Placing) -> Result<ModuleResult> {
    let mut arguments = to_value(&placing.directory_attributes())?.into_map()?;
    arguments.insert("path", path::join(&placing.dest, &item.name));
    if item.metadata.is_directory() {
        arguments.insert("state", "directory");
    } else {
        arguments.remove("mode");
        arguments.extend([("state", "link".into()), ("src", fs::read_link(&item.source)?)]);
        arguments.extend([("force", true), ("follow", false)]);
    }
    target::run_module("ansible.builtin.file", &arguments, &[])
}
