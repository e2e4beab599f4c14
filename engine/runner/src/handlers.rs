//! Which handlers a notification reaches.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use drover_playbook::{Keyword, Task};
use drover_value::{Diagnostic, Value};
use indexmap::IndexSet;

use crate::batch::Batch;

/// A play's handlers. They run in this order, whatever the order of the notifications.
#[derive(Default)]
pub(crate) struct Handlers {
    all: Vec<Handler>,
    /// Positions in the order of the search: the latest list first, and each from its top.
    search: Vec<usize>,
}

pub(crate) struct Handler {
    task: Arc<Task>,
    /// Its name after its role's, and then alone.
    names: Vec<String>,
    topics: Vec<String>,
}

/// What a host has been told to run.
#[derive(Default)]
pub(crate) struct Notifications {
    /// Kept as names until a flush, since a role that is included later may redefine a handler.
    pub names: IndexSet<String>,
    /// Positions among the [`Handlers`].
    pub due: BTreeSet<usize>,
}

impl Handlers {
    /// Templates the handlers' names. They can't depend on a host.
    pub fn name(tasks: &[Arc<Task>], batch: &Batch) -> Vec<Handler> {
        let handler = |task: &Arc<Task>| {
            let topics = task.keywords().raw(Keyword::Listen).map_or(&[][..], Value::one_or_many);
            let topics = topics.iter().flat_map(|topic| spellings(task, topic.to_string())).collect();
            let names = own_name(task, batch).map(|name| spellings(task, name));
            Handler { task: task.clone(), names: names.unwrap_or_default(), topics }
        };
        tasks.iter().map(handler).collect()
    }

    pub fn add(&mut self, list: Vec<Handler>) {
        self.search.splice(..0, self.all.len()..self.all.len() + list.len());
        self.all.extend(list);
    }

    pub fn task(&self, position: usize) -> Arc<Task> {
        self.all[position].task.clone()
    }

    /// The first handler of that name, and every one that listens for it unless it is a namesake.
    pub fn reached_by(&self, notification: &str) -> Vec<usize> {
        let has = |list: &[String]| list.iter().any(|entry| entry == notification);
        let named = self.search.iter().find(|position| has(&self.all[**position].names));
        let mut seen = HashSet::new();
        let listeners = self.search.iter().filter(|position| {
            let Handler { names, topics, .. } = &self.all[**position];
            has(topics) && names.last().is_none_or(|name| seen.insert(name))
        });
        named.into_iter().chain(listeners).copied().collect()
    }

    pub fn unknown(&self, notification: &str) -> Diagnostic {
        let known = self.all.iter().flat_map(|handler| handler.names.iter().chain(&handler.topics));
        Diagnostic::new(format!(
            "The requested handler '{notification}' was not found in either the main handlers list nor in the \
             listening handlers list"
        ))
        .suggest(notification, known)
    }
}

fn spellings(task: &Task, name: String) -> Vec<String> {
    let roles = task.context.role.iter().flat_map(|role| [&role.name, &role.short_name]);
    let qualified = Vec::from_iter(roles.map(|role| format!("{role} : {name}")));
    qualified.into_iter().chain([name]).collect()
}

fn own_name(task: &Task, batch: &Batch) -> Option<String> {
    let name = task.name.as_ref()?;
    if !name.is_template() {
        return Some(name.to_string());
    }
    let view = batch.run().services.view(
        &Arc::new(task.context.clone()),
        batch.layers(&task.context),
        Default::default(),
    );
    let resolved = view.into_scope().resolve(&name.clone().into()).inspect_err(|fault| {
        if task.keywords().stated(Keyword::Listen).is_none() {
            let warning = fault.cause.clone().during(format_args!("Handler '{name}' is unusable"));
            batch
                .run()
                .events()
                .warn(warning.hint("a handler's name can't use a host's variables; use 'listen'"));
        }
    });
    resolved.ok().map(|name| name.to_string())
}
