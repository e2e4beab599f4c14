//! A role's folder: where it is, and what its `defaults`, `vars` and `meta` say.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_document::find_variable_files;
use drover_value::{Author, Diagnostic, Map, Origin, Result, Value};
use drover_vars::Layers;

use crate::context::{expand_home, first_existing};
use crate::{Context, Reader};

/// The files to use in place of each folder's `main`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct EntryPoints {
    pub tasks: Option<String>,
    pub handlers: Option<String>,
    pub vars: Option<String>,
    pub defaults: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct RoleFiles {
    pub name: Arc<str>,
    pub path: PathBuf,
    pub author: Author,
    pub entry_points: EntryPoints,
    pub tasks: Option<PathBuf>,
    pub handlers: Option<PathBuf>,
    pub defaults: Layers,
    pub variables: Layers,
    pub meta: Map,
}

const META_KEYS: [&str; 5] =
    ["allow_duplicates", "argument_specs", "collections", "dependencies", "galaxy_info"];

impl RoleFiles {
    /// Finds a role by its name or path. `beside` is the folder of the role that depends on it.
    pub fn find(
        reader: &Reader,
        name: &str,
        context: &Context,
        beside: Option<&Path>,
        from: EntryPoints,
    ) -> Result<Self> {
        let base = &*context.base;
        let own = base.join("roles");
        let folders = [own.as_path()].into_iter().chain(reader.roles_path.iter().map(PathBuf::as_path));
        let folders: Vec<_> = folders.chain(beside).chain([base]).collect();
        let wanted = expand_home(Path::new(name));
        let candidates =
            folders.iter().map(|folder| folder.join(&wanted)).chain(std::path::absolute(&wanted));
        let path = first_existing(candidates.filter(|path| path.is_dir()).collect()).map_err(|_| {
            let searched: Vec<_> = folders.iter().map(|folder| folder.to_string_lossy()).collect();
            let known = folders.iter().flat_map(std::fs::read_dir).flatten().flatten();
            Diagnostic::not_found(format!("the role '{name}' was not found in {}", searched.join(":")))
                .hint("install it, or add its folder to roles_path")
                .suggest(name, known.map(|entry| entry.file_name().to_string_lossy().into_owned()))
        })?;
        let path: PathBuf = path.components().collect();
        let author = reader.loader.ceilings.author_of(&path, &context.author.within(&path));
        reader.loader.ceilings.check_file(&path, &author)?;
        Self::read(reader, name.into(), path, author, from)
    }

    pub fn allows_duplicates(&self) -> bool {
        self.meta.get("allow_duplicates").and_then(Value::to_flag).unwrap_or(false)
    }

    /// Whether it declares what its arguments must be.
    pub fn has_argument_spec(&self, reader: &Reader) -> Result<bool> {
        let file = entry_file(&self.path, "meta", None, "argument_specs")?;
        let document = file.map(|file| reader.loader.load_mapping(&file, &self.author)).transpose()?;
        let specs = document.as_ref().unwrap_or(&self.meta).get("argument_specs").and_then(Value::as_map);
        Ok(specs.is_some_and(|specs| specs.is_set(self.entry_points.tasks.as_deref().unwrap_or("main"))))
    }

    fn read(
        reader: &Reader,
        name: Arc<str>,
        path: PathBuf,
        author: Author,
        entry_points: EntryPoints,
    ) -> Result<Self> {
        let variables = |folder: &str, entry: &Option<String>| -> Result<Layers> {
            let files = find_variable_files(&path.join(folder), entry.as_deref().unwrap_or("main"))?;
            match entry {
                Some(entry) if files.is_empty() => Err(missing(folder, entry)),
                _ => files.iter().map(|file| reader.loader.load_variables(file, &author)).collect(),
            }
        };
        let meta =
            entry_file(&path, "meta", None, "main")?.map(|file| reader.loader.load_mapping(&file, &author));
        let meta = meta.transpose()?.unwrap_or_default();
        if let Some(key) = meta.keys().find(|key| !key.as_str().is_some_and(|key| META_KEYS.contains(&key))) {
            return Err(Diagnostic::new(format!("'{key}' is not a valid attribute for a RoleMetadata"))
                .at(key.origin())
                .suggest(&key.to_string(), META_KEYS));
        }
        Ok(Self {
            tasks: entry_file(&path, "tasks", entry_points.tasks.as_deref(), "main")?,
            handlers: entry_file(&path, "handlers", entry_points.handlers.as_deref(), "main")?,
            defaults: variables("defaults", &entry_points.defaults)?,
            variables: variables("vars", &entry_points.vars)?,
            name,
            path,
            author,
            entry_points,
            meta,
        })
    }

    /// The role as a whole, for errors that have no better place.
    pub fn origin(&self) -> Origin {
        Origin::new(&self.path, String::new(), self.author.clone())
    }
}

/// A file that was asked for must be there, and inside the role. The usual one may be missing.
fn entry_file(role: &Path, folder: &str, asked: Option<&str>, usual: &str) -> Result<Option<PathBuf>> {
    let name = asked.unwrap_or(usual);
    let endings =
        if asked.is_some() { ["", ".yml", ".yaml", ".json"] } else { [".yml", ".yaml", ".json", ""] };
    let candidates = endings.iter().map(|ending| role.join(folder).join(format!("{name}{ending}")));
    match first_existing(candidates.filter(|path| path.is_file()).collect()) {
        Ok(path) if path.starts_with(role) => Ok(Some(path)),
        Ok(path) => Err(Diagnostic::new(format!("'{}' is not inside the role's folder.", path.display()))),
        Err(_) if asked.is_some() => Err(missing(folder, name)),
        Err(_) => Ok(None),
    }
}

fn missing(folder: &str, name: &str) -> Diagnostic {
    Diagnostic::new(format!("Could not find specified file in role: {folder}/{name}"))
}
