//! The tasks that check a role's or a play's variables against its argument spec.

use std::path::Path;
use std::sync::Arc;

use drover_value::{Diagnostic, Map, Origin, Result, Value};

use crate::context::show;
use crate::reader::Reading;
use crate::role_files::RoleFiles;
use crate::{Action, ActionKind, Builtin, Context, Keyword, Step, Task};

impl Reading<'_> {
    /// None if the entry point has no spec.
    pub(crate) fn role_validation(&self, files: &RoleFiles, context: &Context) -> Result<Option<Step>> {
        let entry_point = files.entry_points.tasks.as_deref().unwrap_or("main");
        let Some(specification) =
            find(&files.argument_specs(self.reader)?, entry_point).filter(|found| !found.is_empty())
        else {
            return Ok(None);
        };
        let mut name = format!("Validating arguments against arg spec '{entry_point}'");
        name.extend(specification.get("short_description").map(|description| format!(" - {description}")));
        let about = about("role", &files.short_name, entry_point, &files.path);
        let tags = context.tags.iter().cloned().chain(["always".into()]).collect();
        Ok(Some(validation(
            name,
            &specification,
            about,
            Context { tags, ..context.clone() },
            &files.origin(),
        )))
    }

    /// `validate_argspec`. `context` is that of the play's own tasks, such as gathering.
    pub(crate) fn play_validation(&self, context: &Context) -> Result<Option<Step>> {
        let Some(stated) = context.keywords.stated(Keyword::ValidateArgspec) else { return Ok(None) };
        let refuse = |cause: Diagnostic| stated.blame(cause);
        let files = ["meta.yml", "meta.yaml", "meta.json"]
            .map(|ending| stated.origin.source.path.with_extension(ending));
        let lacking = format!(
            "A playbook meta file is required. Considered: {}",
            files.each_ref().map(|file| file.display().to_string()).join(", ")
        );
        let file = files.iter().find(|file| file.is_file()).ok_or_else(|| Diagnostic::new(&lacking));
        let wanted = self.resolve(&stated.value, context).map_err(refuse)?;
        let name = match wanted.to_flag().filter(|_| wanted.as_str().is_none()) {
            Some(false) => return Ok(None),
            None if matches!(wanted, Value::Omit | Value::Null) => return Ok(None),
            Some(true) => self.play_name(context)?.ok_or_else(|| {
                let cause = "A play name is required when validate_argspec is True. \
                             Alternatively, set validate_argspec to the name of an argument spec.";
                refuse(Diagnostic::new(if file.is_ok() {
                    cause.to_owned()
                } else {
                    format!("{cause} {lacking}")
                }))
            })?,
            None => wanted,
        };
        let (name, file) = (name.to_string(), file.map_err(refuse)?);
        let specification = find(&self.reader.loader.load_mapping(file, &context.author)?, &name)
            .ok_or_else(|| {
                let cause =
                    Diagnostic::new(format!("No argument spec named '{name}' in {}.", file.display()));
                refuse(cause.hint("add it under 'argument_specs'"))
            })?;
        let about = about("play", &name, &name, file);
        let title = format!("Validating arguments against arg spec {name}");
        Ok(Some(validation(title, &specification, about, context.clone(), &stated.origin)))
    }

    fn play_name(&self, context: &Context) -> Result<Option<Value>> {
        let Some(stated) = context.keywords.stated(Keyword::Name) else { return Ok(None) };
        let name = self.resolve(&stated.value, context).map_err(|cause| stated.blame(cause))?;
        Ok(Some(name).filter(|name| !matches!(name, Value::Omit) && name.is_truthy()))
    }
}

fn find(document: &Map, name: &str) -> Option<Map> {
    document.get("argument_specs")?.as_map()?.get(name)?.as_map().cloned()
}

fn about(kind: &str, name: &str, specification: &str, path: &Path) -> Map {
    Map::new()
        .with("type", kind)
        .with("name", name)
        .with("argument_spec_name", specification)
        .with("path", show(path))
}

fn validation(name: String, specification: &Map, about: Map, context: Context, near: &Origin) -> Step {
    let kind = ActionKind::Builtin(Builtin::ValidateArgumentSpec);
    let action = Action { name: "ansible.builtin.validate_argument_spec".into(), kind };
    let options = specification.get("options").filter(|options| !options.is_null()).cloned();
    let arguments = Map::new()
        .with("argument_spec", options.unwrap_or(Map::new().into()))
        .with("validate_args_context", about);
    let origin = specification.keys().find_map(Value::origin).unwrap_or(near);
    let task = Task::implicit(action, arguments, context, origin);
    Step::Task(Arc::new(Task { name: Some(name.into()), ..task }))
}
