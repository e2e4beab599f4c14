use std::sync::Arc;

use drover_inventory::Host;
use drover_playbook::{ActionKind, Context, Keyword, Keywords, Task};
use drover_plugin::event::{self, Event, TaskKind};
use drover_template::Scope;
use drover_value::{Diagnostic, Map, Result, Text, Value};
use drover_vars::{TaskLayers, View};

use super::Debugging;
use crate::batch::Batch;
use crate::plugins::Occasion;
use crate::secrets::MASK;
use crate::strategy::Strategy;

/// A task as it is handed to a cohort: all that is the same for each of its hosts.
pub(crate) struct Assignment {
    pub batch: Arc<Batch>,
    pub task: Arc<Task>,
    pub context: Arc<Context>,
    /// The task as callbacks know it.
    pub shown: Arc<event::Task>,
    pub run_once: bool,
    /// Whether the first host runs it for all.
    pub once: bool,
    /// `any_errors_fatal`.
    pub fatal: bool,
    pub throttle: Option<usize>,
    pub debugging: Debugging,
    layers: Arc<TaskLayers>,
}

impl Assignment {
    /// The keywords that concern all hosts are templated for the `first`.
    pub fn new(batch: &Arc<Batch>, task: &Arc<Task>, first: &Arc<Host>) -> Result<Self> {
        let (run, keywords, meta) = (batch.run(), task.keywords(), task.action.meta());
        let context = Arc::new(task.context.clone());
        let layers = Arc::new(batch.layers(&context));
        let scope = view_at(batch, Occasion::of(task, first), &context, &layers, first)?.into_scope();
        let name = task.name.as_ref().map(|name| match meta {
            Some(_) => name.to_string(),
            None => run.services.title(name, &scope),
        });
        let run_once = keywords.flag(Keyword::RunOnce, &scope)?.unwrap_or(false);
        let for_all = task.action.runs_for_all() || meta.is_some_and(|meta| meta.acts_on_play());
        let debugging = Debugging::read(keywords, &scope, run.settings(), batch.play.debugs)?;
        // The operator can debug only one host at a time.
        let throttle = if debugging == Debugging::Never { throttle(keywords, &scope)? } else { Some(1) };
        let shown = event::Task {
            id: task.id,
            name: task.title(name.as_deref()),
            action: task.action.full_name().into(),
            written_action: task.action.name.shared().clone(),
            kind: match meta {
                Some(_) => TaskKind::Meta,
                None if task.action.is_inclusion() => TaskKind::Inclusion,
                None => TaskKind::Action,
            },
            handler: context.handler,
            role: context.role.as_ref().map(|role| role.name.clone()),
            loop_lookup: task
                .repeat
                .as_ref()
                .and_then(|repeat| Some(repeat.lookup.as_ref()?.shared().clone())),
            // It may depend on a loop's item, and then fails or holds for each item in its turn.
            check_mode: keywords.flag(Keyword::CheckMode, &scope).ok().flatten().unwrap_or(run.options.check),
            origin: task.origin.clone(),
        };
        Ok(Self {
            batch: batch.clone(),
            task: task.clone(),
            shown: Arc::new(shown),
            run_once,
            once: (run_once || for_all) && batch.play.strategy == Strategy::Linear,
            fatal: keywords.flag(Keyword::AnyErrorsFatal, &scope)?.unwrap_or(run.settings().any_errors_fatal),
            throttle,
            debugging,
            context,
            layers,
        })
    }

    pub fn view(&self, host: &Arc<Host>) -> Result<View> {
        view_at(&self.batch, self.occasion(host), &self.context, &self.layers, host)
    }

    pub fn occasion(&self, host: &Host) -> Occasion {
        Occasion { shown: Some(self.shown.clone()), ..Occasion::of(&self.task, host) }
    }

