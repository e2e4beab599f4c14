//! `copy` with `remote_src`.

use drover_files::checksum::{self, Sha1};
use drover_files::diff::Differences;
use drover_files::{Attributes, State, describe, directory, path};
use drover_sdk::fs::{self, Access, File, Links, Metadata};
use drover_sdk::{Call, Context, ModuleResult, Result, Value, bail};
use md5::Md5;

use crate::arguments::Placing;
use crate::install::Destination;
use crate::tree::{self, Item};

pub fn copy(src: &str, placing: &Placing, call: &Call) -> Result<ModuleResult> {
    let metadata = fs::find(src, Links::Follow)?.with_context(|| format!("Source {src} not found"))?;
    if !fs::can_access(src, Access::READ) {
        bail!("Source {src} not readable");
    }
    let placing = placing.preserving(metadata.mode);
    let lacks_directory = placing.dest.ends_with('/') && !directory::is_directory(&placing.dest);
    let result = match metadata {
        _ if lacks_directory && call.check_mode => {
            let message = format!("dest directory {} would be created", path::parent(&placing.dest));
            ModuleResult::new().changed(true).message(message)
        }
        _ if metadata.is_directory() => copy_directory(src, &placing, call)?,
        _ if metadata.is_file() => copy_file(src, &metadata, &placing, call)?,
        _ => bail!("Cannot copy invalid source '{src}': not a file"),
    };
    Ok(result.with("src", src))
}

fn copy_file(src: &str, metadata: &Metadata, placing: &Placing, call: &Call) -> Result<ModuleResult> {
    let destination = Destination::find(Some(path::file_name(src)), placing)?;
    let path = &destination.path;
    let mut result = ModuleResult::new().with("dest", path);
    if destination.current.is_some() && !placing.force {
        result.extend(describe(path));
        return Ok(result.message("file already exists"));
    }
    let checksum = checksum::of_path::<Sha1>(src)?;
    let is_same = destination.holds(&checksum, metadata.size);
    if is_same || call.check_mode {
        let changed = !is_same || settle(path, &placing.writing.attributes, call)?;
        result = result.changed(changed).with("md5sum", checksum::of_path::<Md5>(src)?);
        result.extend(describe(path));
    } else {
        result.extend(destination.write(&File::open(src)?, &checksum, placing)?.into_map());
    }
    Ok(result.with("checksum", checksum))
}

/// What is copied keeps its mode, and gets the task's owner and group. `mode`, or else
/// `directory_mode`, is for the top directory alone.
fn copy_directory(src: &str, placing: &Placing, call: &Call) -> Result<ModuleResult> {
    let dest = &placing.dest;
    let is_new = !directory::is_directory(dest);
    let top = if is_new { dest.clone() } else { path::join(dest, path::file_name(src)) };
    let mut result = ModuleResult::new().with("dest", &top);
    if !placing.force && fs::find(&top, Links::Follow)?.is_some() {
        result.extend(describe(&top));
        return Ok(result.message("file already exists"));
    }
    let items = tree::list(src, placing.local_follow.unwrap_or(false))?;
    if is_new && !call.check_mode {
        directory::create_all(dest, &placing.directory_attributes())?;
    }
    let mut changed = is_new;
    let Attributes { owner, group, .. } = placing.writing.attributes.clone();
    let ownership = Attributes { owner, group, ..placing.writing.attributes.cleared() };
    let mut made = Vec::new();
    for item in &items {
        let path = path::join(dest, &item.name);
        let is_written = copy_item(item, &path, &ownership, placing, call)?;
        changed |= is_written;
        made.extend(
            (is_written && item.metadata.is_directory() && !call.check_mode)
                .then_some((path, item.metadata.mode)),
        );
    }
    // A read-only directory gets its mode once it is full.
    made.iter().rev().try_for_each(|(path, mode)| fs::set_mode(path, *mode))?;
    if directory::is_directory(&top) {
        changed |= give_all(&top, &ownership, call)?;
        let mode = placing.directory_mode.clone().or(placing.writing.attributes.mode.clone());
        changed |= settle(&top, &placing.writing.attributes.with_mode(mode), call)?;
    }
    result.extend(describe(&top));
    Ok(result.changed(changed).with("checksum", Value::Null).with("md5sum", Value::Null))
}

/// As in Ansible, what was there before changes hands too.
fn give_all(top: &str, ownership: &Attributes, call: &Call) -> Result<bool> {
    let mut changed = false;
    if ownership.owner.is_some() || ownership.group.is_some() {
        directory::walk(top, &mut |path, _| {
            changed |= settle(path, ownership, call)?;
            Ok(())
        })?;
    }
    Ok(changed)
}

/// Says whether it was missing or different.
fn copy_item(
    item: &Item,
    path: &str,
    ownership: &Attributes,
    placing: &Placing,
    call: &Call,
) -> Result<bool> {
    if item.metadata.is_symlink() {
        return copy_link(&fs::read_link(&item.source)?, path, ownership, call);
    }
    if item.metadata.is_directory() {
        let is_missing = !directory::is_directory(path);
        if is_missing && !call.check_mode {
            directory::create_all(path, &ownership.with_mode(Some(0o700.into())))?;
        }
        return Ok(is_missing);
    }
    let mut placing = Placing { dest: path.to_owned(), follow: false, checksum: None, ..placing.clone() };
    placing.writing.attributes = ownership.with_mode(Some(item.metadata.mode.into()));
    let destination =
        Destination::find(None, &placing).with_context(|| format!("Could not copy to {path}"))?;
    let checksum = checksum::of_path::<Sha1>(&item.source)?;
    let differs = !destination.holds(&checksum, item.metadata.size);
    if differs && !call.check_mode {
        drop(destination.write(&File::open(&item.source)?, &checksum, &placing)?);
        fs::set_times(path, Some(item.metadata.accessed), Some(item.metadata.modified), Links::NoFollow)?;
    }
    Ok(differs)
}

fn copy_link(text: &str, path: &str, ownership: &Attributes, call: &Call) -> Result<bool> {
    let differs = State::at(path)? != State::Link || fs::read_link(path)? != text;
    if differs && !call.check_mode {
        let temporary = fs::temporary_path(path)?;
        fs::create_symlink(text, &temporary)?;
        fs::rename(&temporary, path).inspect_err(|_| drop(fs::remove_file(&temporary)))?;
        settle(path, ownership, call)?;
    }
    Ok(differs)
}

fn settle(path: &str, attributes: &Attributes, call: &Call) -> Result<bool> {
    attributes.ensure(path, call.check_mode, &mut Differences::default())
}
