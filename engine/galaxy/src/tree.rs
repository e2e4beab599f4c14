//! A role's or collection's files.

use std::fs::{self, File, Metadata};
use std::io;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, symlink};
use std::path::{Path, PathBuf};

use drover_grants::real_path;
use drover_value::{Diagnostic, Result};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::web::Summing;

/// These come and go without a change of content.
pub fn is_incidental(path: &Path) -> bool {
    [".git", ".galaxy_install_info", "__pycache__"].iter().any(|name| path.ends_with(name))
}

pub fn plain_mode(mode: u32) -> u32 {
    if mode & 0o100 != 0 { 0o755 } else { 0o644 }
}

/// All below a folder, by relative name and sorted, with parents first. Links are not followed.
pub fn walk(root: &Path, is_wanted: &dyn Fn(&Path) -> bool) -> io::Result<Vec<(PathBuf, Metadata)>> {
    let (mut found, mut folders) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(folder) = folders.pop() {
        for entry in root.join(&folder).read_dir()? {
            let entry = entry?;
            let name = folder.join(entry.file_name());
            if !is_incidental(&name) && is_wanted(&name) {
                let metadata = entry.metadata()?;
                folders.extend(metadata.is_dir().then(|| name.clone()));
                found.push((name, metadata));
            }
        }
    }
    found.sort_by(|one, other| one.0.cmp(&other.0));
    Ok(found)
}

/// A link must stay inside wherever the folder is moved to, so it may not even pass through the outside.
fn stays_inside(root: &Path, link: &Path) -> io::Result<bool> {
    let (root, target) = (real_path(root)?, root.join(link).read_link()?);
    let start = root.join(link).with_file_name("");
    let steps = target.ancestors().map(|step| real_path(&start.join(step)));
    Ok(target.is_relative()
        && steps.collect::<io::Result<Vec<_>>>()?.iter().all(|step| step.starts_with(&root)))
}

pub fn check_links(root: &Path) -> io::Result<()> {
    for (name, _) in walk(root, &|_| true)?.iter().filter(|(_, found)| found.is_symlink()) {
        if !stays_inside(root, name)? {
            return Err(io::Error::other(format!("the link {name:?} leads out of it")));
        }
    }
    Ok(())
}

/// Of a link to the outside, the operator's own folder gives the file, or nothing. A stranger's is refused.
pub fn copy(from: &Path, to: &Path, is_operators: bool, is_wanted: &dyn Fn(&Path) -> bool) -> Result<()> {
    let copy_all = || {
        let entries = walk(from, &|name| is_wanted(name) && !to.starts_with(from.join(name)))?;
        fs::create_dir_all(to)?;
        for (name, found) in entries {
            let (source, copy) = (from.join(&name), to.join(&name));
            match () {
                () if found.is_dir() => fs::create_dir(copy)?,
                () if found.is_symlink() && stays_inside(from, &name)? => symlink(source.read_link()?, copy)?,
                () if found.is_symlink() && !is_operators => {
                    return Err(io::Error::other(format!("the link {name:?} leads out of it")));
                }
                () if source.is_file() => {
                    let mode = plain_mode(source.metadata()?.mode());
                    io::copy(
                        &mut File::open(source)?,
                        &mut File::options().write(true).create_new(true).mode(mode).open(copy)?,
                    )?;
                }
                () => {}
            }
        }
        Ok(())
    };
    copy_all().map_err(|error| Diagnostic::new(error).during("its files can't be copied"))
}

pub fn file_digest(path: &Path) -> io::Result<String> {
    let mut reader = Summing { reader: File::open(path)?, sum: Sha256::new() };
    io::copy(&mut reader, &mut io::sink()).map(|_| hex::encode(reader.sum.finalize()))
}

/// Lock files keep it, so `docs/galaxy.md` defines it.
pub fn digest(root: &Path) -> Result<String> {
    let sum = || {
        let mut sum = Sha256::new();
        for (name, found) in walk(root, &|_| true)?.into_iter().filter(|(_, found)| !found.is_dir()) {
            let (kind, content) = match root.join(&name) {
                link if found.is_symlink() => {
                    ("link", hex::encode(Sha256::digest(link.read_link()?.as_os_str().as_encoded_bytes())))
                }
                file => (if found.mode() & 0o100 != 0 { "program" } else { "file" }, file_digest(&file)?),
            };
            sum.update(
                [format!("{kind} {content} ").as_bytes(), name.as_os_str().as_encoded_bytes(), b"\0"]
                    .concat(),
            );
        }
        Ok(hex::encode(sum.finalize()))
    };
    sum().map_err(|error: io::Error| {
        Diagnostic::new(error).during(format_args!("can't read {}", root.display()))
    })
}

/// A place to prepare things, on the file system where they will be installed.
pub struct Staging {
    folder: TempDir,
    count: std::cell::Cell<usize>,
}

impl Staging {
    pub fn within(destination: &Path) -> Result<Self> {
        let made = fs::create_dir_all(destination)
            .and_then(|()| TempDir::with_prefix_in(".drover-", destination.canonicalize()?));
        Ok(Self { folder: made.map_err(|error| cannot_write(destination, error))?, count: 0.into() })
    }

    /// A name that is not yet taken.
    pub fn place(&self) -> PathBuf {
        self.folder.path().join(self.count.replace(self.count.get() + 1).to_string())
    }

    pub fn folder(&self) -> Result<PathBuf> {
        let path = self.place();
        fs::create_dir(&path).map_err(|error| cannot_write(&path, error)).map(|()| path)
    }

    /// What was there stays, unless the new one takes its place.
    pub fn install(&self, prepared: &Path, destination: &Path) -> Result<()> {
        let (old, refusal) = (self.place(), |error| cannot_write(destination, error));
        fs::create_dir_all(destination.with_file_name("")).map_err(refusal)?;
        if destination.symlink_metadata().is_ok() {
            fs::rename(destination, &old).map_err(refusal)?;
        }
        fs::rename(prepared, destination)
            .inspect_err(|_| drop(fs::rename(&old, destination)))
            .map_err(refusal)
    }
}

pub fn cannot_write(path: &Path, error: io::Error) -> Diagnostic {
    Diagnostic::new(format!("can't write {}: {error}", path.display())).hint("choose another folder with -p")
}
