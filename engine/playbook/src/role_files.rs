//! A role's folder: where it is, and what its `defaults`, `vars` and `meta` say.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_document::find_variable_files;
use drover_value::{Author, Diagnostic, Map, Origin, Result, Value};
use drover_vars::Layers;

use crate::context::{expand_home, first_existing};
use crate::{Context, Reader};
use drover_scripts::split_name;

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
    /// After its collection's, if it has one.
    pub name: Arc<str>,
    pub short_name: Arc<str>,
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
        let in_collections = context.collections().map(|collection| format!("{collection}.{name}"));
        let mut names = [name.to_owned()].into_iter().chain(in_collections);
        let (full, short, path) = match names.find_map(|full| Some((reader.role_in_collection(&full)?, full)))
        {
            Some((path, full)) => {
                (full.clone(), split_name(&full).map_or(name, |(_, short)| short).to_owned(), path)
            }
            None => {
                (name.to_owned(), name.to_owned(), Self::find_folder(reader, name, &context.base, beside)?)
            }
        };
        let author = reader.loader.ceilings.author_of(&path, &context.author.within(&path));
        reader.loader.ceilings.check_file(&path, &author)?;
        Self::read(reader, [full.into(), short.into()], path, author, from)
    }

    fn find_folder(reader: &Reader, name: &str, base: &Path, beside: Option<&Path>) -> Result<PathBuf> {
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
        Ok(path.components().collect())
    }

    pub fn collection(&self) -> Option<&str> {
        self.name.strip_suffix(&*self.short_name)?.strip_suffix('.')
    }

    /// The context with the role's own collection, and those that its `meta` lists.
    pub fn with_collections(&self, context: Context) -> Context {
        let listed = self.meta.get("collections").map_or(&[][..], Value::one_or_many);
        let all =
            Vec::from_iter(self.collection().map(Value::from).into_iter().chain(listed.iter().cloned()));
        if all.is_empty() { context } else { context.in_collections(all.into(), &self.origin()) }
    }

    pub fn allows_duplicates(&self) -> bool {
        self.meta.get("allow_duplicates").and_then(Value::to_flag).unwrap_or(false)
    }

    /// The document that has its `argument_specs`, if any does.
    pub fn argument_specs(&self, reader: &Reader) -> Result<Map> {
        let file = entry_file(&self.path, "meta", None, "argument_specs")?;
        file.map_or_else(|| Ok(self.meta.clone()), |file| reader.loader.load_mapping(&file, &self.author))
    }

    fn read(
        reader: &Reader,
        [name, short_name]: [Arc<str>; 2],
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
            short_name,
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
        Ok(path) => Err(Diagnostic::new(format!(
            "Failed to load '{}', as it is not inside the expected role path.",
            path.display()
        ))),
        Err(_) if asked.is_some() => Err(missing(folder, name)),
        Err(_) => Ok(None),
    }
}

fn missing(folder: &str, name: &str) -> Diagnostic {
    Diagnostic::new(format!("Could not find specified file in role: {folder}/{name}"))
}
