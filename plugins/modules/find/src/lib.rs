//! The `find` module.

mod contents;
mod criteria;

use std::collections::BTreeSet;

use drover_files::checksum::Algorithm;
use drover_files::{directory, path, status};
use drover_sdk::fs::{self, FileKind, Links};
use drover_sdk::{Call, Map, ModuleResult, Result, Value, bail, warn};
use serde::Deserialize;

use crate::criteria::{Criteria, Wanted};

#[derive(Deserialize)]
struct Find {
    paths: Vec<String>,
    recurse: bool,
    depth: Option<i64>,
    follow: bool,
    limit: Option<i64>,
    get_checksum: bool,
    checksum_algorithm: Algorithm,
    #[serde(flatten)]
    wanted: Wanted,
}

struct Search<'a> {
    arguments: &'a Find,
    criteria: Criteria<'a>,
    files: Vec<Value>,
    examined: u64,
    skipped: Map,
}

fn find(arguments: Find, _: &Call) -> Result<ModuleResult> {
    if let Some(limit) = arguments.limit.filter(|limit| *limit <= 0) {
        bail!("limit cannot be {limit} (use None for unlimited)");
    }
    let criteria = Criteria::new(&arguments.wanted)?;
    let mut search =
        Search { arguments: &arguments, criteria, files: Vec::new(), examined: 0, skipped: Map::new() };
    for top in &arguments.paths {
        if !directory::is_directory(top) {
            search.skip(top, &format!("'{top}' is not a directory"));
        } else if let Err(error) = search.below(top, 1, &mut BTreeSet::new()) {
            search.skip(top, error.message());
        }
    }
    let message = match () {
        () if !search.skipped.is_empty() => "Not all paths examined, check warnings for details",
        () if search.is_full() => "Limit of matches reached",
        () => "All paths examined",
    };
    let result = ModuleResult::new().message(message).with("matched", search.files.len() as u64);
    Ok(result
        .with("files", search.files)
        .with("examined", search.examined)
        .with("skipped_paths", search.skipped))
}

impl Search<'_> {
    /// `above` are the directories that lead here, so that a link back to one of them is not followed.
    fn below(&mut self, folder: &str, depth: i64, above: &mut BTreeSet<(u64, u64)>) -> Result<()> {
        let (own, entries) =
            match fs::stat(folder, Links::Follow).and_then(|own| Ok((own, fs::list_directory(folder)?))) {
                Ok(found) => found,
                Err(error) => {
                    self.skip(folder, &error.to_string());
                    return Ok(());
                }
            };
        if self.is_full() || !above.insert((own.device, own.inode)) {
            return Ok(());
        }
        self.examined += entries.len() as u64;
        let Find { recurse, follow, depth: most, .. } = *self.arguments;
        // Ansible counts the entries of the first level that is too deep.
        if most.is_some_and(|most| most != 0 && depth > most) {
            above.remove(&(own.device, own.inode));
            return Ok(());
        }
        let entries = entries.into_iter().map(|entry| (path::join(folder, &entry.name), entry.kind));
        let (folders, files): (Vec<_>, Vec<_>) = entries.partition(|(path, kind)| {
            *kind == FileKind::Directory || *kind == FileKind::Symlink && directory::is_directory(path)
        });
        for (path, _) in files.iter().chain(&folders) {
            self.consider(&path::normalise(path))?;
        }
        if recurse {
            for (path, _) in folders.iter().filter(|(_, kind)| follow || *kind == FileKind::Directory) {
                self.below(path, depth + 1, above)?;
            }
        }
        above.remove(&(own.device, own.inode));
        Ok(())
    }

    fn consider(&mut self, path: &str) -> Result<()> {
        if self.is_full() || !self.criteria.has_name(path::file_name(path))? {
            return Ok(());
        }
        match fs::stat(path, Links::NoFollow) {
            Ok(metadata) if self.criteria.are_met(path, &metadata)? => {
                let mut file = status(path, &metadata);
                if self.arguments.get_checksum && metadata.is_file() {
                    file.insert("checksum", self.arguments.checksum_algorithm.digest(path)?);
                }
                self.files.push(file.into());
            }
            Ok(_) => {}
            Err(error) => self.skip(path, &error.message),
        }
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.arguments.limit.is_some_and(|limit| self.files.len() as i64 >= limit)
    }

    fn skip(&mut self, path: &str, reason: &str) {
        warn(format!("Skipped '{path}' path due to this access issue: {reason}"));
        self.skipped.insert(path, reason);
    }
}

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: { "find" => find },
}
