//! Where a host's variable gets its value, without running anything.

use std::sync::Arc;

use drover_inventory::Host;
use drover_playbook::{Builtin, Context, Keyword, Play, Register, Step, Task};
use drover_value::{Map, Origin, Result, Value};
use drover_vars::{Rank, TaskLayers, View};

use crate::Run;
use crate::batch::Batch;
use crate::pipeline::view_at;
use crate::play::PlayRun;
use crate::plugins::Occasion;

/// What a variable is at one place.
pub struct Sight {
    /// Templated, or a fault. None if it is not defined.
    pub value: Option<Value>,
    /// The winner first, each with its key and its value as it is written.
    pub definitions: Vec<(Rank, Value, Value)>,
    /// All the variables there.
    pub names: Vec<Arc<str>>,
}

pub struct PlayExplanation {
    pub name: String,
    pub origin: Origin,
    pub sight: Sight,
    /// What tasks see instead, each with those tasks.
    pub others: Vec<(Sight, Vec<Arc<Task>>)>,
    /// The tasks that set it as the play runs, or may, each with how.
    pub setters: Vec<(Arc<Task>, &'static str)>,
}

impl Sight {
    fn take(view: &View, name: &str) -> Self {
        let scope = view.scope();
        Self {
            value: scope.variable(name),
            definitions: view.definitions(name),
            names: scope.variables().names(),
        }
    }

    fn is_of(&self, view: &View, name: &str) -> bool {
        let place =
            |(rank, key, value): &(Rank, Value, Value)| (rank.clone(), key.origin().cloned(), value.clone());
        self.definitions.iter().map(place).eq(view.definitions(name).iter().map(place))
    }
}

impl Run {
    /// Outside any play.
    pub fn explain(&self, name: &str, host: &Arc<Host>) -> Result<Sight> {
        Ok(Sight::take(&self.bare_view().of(host)?, name))
    }

    pub(crate) fn bare_view(&self) -> View {
        let context = Context::of_playbook(&self.options.folder.join("none"));
        self.services.view(&Arc::new(context), TaskLayers::default(), Occasion::default())
    }

    /// None if the play doesn't have the host.
    pub fn explain_in(
        self: &Arc<Self>,
        play: &Arc<Play>,
        name: &str,
        host: &Arc<Host>,
    ) -> Result<Option<PlayExplanation>> {
        let running = Arc::new(PlayRun::new(self, play, Map::new())?);
        if !running.hosts.iter().any(|member| member.name == host.name) {
            return Ok(None);
        }
        let batch = Batch::new(&running, &running.hosts);
        let view = |context: &Context| {
            view_at(
                &batch,
                Occasion::default(),
                &Arc::new(context.clone()),
                &Arc::new(batch.layers(context)),
                host,
            )
        };
        let sight = Sight::take(&view(&play.context)?, name);
        let (mut others, mut setters) = (Vec::<(Sight, Vec<_>)>::new(), Vec::new());
        let handlers = play.additions.handlers.iter().flat_map(|list| list.iter().cloned());
        for task in running
            .steps
            .iter()
            .flat_map(Step::tasks)
            .chain(handlers)
            .filter(|task| !task.is_implicit_flush())
        {
            setters.extend(way_of_setting(&task, name).map(|way| (task.clone(), way)));
            let view = view(&task.context)?;
            match others.iter_mut().find(|(other, _)| other.is_of(&view, name)) {
                Some((_, tasks)) => tasks.push(task),
                None if sight.is_of(&view, name) => {}
                None => others.push((Sight::take(&view, name), vec![task])),
            }
        }
        Ok(Some(PlayExplanation {
            name: running.name.clone(),
            origin: play.origin.clone(),
            sight,
            others,
            setters,
        }))
    }
}

fn way_of_setting(task: &Task, name: &str) -> Option<&'static str> {
    let item = task
        .repeat
        .as_ref()
        .map(|repeat| repeat.control.raw(Keyword::LoopVar).map_or("item".into(), Value::to_string));
    match task.action.builtin() {
        _ if task.register.iter().flat_map(Register::names).any(|own| own == name) => Some("register"),
        _ if item.as_deref() == Some(name) => Some("loop variable"),
        Some(Builtin::SetFact) if task.arguments.given.contains(name) => Some("set_fact"),
        Some(Builtin::IncludeVars) => Some("include_vars, perhaps"),
        Some(Builtin::IncludeRole | Builtin::IncludeTasks) => Some("an include, perhaps"),
        _ => None,
    }
}
