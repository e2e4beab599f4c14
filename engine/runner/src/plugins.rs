//! Calls plugins, and serves what they ask of the engine.

mod callbacks;
mod managed;
mod native;
mod project;
mod target;
mod templating;
mod witness;

use std::sync::Arc;

use drover_document::Loader;
use drover_grants::{Capability, Rights};
use drover_playbook::{Context, Reader};
use drover_plugin::event::Event;
use drover_plugin::{Binding, Catalog, Kind, Permit, Place, Plugin, Policy, Sandbox};
use drover_settings::Settings;
use drover_template::{Notes, Scope};
use drover_value::{Map, Result, Text, Warn};
use drover_vars::{Store, TaskLayers, View};

use crate::{Audit, Events};
pub(crate) use project::TaskProject;
pub(crate) use target::{Interruption, Surroundings, TaskTarget};
use templating::{FilterRights, TaskPlugins};
pub(crate) use witness::Occasion;

/// What it takes to evaluate a template: variables, plugins and the project's files.
pub(crate) struct Services {
    pub settings: Settings,
    pub store: Arc<Store>,
    pub catalog: Arc<Catalog>,
    pub policy: Policy,
    pub sandbox: Arc<dyn Sandbox>,
    pub loader: Arc<Loader>,
    pub events: Events,
    pub audit: Option<Arc<Audit>>,
    /// Those of bundled filters in the operator's templates.
    pub filter_rights: FilterRights,
    pub survey: Option<Warn>,
}

impl Services {
    /// The variables at a place in a playbook, for no host yet. Filters that are called through it
    /// get instances of their own.
    pub fn view(
        self: &Arc<Self>,
        context: &Arc<Context>,
        layers: impl Into<Arc<TaskLayers>>,
        occasion: Occasion,
    ) -> View {
        View::new(&self.store, Arc::new(TaskPlugins::new(self, context, occasion)), Some(layers.into()))
    }

    pub fn reader(self: &Arc<Self>) -> Reader {
        let services = self.clone();
        let static_scope = move |context: &Context, mut layers: TaskLayers| {
            layers.magic.insert("playbook_dir", context.base.display().to_string());
            services.view(&Arc::new(context.clone()), layers, Occasion::default()).into_scope()
        };
        Reader {
            loader: self.loader.clone(),
            catalog: self.catalog.clone(),
            roles_path: self.settings.roles_path.clone(),
            collections_path: self.settings.collections_path.clone(),
            warn: self.events.warner(),
            public_roles: self.settings.private_role_vars.map(|private| !private),
            static_scope: Box::new(static_scope),
            endure: self.survey.clone(),
        }
    }

    /// The line, if the verbosity asks for it. The log file may ask for more.
    pub fn for_verbosity(&self, verbosity: u8, line: impl FnOnce() -> String) -> Option<String> {
        if self.settings.verbosity >= verbosity {
            return Some(line());
        }
        if self.settings.log_verbosity.is_some_and(|most| most >= verbosity) {
            self.events.log_quietly(&line());
        }
        None
    }

    pub fn log(&self, verbosity: u8, line: impl FnOnce() -> String) {
        self.for_verbosity(verbosity, line).into_iter().for_each(|line| self.events.send(Event::Log(line)));
    }

    /// A task's name. One that can't be templated is only worth a warning.
    pub fn title(&self, name: &Text, scope: &Scope) -> String {
        let notes = Notes::default();
        let title = scope.describe(name, &notes);
        notes.into_faults().into_iter().for_each(|fault| self.events.warn(fault.cause.at(name.origin())));
        title
    }

    /// A lookup's or callback's options, which are those given over those that the environment and
    /// `ansible.cfg` set, and its permit.
    fn with_options(
        self: &Arc<Self>,
        plugin: &Plugin,
        mut binding: Binding,
        occasion: &Occasion,
        rights: &dyn Fn(&Binding) -> Result<Rights>,
    ) -> Result<(Map, Permit)> {
        let permit =
            |binding: &Binding| self.permit(plugin, Place::Controller, Arc::new(rights(binding)?), occasion);
        let admit = |capability: Capability, name: &str| {
            let verdict = permit(&binding)?.check(capability, name);
            verdict.map_err(|cause| cause.during(format_args!("{plugin} was denied")))
        };
        let mut options = plugin.configured(&|section, key| self.settings.ini(section, key), &admit)?;
        options.update(&binding.given);
        binding.checked = self.check_arguments(plugin, &options)?;
        binding.given = options;
        Ok((binding.checked.clone(), permit(&binding)?))
    }

    /// From here on the secret ones are masked, as given and as converted.
    pub fn check_arguments(&self, plugin: &Plugin, given: &Map) -> Result<Map> {
        let learn =
            |arguments: &Map| plugin.secrets(arguments).for_each(|secret| self.events.secrets.add(secret));
        learn(given);
        plugin.check_arguments(given).inspect(learn)
    }

    pub fn find(&self, kind: Kind, name: &str) -> Result<Plugin> {
        self.catalog.find(kind, name).ok_or_else(|| self.catalog.unknown(kind, name))
    }
}
