//! Imports, which are expanded as a playbook is read, and includes, which are as it runs.

use std::path::{Path, PathBuf};

use drover_value::{Diagnostic, Map, Result, Value};
use drover_vars::TaskLayers;

use crate::context::{expand_home, first_existing};
use crate::keyword::Place;
use crate::reader::Reading;
use crate::role::RoleOptions;
use crate::role_files::{EntryPoints, RoleFiles};
use crate::statement::Statement;
use crate::{Additions, Context, Keyword, Reader, Step, Steps, Task};

const ROLE_OPTIONS: [&str; 9] = [
    "name",
    "role",
    "tasks_from",
    "handlers_from",
    "vars_from",
    "defaults_from",
    "allow_duplicates",
    "public",
    "rolespec_validate",
];

/// The file or role that an include or import names, found but not yet read.
pub struct Inclusion {
    target: Target,
    arguments: Map,
}

enum Target {
    File(PathBuf),
    Role(Box<RoleFiles>),
}

impl Inclusion {
    /// `arguments` are the task's, templated.
    pub fn find(reader: &Reader, task: &Task, arguments: &Map) -> Result<Self> {
        let find = || match task.action.takes_file() {
            true => find_tasks(task, arguments),
            false => find_role(reader, task, arguments),
        };
        Ok(Self { target: find().map_err(|cause| cause.at(&task.origin))?, arguments: arguments.clone() })
    }

    /// The file's path, or the role's name as it is written.
    pub fn source(&self) -> String {
        match &self.target {
            Target::File(path) => path.display().to_string(),
            Target::Role(_) => self
                .arguments
                .get("name")
                .or(self.arguments.get("role"))
                .map(Value::to_string)
                .unwrap_or_default(),
        }
    }

    /// Reads what an include brings in. Of the include's own keywords only its `vars` reach that,
    /// with the loop's variables and whatever is under `apply`.
    pub fn read(
        self,
        reader: &Reader,
        task: &Task,
        play: TaskLayers,
        loop_variables: &Map,
    ) -> Result<(Steps, Additions)> {
        let mut reading = Reading::new(reader, play);
        let own = written_mapping(task, Keyword::Vars);
        let parameters = task.outer.parameters.with(&own).with(loop_variables);
        let mut context = Context { parameters, ..task.outer.clone() };
        if let Some(apply) = task.arguments.given.get("apply") {
            context =
                reading.enter(&context, &Statement::read_strictly(apply, Place::Block, &task.origin)?)?;
        }
        let steps = reading.bring_in(self, task, &context, reader.public_roles.unwrap_or(false))?;
        Ok((steps.into(), reading.additions))
    }

    fn flag(&self, name: &str, usual: bool, task: &Task) -> Result<bool> {
        let Some(value) = self.arguments.get(name) else { return Ok(usual) };
        let cause =
            || Diagnostic::new(format!("'{name}' must be true or false, not {value:?}.")).at(&task.origin);
        value.to_flag().ok_or_else(cause)
    }
}

impl Reading<'_> {
    pub(crate) fn import(&mut self, task: &Task) -> Result<Vec<Step>> {
        let action = &task.action.name;
        if let Some(repeat) = &task.repeat {
            let cause = format!("You cannot use loops on '{action}' statements.");
            return Err(Diagnostic::new(cause).at(&repeat.origin).hint("an include can loop"));
        }
        let mut arguments = written_mapping(task, Keyword::Args);
        arguments.update(&task.arguments.given);
        if let Some(file) = &task.arguments.free_form {
            arguments.insert("file", file.clone());
        }
        let arguments =
            self.resolve(&arguments.into(), &task.context).map_err(|cause| cause.at(&task.origin))?;
        let inclusion = Inclusion::find(self.reader, task, &arguments.as_map().cloned().unwrap_or_default())?;
        self.bring_in(inclusion, task, &task.context, self.reader.public_roles.unwrap_or(true))
    }

    fn bring_in(
        &mut self,
        inclusion: Inclusion,
        task: &Task,
        context: &Context,
        public: bool,
    ) -> Result<Vec<Step>> {
        let options = RoleOptions {
            allow_duplicates: inclusion.flag("allow_duplicates", true, task)?,
            public: inclusion.flag("public", public, task)?,
            validate: inclusion.flag("rolespec_validate", true, task)?,
            variables: written_mapping(task, Keyword::Vars),
        };
        match inclusion.target {
            Target::File(path) => self.file(&path, context, &task.origin),
            Target::Role(files) => self.included_role(*files, options, context, &task.origin),
        }
    }
}

/// Empty unless the task has the keyword, written out as a mapping.
fn written_mapping(task: &Task, keyword: Keyword) -> Map {
    task.keywords().raw(keyword).and_then(Value::as_map).cloned().unwrap_or_default()
}

fn check_options(task: &Task, arguments: &Map, known: &[&str]) -> Result<()> {
    let is_known = |name: &str| known.contains(&name) || task.action.is_inclusion() && name == "apply";
    match arguments.keys().find(|key| !key.as_str().is_some_and(is_known)) {
        None => Ok(()),
        Some(key) => Err(Diagnostic::new(format!("Invalid options for {}: {key}", task.action.name))
            .at(key.origin())
            .hint("variables go under the task's 'vars'")
            .suggest(&key.to_string(), known)),
    }
}

fn find_tasks(task: &Task, arguments: &Map) -> Result<Target> {
    check_options(task, arguments, &["file"])?;
    let name = arguments.get("file").filter(|name| name.is_truthy());
    let name = name.ok_or_else(|| Diagnostic::new(format!("No file specified for {}", task.action.name)))?;
    let name = expand_home(Path::new(name.to_string().trim()));
    let context = &task.context;
    let in_role = context.role.iter().flat_map(|role| {
        [
            role.path.join(if context.handler { "handlers" } else { "tasks" }),
            role.path.join("tasks"),
            role.path.clone(),
        ]
    });
    let around = |file: &PathBuf| file.parent().map(Path::to_owned);
    let (own, outer) = (context.files.last().and_then(around), context.files.iter().rev().filter_map(around));
    let folders = own.into_iter().chain(in_role).chain(outer).chain([context.base.to_path_buf()]);
    first_existing(folders.map(|folder| folder.join(&name)).collect()).map(Target::File).map_err(|tried| {
        let cause = format!("Could not find or access '{}' on the Ansible Controller.", tried[0].display());
        Diagnostic::not_found(cause).hint("a relative name starts from the including file's folder")
    })
}

fn find_role(reader: &Reader, task: &Task, arguments: &Map) -> Result<Target> {
    check_options(task, arguments, &ROLE_OPTIONS)?;
    let text = |name: &str| arguments.get(name).filter(|value| !value.is_null()).map(Value::to_string);
    let required = || Diagnostic::new(format!("'name' is a required field for {}.", task.action.name));
    let name = text("name").or_else(|| text("role")).ok_or_else(required)?;
    let entry_points = EntryPoints {
        tasks: text("tasks_from"),
        handlers: text("handlers_from"),
        vars: text("vars_from"),
        defaults: text("defaults_from"),
    };
    let beside = task.context.role.as_ref().and_then(|role| role.path.parent());
    Ok(Target::Role(Box::new(RoleFiles::find(reader, &name, &task.context, beside, entry_points)?)))
}
