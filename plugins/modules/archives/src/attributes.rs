//! Gives what was unpacked the task's owner, group and mode.

use std::collections::BTreeSet;

use drover_files::diff::Differences;
use drover_files::{Attributes, path};
use drover_sdk::fs::{self, Links};
use drover_sdk::{Context, Result};

use crate::archive::Member;
use crate::containment::{components, is_within};

/// Says whether anything changed.
pub fn ensure(attributes: &Attributes, members: &[Member], destination: &str) -> Result<bool> {
    let Attributes { mode, owner, group, flags, seuser, serole, setype, selevel, .. } = attributes;
    if mode.is_none() && [owner, group, flags, seuser, serole, setype, selevel].iter().all(|it| it.is_none())
    {
        return Ok(false);
    }
    let root = fs::real_path(destination)?;
    let names = members.iter().map(|member| member.name.as_str());
    // Of the directories that are only implied, Ansible takes just the outermost.
    let tops = BTreeSet::from_iter(names.clone().filter_map(|name| Some(name.split_once('/')?.0)));
    let mut changed = false;
    for name in names.chain(tops.into_iter().filter(|top| !top.is_empty())) {
        let Some(file) = locate(&root, name)? else { continue };
        fs::stat(&file, Links::NoFollow).context("Unexpected error when accessing exploded file")?;
        changed |= attributes.ensure(&file, false, &mut Differences::default())?;
    }
    Ok(changed)
}

/// A path to the member itself, even if it is a link. There is none if the way to it leads outside.
fn locate(root: &str, name: &str) -> Result<Option<String>> {
    let start = if name.starts_with('/') { "/" } else { root };
    let file = components(name).fold(start.to_owned(), |directory, part| path::join(&directory, part));
    let real = path::normalise(&path::join(&fs::real_path(path::parent(&file))?, path::file_name(&file)));
    Ok(is_within(&real, root).then_some(real))
}
