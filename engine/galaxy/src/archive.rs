//! Unpacks a stranger's tar file.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::os::unix::fs::{OpenOptionsExt, symlink};
use std::path::{Component, Path, PathBuf};

use drover_value::{Diagnostic, Result};
use flate2::bufread::MultiGzDecoder;
use tar::{Archive, Entry, EntryType};

use crate::tree;

const MOST_BYTES: u64 = 2 << 30;
const MOST_ENTRIES: usize = 200_000;

/// The tar crate holds a long name in memory, however long it claims to be.
const LONGEST_HEADER: u64 = 1 << 20;

/// `folder` is empty. Owners, times and all of a mode but "executable" are dropped.
pub fn unpack(file: File, folder: &Path, name: &str) -> Result<()> {
    let refuse =
        |cause: io::Error| Diagnostic::new(cause).during(format_args!("the archive {name} is refused"));
    extract(file, folder).and_then(|()| tree::check_links(folder)).map_err(refuse)
}

fn extract(file: File, folder: &Path) -> io::Result<()> {
    let mut file = BufReader::new(file);
    let reader: Box<dyn Read> = match file.fill_buf()? {
        [0x1f, 0x8b, ..] => Box::new(MultiGzDecoder::new(file)),
        _ => Box::new(file),
    };
    let allowance = std::cell::Cell::new(LONGEST_HEADER);
    let mut archive = Archive::new(Rationed { reader, allowance: &allowance });
    let (mut links, mut bytes) = (Vec::new(), 0u64);
    for (count, entry) in archive.entries()?.enumerate() {
        let mut entry = entry.map_err(|error| {
            io::Error::other(format!("it is not a whole tar file, plain or gzip: {error}"))
        })?;
        bytes = bytes.saturating_add(entry.size());
        if count >= MOST_ENTRIES || bytes > MOST_BYTES {
            return Err(io::Error::other(format!(
                "it has over {MOST_ENTRIES} entries or {} MiB",
                MOST_BYTES >> 20
            )));
        }
        allowance.set(entry.size() + LONGEST_HEADER);
        let name = entry.path()?.into_owned();
        let named = |error| io::Error::other(format!("{name:?}: {error}"));
        links.extend(place(&mut entry, folder, &name).map_err(named)?);
    }
    // Links come last, so that nothing is written through one.
    links.iter().try_for_each(|(name, target)| {
        symlink(target, folder.join(name))
            .map_err(|error| io::Error::other(format!("the link {name:?}: {error}")))
    })
}

/// Gives a symbolic link back, with where it leads.
fn place(entry: &mut Entry<impl Read>, folder: &Path, name: &Path) -> io::Result<Option<(PathBuf, PathBuf)>> {
    let (path, kind) = (below(folder, name)?, entry.header().entry_type());
    let target = entry.link_name()?.unwrap_or_default().into_owned();
    // Neither the digest nor the check of links would see it.
    if name.ancestors().any(tree::is_incidental) {
        return Ok(None);
    }
    fs::create_dir_all(if kind.is_dir() { &path } else { path.parent().unwrap_or(folder) })?;
    match kind {
        EntryType::Directory | EntryType::XGlobalHeader => {}
        EntryType::Symlink => return Ok(Some((name.to_owned(), target))),
        EntryType::Link => fs::hard_link(below(folder, &target)?, path)?,
        EntryType::Regular => {
            let mode = tree::plain_mode(entry.header().mode()?);
            io::copy(entry, &mut File::options().write(true).create_new(true).mode(mode).open(path)?)?;
        }
        _ => return Err(io::Error::other("it is not a file, a folder or a link")),
    }
    Ok(None)
}

fn below(folder: &Path, name: &Path) -> io::Result<PathBuf> {
    match name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        true => Ok(folder.join(name)),
        false => Err(io::Error::other("it leads out of the archive")),
    }
}

struct Rationed<'a, R> {
    reader: R,
    allowance: &'a std::cell::Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        let left = self.allowance.get().checked_sub(count as u64);
        self.allowance.set(left.ok_or_else(|| io::Error::other("a header is too long"))?);
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Seek;

    use super::*;

    #[test]
    fn what_the_digest_leaves_out_is_not_unpacked() {
        let mut archive = tar::Builder::new(tempfile::tempfile().unwrap());
        for name in [".git/config", "a/__pycache__/b.pyc", "kept"] {
            let mut header = tar::Header::new_gnu();
            header.set_mode(0o644);
            header.set_size(1);
            archive.append_data(&mut header, name, &b"x"[..]).unwrap();
        }
        let (mut file, folder) = (archive.into_inner().unwrap(), tempfile::tempdir().unwrap());
        file.rewind().unwrap();
        unpack(file, folder.path(), "test").unwrap();
        let names = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        assert_eq!(Vec::from_iter(names), ["kept"]);
    }
}
