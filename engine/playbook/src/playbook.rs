use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_template::short_name;
use drover_value::{Author, Diagnostic, Map, Origin, Result, Value};
use drover_vars::{Layers, TaskLayers};

use crate::context::{expand_home, first_existing};
use crate::keyword::Place;
use crate::reader::Reading;
use crate::statement::Statement;
use crate::{Context, Play, Reader, find_playbook};

/// How many plays a playbook may have, once its imports are expanded.
const MAX_PLAYS: usize = 20_000;

pub struct Playbook {
    /// As the operator gave it.
    pub path: PathBuf,
    pub plays: Vec<Arc<Play>>,
}

impl Playbook {
    /// One that is in a `collection` looks there first for roles and modules.
    pub fn read(reader: &Reader, path: &Path, collection: Option<&str>) -> Result<Self> {
        let mut playbook = Self { path: path.to_owned(), plays: Vec::new() };
        let absolute = std::path::absolute(path).map_err(Diagnostic::new)?;
        let absolute = first_existing(vec![absolute.clone()]).unwrap_or(absolute);
        playbook.add(reader, &absolute, &within(Context::of_playbook(&absolute), collection))?;
        Ok(playbook)
    }

    /// One play that has no file, as if it were in `folder`.
    pub fn ad_hoc(reader: &Reader, folder: &Path, play: Map) -> Result<Self> {
        let path = PathBuf::from("__adhoc_playbook__");
        let context = Context::of_playbook(&drover_document::absolute_path(folder)?.join(&path));
        let play = Play::read(
            reader,
            &play.into(),
            &context,
            &Layers::default(),
            &Origin::labelled("command line"),
        )?;
        Ok(Self { path, plays: vec![Arc::new(play)] })
    }

    /// `context` has what the imports that lead to the file say.
    fn add(&mut self, reader: &Reader, path: &Path, context: &Context) -> Result<()> {
        let whole = Origin::new(path, String::new(), Author::Operator);
        let ceilings = &reader.loader.ceilings;
        let author = ceilings.author_of(path, &Author::Operator);
        ceilings.forbid(&author, "supply a playbook").map_err(|cause| cause.at(&whole))?;
        let document = reader.loader.load(path, &Author::Operator)?;
        let Some(entries) = document.as_list().filter(|entries| !entries.is_empty()) else {
            let cause = Diagnostic::new("A playbook must contain at least one play, in a list.");
            return Err(cause.at(&whole).hint("begin each play with '- ', as in '- hosts: all'"));
        };
        reader.catalog.add_project(&context.base)?;
        for entry in entries {
            let keys = entry.as_map().into_iter().flat_map(|entry| entry.keys());
            match keys.filter_map(Value::as_str).find(|key| short_name(key) == "import_playbook") {
                Some(key) => {
                    let statement = Statement::read(entry, Place::PlaybookImport, &whole);
                    reader.tolerate(
                        statement.and_then(|statement| self.import(reader, statement, key, context)),
                    )?;
                }
                None if self.plays.len() == MAX_PLAYS => {
                    return Err(
                        Diagnostic::new(format!("A playbook may have {MAX_PLAYS} plays at most.")).at(&whole)
                    );
                }
                None => {
                    let outer = Context { variables: Layers::default(), ..context.clone() };
                    let play = Play::read(reader, entry, &outer, &context.variables, &whole);
                    reader.tolerate(play.map(|play| self.plays.push(Arc::new(play))))?;
                }
            }
        }
        Ok(())
    }

    fn import(
        &mut self,
        reader: &Reader,
        mut statement: Statement,
        key: &str,
        outer: &Context,
    ) -> Result<()> {
        let name = statement.others.remove(key).unwrap_or_default();
        if let Some(stray) = statement.others.keys().next() {
            return Err(statement.unknown(stray));
        }
        let here = |cause: Diagnostic| cause.at(name.origin()).at(&statement.origin);
        let reading = Reading::new(reader, TaskLayers::default());
        let context = reading.enter(outer, &statement)?;
        let file = reading.resolve(&name, &context).map_err(here)?;
        let file =
            file.as_str().ok_or_else(|| here(Diagnostic::new("import_playbook needs a file's name.")))?;
        let (path, collection) = match find_playbook(&reader.collections_path, file.trim()) {
            Some((path, collection)) => (path, Some(collection)),
            None => (outer.base.join(expand_home(Path::new(file.trim()))), None),
        };
        let path = first_existing(vec![path]).map_err(|tried| {
            here(Diagnostic::not_found(format!("Could not find or access '{}'.", tried[0].display())))
        })?;
        if outer.files.contains(&path) {
            return Err(here(Diagnostic::new(format!("'{}' imports itself.", path.display()))));
        }
        let base = path.parent().unwrap_or(&path).into();
        self.add(reader, &path, &within(Context { base, ..context.in_file(&path) }, collection))
    }
}

fn within(context: Context, collection: Option<&str>) -> Context {
    match collection {
        Some(name) => context.in_collections(name.into(), &Origin::labelled(name)),
        None => context,
    }
}
