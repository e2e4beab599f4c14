//! Installs collections, with those that they depend on.

mod folder;
mod resolution;

use std::path::{Path, PathBuf};

use drover_value::{Diagnostic, Result};

pub use self::folder::installed_collections;
use self::folder::{Description, ROOT};
use self::resolution::{Choice, Provenance, Resolution};
use crate::lock::Pin;
use crate::server::GALAXY;
use crate::tree::{self, Staging};
use crate::{CollectionRequirement, Installer, Lock, archive, web};

impl Installer<'_> {
    /// The first of `paths` takes them, and one that any has already is left alone. Nothing is
    /// installed unless all of them can be.
    pub fn install_collections(
        &self,
        wanted: &[CollectionRequirement],
        paths: &[PathBuf],
        lock: &mut Lock,
    ) -> Result<()> {
        let root = folder::root_in(&paths[0]);
        let staging = Staging::within(root.parent().filter(|_| root.ends_with(ROOT)).unwrap_or(&root))?;
        let choices = Resolution::new(self, &staging, paths, &lock.collections).solve(wanted)?;
        let (mut pins, mut prepared) = (Vec::new(), Vec::new());
        for choice in &choices {
            let during = |cause: Diagnostic| {
                cause.during(format_args!("can't install the collection {}", choice.name))
            };
            let (pin, folder) =
                self.prepare_collection(choice, &staging, &lock.collections).map_err(during)?;
            self.manner.check_lock(&pin, &lock.collections)?;
            pins.push(pin);
            prepared.push(folder);
        }
        for (Choice { name, version, .. }, folder) in choices.iter().zip(prepared) {
            match folder {
                Some(folder) => {
                    staging.install(&folder, &root.join(name.replace('.', "/")))?;
                    self.watcher.say(&format!("{name}:{version} was installed successfully"));
                }
                None => self.watcher.say(&format!("'{name}:{version}' is already installed, skipping.")),
            }
        }
        let is_unseen = |old: &&Pin| {
            !self.manner.with_dependencies && choices.iter().all(|choice| choice.name != old.name)
        };
        pins.extend(lock.collections.iter().filter(is_unseen).cloned());
        pins.sort_by(|one, other| one.name.cmp(&other.name));
        lock.collections = pins;
        Ok(())
    }

    /// There is no folder for one that is installed already.
    fn prepare_collection(
        &self,
        choice: &Choice,
        staging: &Staging,
        pins: &[Pin],
    ) -> Result<(Pin, Option<PathBuf>)> {
        let version = Some(choice.version.to_string());
        let mut pin = Pin { name: choice.name.clone(), source: GALAXY.into(), version, ..Pin::default() };
        let pinned = |pin: &Pin| {
            pins.iter()
                .find(|old| (&old.name, &old.source) == (&pin.name, &pin.source) && !self.manner.upgrade)
        };
        let folder = match &choice.provenance {
            Provenance::Installed(folder) => {
                let pinned = pins.iter().find(|old| (&old.name, &old.version) == (&pin.name, &pin.version));
                return Ok((self.kept(pin, pinned, folder)?, None));
            }
            Provenance::Server(server, release) => {
                let (url, folder) = (&release.download_url, staging.folder()?);
                let download = server.download(url, self.watcher)?.verified(url, &release.artifact.sha256)?;
                archive::unpack(download.file, &folder, &web::shown(url))?;
                check_identity(&folder, choice)?;
                pin.sha256 = Some(tree::digest(&folder)?);
                folder
            }
            Provenance::Prepared { folder, source, commit, is_live } => {
                (pin.source, pin.commit) = (source.clone(), commit.clone());
                pin.sha256 = Some(tree::digest(folder)?).filter(|_| !is_live);
                folder.clone()
            }
        };
        pin.check_against(pinned(&pin))?;
        Ok((pin, Some(folder)))
    }
}

fn check_identity(folder: &Path, choice: &Choice) -> Result<()> {
    let found = Description::of_built(folder)?;
    if (&found.name, &found.version) == (&choice.name, &choice.version) {
        return Ok(());
    }
    Err(Diagnostic::new(format!(
        "the server's archive of {} holds {}:{}",
        choice.version, found.name, found.version
    )))
}