    /// The event that announces it.
    pub fn start(&self) -> Event {
        let occasion = Occasion { task: Some(self.task.clone()), ..Occasion::default() };
        let arguments =
            if self.batch.run().services.hides(&occasion) { Map::new() } else { self.shown_arguments() };
        Event::TaskStart { task: self.shown.clone(), arguments, tags: self.task.context.tags.to_vec() }
    }

    /// A secret is learned only when the task runs, and it may be written out here.
    fn shown_arguments(&self) -> Map {
        let written = self.task.keywords().raw(Keyword::Args).and_then(Value::as_map);
        let mut arguments = written.cloned().unwrap_or_default();
        arguments.update(&self.task.arguments.given);
        if let Some(text) = &self.task.arguments.free_form {
            arguments.insert("_raw_params", text.clone());
        }
        if let Some(meta) = self.task.action.meta() {
            arguments.insert("_raw_params", meta.name());
        }
        if let ActionKind::Deferred = self.task.action.kind {
            return arguments.keys().map(|name| (name.clone(), MASK)).collect();
        }
        if let ActionKind::Module(plugin) = &self.task.action.kind {
            let free_form = plugin.declaration().free_form.as_deref();
            for name in plugin.secret_names() {
                let name =
                    if free_form == Some(name) && !arguments.contains(name) { "_raw_params" } else { name };
                if arguments.contains(name) {
                    arguments.insert(name, MASK);
                }
            }
        }
        arguments
    }

    /// `ansible_failed_task`.
    pub fn description(&self) -> Map {
        let task = &self.task;
        let plain = |text: &str| Value::from(text);
        let keywords = task
            .keywords()
            .iter()
            .rev()
            .filter(|stated| !stated.value.as_text().is_some_and(Text::is_template));
        let keywords = keywords.map(|stated| (stated.keyword.name(), stated.value.clone()));
        let role = task.context.role.as_ref().map(|role| format!("{} : ", role.name)).unwrap_or_default();
        let name =
            task.name.as_ref().map(|_| self.shown.name.strip_prefix(&role).unwrap_or(&self.shown.name));
        Map::from_iter(keywords)
            .with("name", plain(name.unwrap_or_default()))
            .with("action", plain(&task.action.name))
            .with("_resolved_action", self.shown.action.clone())
            .with("args", task.arguments.given.clone())
            .with("tags", Value::from_iter(task.context.tags.iter().cloned()))
            .with("register", task.keywords().raw(Keyword::Register).cloned())
    }
}

fn throttle(keywords: &Keywords, scope: &Scope) -> Result<Option<usize>> {
    for stated in keywords.all(Keyword::Throttle).rev() {
        let refuse = |cause: Diagnostic| {
            cause.during("Failed to convert the throttle value to an integer").at(&stated.origin)
        };
        let value = scope.resolve(&stated.value).map_err(|fault| refuse(fault.cause))?;
        if !matches!(value, Value::Omit) {
            let invalid = || refuse(Diagnostic::new(format!("invalid literal for int: {value:?}")));
            let limit = if value.is_null() { 0 } else { value.to_integer().ok_or_else(invalid)? };
            return Ok(u16::try_from(limit).ok().filter(|limit| *limit > 0).map(usize::from));
        }
    }
    Ok(None)
}

pub(crate) fn view_at(
    batch: &Batch,
    occasion: Occasion,
    context: &Arc<Context>,
    layers: &Arc<TaskLayers>,
    host: &Arc<Host>,
) -> Result<View> {
    let (run, play) = (batch.run(), &batch.play.play);
    let view = run.services.view(context, layers.clone(), occasion).of(host)?;
    if !play.vars_files_vary() {
        return Ok(view);
    }
    let with_play = |play| view.with_task(TaskLayers { play, ..TaskLayers::clone(layers) });
    Ok(with_play(
        play.with_vars_files(&run.reader, &batch.play.answers, &|below| {
            with_play(below.clone()).into_scope()
        })?,
    ))
}
