//! Reads playbooks and roles as a run would, and follows their includes.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_playbook::{Action, ActionKind, Additions, Inclusion, Keyword, Keywords, Playbook, Step, Task};
use drover_plugin::Kind;
use drover_runner::{Run, check_choice};
use drover_value::{Diagnostic, Map, Result, Text, Value};
use drover_vars::TaskLayers;

use super::files::{self, Repository};
use super::findings::Findings;

struct Survey<'a> {
    run: &'a Run,
    findings: &'a Findings,
    pending: Vec<Arc<Task>>,
    /// Each include's place, with what it has brought in.
    followed: HashSet<(String, String)>,
    roles: BTreeSet<PathBuf>,
    files: BTreeSet<PathBuf>,
}

/// Gives the files that were reached, with all those of the roles that were.
pub fn survey(run: &Run, repository: &Repository, findings: &Findings) -> BTreeSet<PathBuf> {
    let (pending, followed, roles, files) = Default::default();
    let mut survey = Survey { run, findings, pending, followed, roles, files };
    for path in &repository.playbooks {
        survey.playbook(Playbook::read(&run.reader, path, None));
    }
    for role in &repository.roles {
        if !survey.roles.contains(role) {
            let play = Map::new().with("hosts", "all").with("roles", vec![role.display().to_string().into()]);
            survey.playbook(Playbook::ad_hoc(&run.reader, &repository.root, play));
        }
    }
    let callbacks = [&run.settings().stdout_callback].into_iter().chain(&run.settings().callbacks_enabled);
    callbacks.for_each(|name| note(run, findings, Kind::Callback, &name.as_str().into()));
    survey.files.extend(survey.roles.iter().flat_map(|role| files::below(role).unwrap_or_default()));
    survey.files
}

/// Notes the use of a plugin, or that there is none of that name.
pub fn note(run: &Run, findings: &Findings, kind: Kind, name: &Text) {
    match run.reader.catalog.find(kind, name) {
        Some(plugin) => findings.add(kind, plugin.full_name().to_string(), Some(plugin), name.origin()),
        None => findings
            .refuse(Diagnostic { origin: name.origin().cloned(), ..run.reader.catalog.unknown(kind, name) }),
    }
}

impl Survey<'_> {
    fn playbook(&mut self, read: Result<Playbook>) {
        for play in
            read.map_err(|cause| self.findings.refuse(cause)).iter().flat_map(|playbook| &playbook.plays)
        {
            self.files.insert(play.origin.source.path.clone());
            self.choices(&play.context.keywords);
            self.take(&play.steps(false), &play.additions);
        }
        while let Some(task) = self.pending.pop() {
            self.task(&task).unwrap_or_else(|cause| self.findings.refuse(cause.at(&task.origin)));
        }
    }

    fn take(&mut self, steps: &[Step], additions: &Additions) {
        let handlers = additions.handlers.iter().flat_map(|handlers| handlers.iter().cloned());
        self.pending.extend(steps.iter().flat_map(Step::tasks).chain(handlers));
    }

    fn choices(&self, keywords: &Keywords) {
        for keyword in [Keyword::Connection, Keyword::BecomeMethod, Keyword::Strategy] {
            if let Some(name) =
                keywords.raw(keyword).and_then(Value::as_text).filter(|name| !name.is_template())
            {
                check_choice(keyword, name)
                    .unwrap_or_else(|cause| self.findings.refuse(cause.at(name.origin())));
            }
        }
    }

    fn task(&mut self, task: &Task) -> Result<()> {
        self.roles.extend(task.context.role.iter().map(|role| role.path.clone()));
        self.files.insert(task.origin.source.path.clone());
        self.choices(task.keywords());
        if let Some(lookup) = task.repeat.as_ref().and_then(|repeat| repeat.lookup.as_ref()) {
            note(self.run, self.findings, Kind::Lookup, lookup);
        }
        let action = match task.action.kind {
            _ if task.implicit => return Ok(()),
            ActionKind::Deferred if task.action.name.is_template() => {
                self.findings.pass_over(Diagnostic::new("a template names the module").at(&task.origin));
                return Ok(());
            }
            ActionKind::Deferred => {
                &Action::resolve_late(task.action.name.clone(), &task.context, &self.run.reader.catalog)?
            }
            _ => &task.action,
        };
        let plugin = if let ActionKind::Module(plugin) = &action.kind { Some(plugin) } else { None };
        self.findings.add(Kind::Module, action.full_name(), plugin.cloned(), Some(&task.origin));
        if let Some(plugin) = plugin.filter(|plugin| !plugin.declaration().accepts_undeclared) {
            for key in task.arguments.given.keys().filter(|key| !plugin.has_parameter(&key.to_string())) {
                self.findings.refuse(
                    Diagnostic::new(format!("{} has no parameter '{key}'", plugin.full_name()))
                        .at(key.origin())
                        .at(&task.origin),
                );
            }
        }
        if action.is_inclusion() { self.include(task) } else { Ok(()) }
    }

    fn include(&mut self, task: &Task) -> Result<()> {
        let mut arguments =
            task.keywords().raw(Keyword::Args).and_then(Value::as_map).cloned().unwrap_or_default();
        arguments.update(&task.arguments.given);
        arguments.extend(task.arguments.free_form.clone().map(|file| ("file".into(), file.into())));
        let is_open = |value: &Value| value.as_text().is_some_and(Text::is_template);
        if !arguments.values().any(is_open) {
            return self.follow(task, &arguments);
        }
        let candidates =
            arguments.get("file").map(|name| self.candidates(task, &name.to_string())).unwrap_or_default();
        if candidates.is_empty() {
            self.findings.pass_over(Diagnostic::new("a template names what is included").at(&task.origin));
        }
        candidates
            .iter()
            .try_for_each(|file| self.follow(task, &Map::new().with("file", file.display().to_string())))
    }

    /// The files of tasks, near the including one, that start and end as the templated name does.
    fn candidates(&self, task: &Task, name: &str) -> Vec<PathBuf> {
        let (start, end) =
            (name.split('{').next().unwrap_or_default(), name.rsplit('}').next().unwrap_or_default());
        let (own, loader) = (&task.origin.source.path, &self.run.reader.loader);
        let folder = own.with_file_name("");
        let fits = |file: &Path| {
            file.strip_prefix(&folder)
                .ok()
                .and_then(Path::to_str)
                .is_some_and(|name| name.starts_with(start) && name.ends_with(end))
        };
        // Outside a role, a name that is all template could be any file of the repository.
        let is_narrow = task.context.role.is_some() || !start.is_empty();
        let is_tasks = |file: &Path| {
            loader.load(file, &task.context.author).is_ok_and(|tasks| tasks.as_list().is_some())
                && !files::is_playbook(file, loader)
        };
        let all = if is_narrow { files::below(&folder).unwrap_or_default() } else { Vec::new() };
        all.into_iter()
            .filter(|file| file != own && files::is_yaml(file) && fits(file) && is_tasks(file))
            .collect()
    }

    fn follow(&mut self, task: &Task, arguments: &Map) -> Result<()> {
        let inclusion = Inclusion::find(&self.run.reader, task, arguments)?;
        if self.followed.insert((task.origin.to_string(), inclusion.source())) {
            let (steps, additions) =
                inclusion.read(&self.run.reader, task, TaskLayers::default(), &Map::new())?;
            self.take(&steps, &additions);
        }
        Ok(())
    }
}
