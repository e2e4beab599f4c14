//! The files and programs that a call's rights come to on this machine.

use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use drover_value::{Diagnostic, Result};

use crate::Capability::{Exec, Read, Write};
use crate::real_path::{resolve, resolve_parent};
use crate::{ANY, Capability, FILE_NAME, FROM_TASK, Layer, Rights, real_parent, real_path};

/// Where a program that is granted by its bare name may be, and a confined program's `PATH`.
pub const SYSTEM_PATH: &str = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

const RESERVED_NAMES: [&str; 3] = [FILE_NAME, "ansible.cfg", ".ansible.cfg"];

/// What a plugin means to do with a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// Learn whether it exists, and what it is.
    Look,
    Read,
    Change,
    /// Set its mode, owner, times or other attributes.
    Amend,
    /// Make a directory, which may be a missing parent of what is granted.
    MakeDirectory,
}

/// Every path that it is asked about must be absolute, with its links resolved.
pub struct Reach {
    rights: Arc<Rights>,
    /// One for each layer.
    roots: Vec<Roots>,
    reserved: Vec<PathBuf>,
    /// Made on first use, since most calls are bundled plugins' and never ask.
    caseless_reserved: OnceLock<Vec<PathBuf>>,
}

/// One layer's paths. A link is there both as itself and as what it leads to.
#[derive(Default)]
pub struct Roots {
    pub read: Vec<PathBuf>,
    pub write: Vec<PathBuf>,
    look: Vec<PathBuf>,
    /// A link at the end is kept: one file may be many programs, told apart by their names.
    pub programs: Vec<PathBuf>,
}

impl Intent {
    pub fn capability(self) -> Capability {
        if matches!(self, Self::Look | Self::Read) { Read } else { Write }
    }
}

impl Reach {
    /// `locate` expands an entry, and makes it absolute.
    pub fn new(rights: Arc<Rights>, locate: &mut dyn FnMut(&str) -> PathBuf) -> Self {
        let roots = rights.layers.iter().map(|layer| Roots::of(layer, locate)).collect();
        let both = |path: &Path| [real_parent(path), real_path(path)];
        let reserved = rights.reserved.iter().flat_map(|path| both(path.as_ref())).flatten().collect();
        Self { rights, roots, reserved, caseless_reserved: OnceLock::new() }
    }

    /// For a file that the engine uses by its path, on the controller. Relative paths start from `base`.
    pub fn check_file(rights: Arc<Rights>, base: &Path, path: &Path, intent: Intent) -> Result<()> {
        let mut locate = |entry: &str| {
            let entry = Path::new(entry.strip_prefix(FROM_TASK).unwrap_or(entry));
            match (entry.strip_prefix("~"), std::env::home_dir()) {
                (Ok(rest), Some(home)) => home.join(rest),
                _ => base.join(entry),
            }
        };
        Self::new(rights, &mut locate).judge(&real_path(path).map_err(Diagnostic::new)?, intent)
    }

    pub fn layers(&self) -> impl Iterator<Item = (&Layer, &Roots)> {
        self.rights.layers.iter().zip(&self.roots)
    }

    pub fn reserved(&self) -> &[PathBuf] {
        &self.reserved
    }

    pub fn judge(&self, path: &Path, intent: Intent) -> Result<()> {
        let capability = intent.capability();
        for (layer, roots) in self.layers() {
            if layer.reaches_all(capability) {
                continue;
            }
            if !roots.allow(path, intent) {
                return Err(layer.remedy.denial(capability, &path.to_string_lossy()));
            }
            if layer.wary && self.is_reserved(path, intent) {
                let cause =
                    format!("it may not {} {path:?}, which drover itself relies on", capability.verb());
                return Err(Diagnostic::denied(cause).hint(layer.remedy.hint(capability, "/")));
            }
        }
        Ok(())
    }

    /// A link on the way to a granted path would decide what the next call is granted, so it may lead
    /// only to what the plugin can change already.
    pub fn judge_link(&self, path: &Path, text: &Path) -> Result<()> {
        let steers = |(layer, roots): (&Layer, &Roots)| {
            let mut all = roots.files().chain(&roots.programs);
            layer.wary && !layer.lists.has_all(Write) && all.any(|root| root.starts_with(path))
        };
        if !self.layers().any(steers) {
            return Ok(());
        }
        // What `a/..` means changes once `a` is made a link.
        let mut rest = text.components().skip_while(|part| !matches!(part, Component::Normal(_)));
        if rest.any(|part| part == Component::ParentDir) {
            return Err(Diagnostic::denied(format!("its text, {text:?}, has '..' after a name")));
        }
        // Were it resolved through a link that the plugin made, it could be turned elsewhere later.
        let is_fixed = |link: &Path| self.judge(link, Intent::Change).is_err();
        let destination = resolve(&path.with_file_name("").join(text), &is_fixed).map_err(Diagnostic::new)?;
        self.judge(&destination, Intent::Change)
    }

