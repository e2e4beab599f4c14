//! Compares a zip archive's members with the destination, and words that as `rsync --itemize-changes` does.

use std::cmp::Ordering;

use drover_files::{Attributes, Mode, local_time, path};
use drover_sdk::fs::{self, File, Links, Metadata};
use drover_sdk::{Result, system};

use crate::archive::Kind;
use crate::arguments::Unarchive;
use crate::zip_listing::Entry;

pub enum Finding {
    Same,
    Differs(String),
    /// The file is to be kept.
    Newer,
}

pub struct Comparison<'a> {
    destination: &'a str,
    keep_newer: bool,
    mode: Option<Mode>,
    umask: u32,
    uid: Option<u32>,
    gid: Option<u32>,
}

impl<'a> Comparison<'a> {
    pub fn new(task: &Unarchive, destination: &'a str) -> Result<Self> {
        let Attributes { mode, owner, group, .. } = &task.attributes;
        let identity = system::identity();
        // In check mode, an earlier task may not have made the account yet.
        let uid = match owner {
            Some(owner) => owner.parse().ok().or(system::user_by_name(owner)?.map(|user| user.uid)),
            None => Some(identity.uid),
        };
        let gid = match group {
            Some(group) => group.parse().ok().or(system::group_by_name(group)?.map(|group| group.gid)),
            None => Some(identity.gid),
        };
        let mode = mode.as_ref().map(Mode::parse).transpose()?;
        Ok(Self { destination, keep_newer: task.keep_newer, mode, umask: identity.umask, uid, gid })
    }

    pub fn of(&self, entry: &Entry) -> Result<Finding> {
        let file = path::join(self.destination, &entry.member.name);
        let (letter, has_kind): (_, fn(&Metadata) -> bool) = match entry.member.kind {
            Kind::Directory => ('d', Metadata::is_directory),
            Kind::SymbolicLink(_) => ('L', Metadata::is_symlink),
            _ => ('f', Metadata::is_file),
        };
        let found = match fs::stat(&file, Links::NoFollow) {
            Ok(found) if has_kind(&found) => found,
            Ok(_) => return Ok(Finding::Differs(format!("c{letter}++++++.??"))),
            Err(_) => return Ok(Finding::Differs(format!(">{letter}++++++.??"))),
        };
        let age = if found.is_file() { compare_times(&found, entry)? } else { Ordering::Equal };
        if self.keep_newer && age.is_gt() {
            return Ok(Finding::Newer);
        }
        let is_resized = found.is_file() && found.size != entry.size;
        let differences = [
            ('c', is_resized || found.is_file() && checksum(&file)? != entry.checksum),
            ('s', is_resized),
            ('t', age.is_ne()),
            ('p', !found.is_symlink() && found.mode != self.wanted_mode(entry, &found)),
            // Ansible has one column for these two.
            if Some(found.gid) == self.gid { ('o', Some(found.uid) != self.uid) } else { ('g', true) },
        ];
        if differences.iter().all(|(_, differs)| !differs) {
            return Ok(Finding::Same);
        }
        let letters =
            String::from_iter(differences.map(|(letter, differs)| if differs { letter } else { '.' }));
        Ok(Finding::Differs(format!(".{letter}{letters}..??")))
    }

    fn wanted_mode(&self, entry: &Entry, found: &Metadata) -> u32 {
        let letters = entry.permissions.get(1..).unwrap_or_default();
        match &self.mode {
            Some(mode) => mode.apply(found.mode, found.is_directory(), self.umask),
            None if letters.len() == 9 => unix_mode(letters),
            None => {
                let writing = if letters.starts_with("rw") || found.is_directory() { 0o222 } else { 0 };
                (0o444 | writing | if found.is_directory() { 0o111 } else { 0 }) & !self.umask
            }
        }
    }
}

/// unzip leaves out the setuid, setgid and sticky bits.
fn unix_mode(letters: &str) -> u32 {
    letters.chars().fold(0, |mode, letter| mode << 1 | u32::from(letter.is_ascii_lowercase()))
}

fn compare_times(found: &Metadata, entry: &Entry) -> Result<Ordering> {
    let shown = local_time::format(local_time::at(found.modified)?, 'T').replace(['-', ':'], "");
    Ok(shown.cmp(&entry.modified))
}

fn checksum(file: &str) -> Result<u32> {
    let (file, mut hasher) = (File::open(file)?, crc32fast::Hasher::new());
    while let Some(chunk) = file.read_chunk()? {
        hasher.update(&chunk);
    }
    Ok(hasher.finalize())
}
