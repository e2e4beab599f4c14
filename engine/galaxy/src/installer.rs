use std::io::Read;

use drover_document::Loader;
use drover_value::Diagnostic;

use crate::lock::Pin;
use crate::{Server, Web};

/// What roles and collections are installed with.
pub struct Installer<'a> {
    pub manner: Manner,
    /// In the order in which they are asked.
    pub servers: Vec<Server>,
    /// Makes what reaches a server that only a requirement names.
    pub other_server: &'a dyn Fn(&str) -> Server,
    pub web: Web,
    pub loader: &'a Loader,
    pub watcher: &'a dyn Watcher,
}

/// The flags of `install`.
#[derive(Clone, Copy)]
pub struct Manner {
    pub force: bool,
    pub force_dependencies: bool,
    pub with_dependencies: bool,
    pub upgrade: bool,
    pub prereleases: bool,
    pub offline: bool,
    /// Whatever the lock file doesn't pin is an error.
    pub locked: bool,
}

pub trait Watcher {
    fn say(&self, line: &str);

    fn warn(&self, warning: Diagnostic);

    /// Gives the same bytes, and may show how far they have been read.
    fn transfer<'a>(&self, name: &str, length: Option<u64>, body: Box<dyn Read + 'a>) -> Box<dyn Read + 'a>;
}

impl Manner {
    pub(crate) fn replaces(self, is_dependency: bool) -> bool {
        self.force_dependencies || self.force && !is_dependency
    }

    pub(crate) fn check_lock(self, found: &Pin, pins: &[Pin]) -> Result<(), Diagnostic> {
        if !self.locked || pins.contains(found) {
            return Ok(());
        }
        let cause = format!("the lock file doesn't pin {} as it is required", found.name);
        Err(Diagnostic::new(cause).hint("install once without --locked, and commit the lock file"))
    }
}

impl Installer<'_> {
    /// The pin for something that is left as it is. Files of unknown origin are not vouched for.
    pub(crate) fn kept(
        &self,
        found: Pin,
        pinned: Option<&Pin>,
        folder: &std::path::Path,
    ) -> Result<Pin, Diagnostic> {
        let Some(pinned) = pinned else { return Ok(found) };
        if pinned.sha256.is_some() && pinned.sha256 != Some(crate::tree::digest(folder)?) {
            let cause = Diagnostic::new(format!("{} differs from what the lock file pins", folder.display()));
            let cause = cause.hint("to replace it, use --force-with-deps");
            if self.manner.locked {
                return Err(cause);
            }
            self.watcher.warn(cause);
        }
        Ok(pinned.clone())
    }
}