    /// `program` has its folder's links resolved, but not its own.
    pub fn judge_program(&self, program: &Path) -> Result<()> {
        let allows = |(layer, roots): &(&Layer, &Roots)| {
            layer.lists.has_all(Exec) || roots.programs.iter().any(|root| program.starts_with(root))
        };
        match self.layers().find(|layer| !allows(layer)) {
            Some((layer, _)) => Err(layer.remedy.denial(Exec, &program.to_string_lossy())),
            None => Ok(()),
        }
    }

    /// The file that a program's name leads to, by links that the plugin can't have made.
    pub fn program_file(&self, program: &Path) -> Option<PathBuf> {
        let is_fixed = |link: &Path| !self.rights.is_wary() || self.judge(link, Intent::Change).is_err();
        resolve(program, &is_fixed).ok()
    }

    fn is_reserved(&self, path: &Path, intent: Intent) -> bool {
        if intent == Intent::Look {
            return false;
        }
        let all = self.caseless_reserved.get_or_init(|| self.reserved.iter().map(caseless).collect());
        // Renaming or replacing a folder does as much to all that it holds.
        let (changes, own) = (matches!(intent, Intent::Change | Intent::Amend), caseless(path));
        let meets = |reserved: &PathBuf| own.starts_with(reserved) || changes && reserved.starts_with(&own);
        has_reserved_name(path) || all.iter().any(meets)
    }
}

impl Roots {
    fn of(layer: &Layer, locate: &mut dyn FnMut(&str) -> PathBuf) -> Self {
        let mut located =
            |capability| layer.lists.get(capability).iter().map(|entry| locate(entry)).collect();
        let [read, write, look]: [Vec<_>; 3] = [Read, Write, Capability::Look].map(&mut located);
        // The plugin may itself have made a link that is inside what it can write.
        let writable: Vec<_> = write.iter().filter(|_| layer.wary).flat_map(|path| real_path(path)).collect();
        let follows = |link: &Path| !writable.iter().any(|root| link.starts_with(root));
        let spellings = |path: &PathBuf| {
            let as_written = (!layer.wary && path.is_absolute()).then(|| path.clone());
            [resolve_parent(path, &follows).ok(), resolve(path, &follows).ok(), as_written]
        };
        let mut programs = Vec::new();
        for entry in layer.lists.get(Exec).iter().filter(|entry| *entry != ANY) {
            let places = match entry.starts_with(['/', '~']) {
                true => vec![locate(entry)],
                false => std::env::split_paths(SYSTEM_PATH).map(|folder| folder.join(entry)).collect(),
            };
            for place in places {
                let resolver = if place.is_dir() { resolve } else { resolve_parent };
                programs.extend(resolver(&place, &follows));
            }
        }
        Self {
            read: read.iter().flat_map(spellings).flatten().collect(),
            write: write.iter().flat_map(spellings).flatten().collect(),
            look: look.iter().flat_map(spellings).flatten().collect(),
            programs,
        }
    }

    /// What may be written may be read.
    fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.read.iter().chain(&self.write)
    }

    fn allow(&self, path: &Path, intent: Intent) -> bool {
        let holds = |root: &PathBuf| path.starts_with(root);
        let is_in_line = |root: &PathBuf| holds(root) || root.starts_with(path);
        match intent {
            Intent::Look => {
                self.files().chain(&self.look).any(is_in_line)
                    || self.programs.iter().any(|program| is_same(program, path))
            }
            Intent::Read => self.files().any(holds),
            Intent::Change | Intent::Amend => self.write.iter().any(holds),
            Intent::MakeDirectory => self.write.iter().any(is_in_line),
        }
    }
}

/// Whether it is one of drover's own files, or a process's memory, by its name alone.
pub fn has_reserved_name(path: &Path) -> bool {
    let path = caseless(path);
    let is_named = |names: &[&str]| path.file_name().is_some_and(|own| names.iter().any(|name| own == *name));
    is_named(&RESERVED_NAMES) || path.starts_with("/proc") && is_named(&["mem", "environ"])
}

/// On the file systems of macOS and of Windows, `Drover.toml` is `drover.toml`.
fn caseless(path: impl AsRef<Path>) -> PathBuf {
    path.as_ref().to_string_lossy().to_uppercase().to_lowercase().into()
}

fn is_same(program: &Path, path: &Path) -> bool {
    path.starts_with(program) || program.canonicalize().is_ok_and(|real| real == path)
}
