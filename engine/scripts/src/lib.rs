//! Plugins as Ansible has them: Python files, and modules that are scripts or programs.
//!
//! Each becomes a package whose code is the bundled interpreter, and whose sources are the file and
//! what it imports.

mod collections;
mod gathering;
mod imports;
mod libraries;
mod manifest;
mod module_style;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_plugin::{Bundle, Kind, Located, Package, Plugin, Script, ScriptFile, Scripts, Shelf, Sources};
use drover_value::{Diagnostic, Result, Value};
use parking_lot::Mutex;

use self::collections::Collections;
pub use self::collections::{find_collection, runtime_table, split_name};
use self::gathering::Gathered;

/// Calls a filter in the sandbox.
pub type Ask = Box<dyn Fn(&Plugin, Vec<Value>) -> Result<Value> + Send + Sync>;

/// What a build of drover has for running scripts.
pub struct Tools {
    pub interpreter: Option<Arc<Package>>,
    pub launcher: Arc<Package>,
    /// The files of the `ansible` package, for a Python outside the sandbox.
    pub api: &'static [(&'static str, &'static [u8])],
}

pub struct SearchPaths {
    pub collections: Vec<PathBuf>,
    pub module_utils: Vec<PathBuf>,
    pub libraries: Vec<PathBuf>,
}

pub struct Opener {
    tools: Tools,
    ask: Ask,
    collections: Collections,
    /// Those of playbooks and roles, and those that the settings name.
    module_utils: (Mutex<Vec<PathBuf>>, Vec<PathBuf>),
    libraries: Arc<[PathBuf]>,
    /// Whether modules' documentation is read, which a run has no use for.
    documents: bool,
}

impl Opener {
    pub fn new(tools: Tools, paths: SearchPaths, ask: Ask, documents: bool) -> Self {
        Self {
            tools,
            ask,
            collections: Collections::new(paths.collections),
            module_utils: (Mutex::default(), paths.module_utils),
            libraries: paths.libraries.into(),
            documents,
        }
    }

    fn script(&self, file: &ScriptFile, gathered: Gathered, is_program: bool) -> Script {
        let Gathered { sources, libraries: wanted, .. } = gathered;
        let language = module_style::language(&sources.files[&sources.entry], is_program);
        let (own, folders, api) = (Arc::new(sources), self.libraries.clone(), self.tools.api);
        let native = {
            let own = own.clone();
            Bundle::new(move || {
                let api = api
                    .iter()
                    .filter(|_| !is_program)
                    .map(|(name, bytes)| (name.to_string(), bytes.to_vec().into()));
                Ok(Sources { files: api.chain(own.files.clone()).collect(), ..Sources::clone(&own) })
            })
        };
        let lacking = || {
            Diagnostic::new("this build of drover has no runtime for Python plugins")
                .hint("run scripts/setup, which needs python3 with venv, and build drover again")
        };
        Script {
            interpreter: self.tools.interpreter.clone().ok_or_else(lacking),
            launcher: self.tools.launcher.clone(),
            is_program,
            language,
            bounded: file.bounded.clone(),
            sandboxed: Bundle::new(move || libraries::add(Sources::clone(&own), &wanted, &folders)),
            native,
        }
    }
}

impl Scripts for Opener {
    fn enter(&self, folder: &Path, is_bounded: bool) -> Result<()> {
        let (mut known, utilities) = (self.module_utils.0.lock(), folder.join("module_utils"));
        // That code would run with the rights of whichever module imported it.
        if !is_bounded && utilities.is_dir() && !known.contains(&utilities) {
            known.push(utilities);
        }
        refuse_vars_plugins(&folder.join("vars_plugins"))
    }

    fn open(&self, file: &ScriptFile) -> Result<Package> {
        let home = file
            .collection
            .as_deref()
            .and_then(|name| self.collections.folder(split_name(name).map_or(name, |(own, _)| own)));
        let text = gathering::read_within(
            &file.path,
            home.as_deref().or(file.bounded.as_ref().map(|role| &*role.folder)),
        )?;
        let is_module = file.shelf == Shelf::Of(Kind::Module);
        let is_program = is_module && !module_style::uses_api(&text);
        let plain = manifest::of_module(file, &text);
        let own = Vec::from_iter(file.bounded.iter().map(|role| role.folder.join("module_utils")));
        let utilities = [&own, self.module_utils.0.lock().as_slice(), &self.module_utils.1].concat();
        let gathered = match is_program {
            true => Gathered::program(file, text),
            false => Gathered::python(file, text, &utilities, &self.collections)?,
        };
        let (digest, script) = (gathered.digest(), Arc::new(self.script(file, gathered, is_program)));
        let package = |manifest| Package::scripted(&file.name, &file.path, &digest, script.clone(), manifest);
        let is_plain = file.shelf.kind() == Kind::Module && !(self.documents && is_module && !is_program);
        let manifest = match is_plain {
            true => plain,
            false => {
                manifest::ask(file, &Plugin::first_of(&Arc::new(package(manifest::for_asking()))), &self.ask)?
            }
        };
        Ok(package(manifest::completed(manifest, file)))
    }

    fn locate(&self, shelf: Shelf, name: &str) -> Result<Located> {
        self.collections.locate(shelf, name)
    }
}

/// Ansible runs these unasked, so to pass one over would leave its variables silently unset.
fn refuse_vars_plugins(folder: &Path) -> Result<()> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files = paths.filter_map(|path| ScriptFile::at(Shelf::Actions, &path, None));
    let is_automatic = |file: &ScriptFile| {
        !std::fs::read_to_string(&file.path).is_ok_and(|text| text.contains("REQUIRES_ENABLED = True"))
    };
    match files.find(is_automatic) {
        Some(file) => {
            Err(Diagnostic::new(format!("drover doesn't run vars plugins, such as {}", file.path.display()))
                .hint("put its variables in group_vars or host_vars, or have an inventory script give them"))
        }
        None => Ok(()),
    }
}
