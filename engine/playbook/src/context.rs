//! What a task gets from everything around it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_value::{Author, Map, Origin, Text, Value};
use drover_vars::{Layers, TaskLayers};

use crate::{Keyword, Keywords, Role, Stated};

#[derive(Clone)]
pub struct Context {
    pub keywords: Keywords,
    pub tags: Arc<[Arc<str>]>,
    pub role: Option<Arc<Role>>,
    /// Who wrote it, and so whose ceilings bound it.
    pub author: Author,
    /// Whether this is in a handler.
    pub handler: bool,
    /// The folder of the play's playbook.
    pub base: Arc<Path>,
    /// The task's action, as it is written.
    pub action: Option<Text>,
    /// The `vars` of blocks, imports and the task.
    pub(crate) variables: Layers,
    /// The `vars` and loop variables of includes.
    pub(crate) parameters: Layers,
    /// The files that lead here, from the outside in.
    pub(crate) files: Arc<[PathBuf]>,
}

impl Context {
    pub fn of_playbook(path: &Path) -> Self {
        Self {
            keywords: Keywords::default(),
            tags: Arc::default(),
            role: None,
            author: Author::Operator,
            handler: false,
            base: path.parent().unwrap_or(path).into(),
            action: None,
            variables: Layers::default(),
            parameters: Layers::default(),
            files: Arc::new([path.to_owned()]),
        }
    }

    pub(crate) fn in_file(&self, path: &Path) -> Self {
        Self { files: self.files.iter().cloned().chain([path.to_owned()]).collect(), ..self.clone() }
    }

    /// Where a short name is looked for first, from the inside out.
    pub(crate) fn collections(&self) -> impl Iterator<Item = &Value> {
        self.keywords.all(Keyword::Collections).rev().flat_map(|stated| stated.value.one_or_many())
    }

    /// This place with a collection that is searched before the others.
    pub(crate) fn in_collections(self, value: Value, origin: &Origin) -> Self {
        let stated = Stated { keyword: Keyword::Collections, value, origin: origin.clone() };
        Self { keywords: self.keywords.nest(&[stated].into_iter().collect()), ..self }
    }

    /// The play's layers with this place's added.
    pub fn layers(&self, play: &TaskLayers) -> TaskLayers {
        let mut layers = play.clone();
        if let Some(role) = &self.role {
            layers.defaults = layers.defaults.under(&role.defaults);
            layers.variables = layers.variables.under(&role.variables);
            layers.parameters = layers.parameters.under(&role.parameters);
            layers.magic.update(&role.magic);
        }
        layers.variables = layers.variables.under(&self.variables);
        layers.parameters = layers.parameters.under(&self.parameters);
        let search_path = self.search_path();
        layers
            .magic
            .update(&Map::new().with("ansible_search_path", Value::from_iter(search_path.iter().map(show))));
        layers
    }

    /// Where the task's files are looked for: its role, the roles that brought that in, the folder
    /// of its own file and the playbook's.
    pub fn search_path(&self) -> Vec<PathBuf> {
        let roles = self.role.iter().flat_map(|role| role.lineage()).map(|role| role.path.as_path());
        let own = self.files.last().and_then(|file| file.parent());
        let mut folders: Vec<PathBuf> = Vec::new();
        for folder in roles.chain(own).chain([&*self.base]) {
            if !folders.iter().any(|known| known == folder) {
                folders.push(folder.to_owned());
            }
        }
        folders
    }

    /// Finds a file on the search path, each time first under `folder`. The error is all that was tried.
    pub fn find_file(&self, folder: &str, name: &Path) -> Result<PathBuf, Vec<PathBuf>> {
        let name = expand_home(name);
        let candidates: Vec<PathBuf> = if name.is_absolute() {
            vec![name]
        } else {
            let both = |base: PathBuf| [base.join(folder).join(&name), base.join(&name)];
            let skip = usize::from(folder.is_empty() || name.starts_with(folder));
            self.search_path().into_iter().flat_map(|base| both(base).into_iter().skip(skip)).collect()
        };
        first_existing(candidates)
    }
}

pub(crate) fn show(path: impl AsRef<Path>) -> Value {
    path.as_ref().to_string_lossy().as_ref().into()
}

pub(crate) fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

/// The first candidate that exists, with `.` and `..` taken out where that leads to the same place.
pub(crate) fn first_existing(candidates: Vec<PathBuf>) -> Result<PathBuf, Vec<PathBuf>> {
    let Some(found) = candidates.iter().find(|candidate| candidate.exists()) else { return Err(candidates) };
    let mut tidy = PathBuf::new();
    for part in found.components() {
        let goes_up =
            part == std::path::Component::ParentDir && !tidy.is_symlink() && tidy.file_name().is_some();
        if goes_up {
            tidy.pop();
        } else {
            tidy.push(part);
        }
    }
    // A trailing slash tells `copy` to take a folder's contents.
    if found.as_os_str().as_encoded_bytes().ends_with(b"/") {
        tidy.push("");
    }
    Ok(tidy)
}
