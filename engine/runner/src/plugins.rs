//! Calls plugins, and serves what they ask of the engine.

mod project;
mod target;
mod templating;

use std::sync::Arc;

use drover_document::Loader;
use drover_playbook::{Context, Reader};
use drover_plugin::event::Event;
use drover_plugin::{Callback, Catalog, Console, Kind, Level, Log, Plugin, Sandbox};
use drover_settings::Settings;
use drover_template::{Notes, Scope};
use drover_value::{Diagnostic, Map, Result, Text};
use drover_vars::{Store, TaskLayers, View};

use crate::Events;
pub(crate) use project::TaskProject;
pub(crate) use target::{Interruption, TaskTarget, skipped_in_check_mode};
use templating::TaskPlugins;

/// What it takes to evaluate a template: variables, plugins and the project's files.
pub(crate) struct Services {
    pub settings: Settings,
    pub store: Arc<Store>,
    pub catalog: Arc<Catalog>,
    pub sandbox: Box<dyn Sandbox>,
    pub loader: Arc<Loader>,
    pub events: Events,
}

impl Services {
    /// The variables at a place in a playbook, for no host yet. Filters that are called through it
    /// get instances of their own.
    pub fn view(self: &Arc<Self>, context: &Arc<Context>, layers: impl Into<Arc<TaskLayers>>) -> View {
        View::new(&self.store, Arc::new(TaskPlugins::new(self, context)), Some(layers.into()))
    }

    pub fn reader(self: &Arc<Self>) -> Reader {
        let services = self.clone();
        let static_scope = move |context: &Context, mut layers: TaskLayers| {
            layers.magic.insert("playbook_dir", context.base.display().to_string());
            services.view(&Arc::new(context.clone()), layers).into_scope()
        };
        Reader {
            loader: self.loader.clone(),
            catalog: self.catalog.clone(),
            roles_path: self.settings.roles_path.clone(),
            public_roles: !self.settings.private_role_vars,
            static_scope: Box::new(static_scope),
        }
    }

    /// A task's name. One that can't be templated is only worth a warning.
    pub fn title(&self, name: &Text, scope: &Scope) -> String {
        let notes = Notes::default();
        let title = scope.describe(name, &notes);
        notes.into_causes().into_iter().for_each(|cause| self.events.warn(cause.at(name.origin())));
        title
    }

    /// A plugin's options: those given, over those that the environment and `ansible.cfg` set.
    pub fn options(&self, plugin: &Plugin, given: &Map) -> Result<Map> {
        let mut options = plugin.configured(&|section, key| self.settings.ini(section, key));
        options.update(given);
        plugin.check_arguments(&options)
    }

    pub fn find(&self, kind: Kind, name: &str) -> Result<Plugin> {
        self.catalog.find(kind, name).ok_or_else(|| self.catalog.unknown(kind, name))
    }

    pub fn start_callbacks(
        self: &Arc<Self>,
        console: &Arc<dyn Console>,
        check: bool,
    ) -> Result<Vec<Box<dyn Callback>>> {
        let main = self.find(Kind::Callback, &self.settings.stdout_callback)?;
        if !main.declaration().stdout {
            let cause = format!("The callback '{}' doesn't write a run's output.", main.name());
            return Err(Diagnostic::new(cause).hint("name it in callbacks_enabled, not as stdout_callback"));
        }
        let mut plugins = vec![main];
        for name in &self.settings.callbacks_enabled {
            match self.find(Kind::Callback, name) {
                Ok(plugin) if plugin.declaration().stdout => {}
                Ok(plugin) => plugins.push(plugin),
                Err(unknown) => self.events.warn(unknown.during("Skipping a callback")),
            }
        }
        let start = |plugin: &Plugin| {
            let given = Map::from_iter(plugin.has_parameter("dry_run").then_some(("dry_run", check)));
            let options = self.options(plugin, &given).map_err(|cause| cause.during(plugin.full_name()))?;
            self.sandbox.callback(plugin, options, self.settings.verbosity, console.clone(), self.clone())
        };
        plugins.iter().map(start).collect()
    }
}

impl Log for Services {
    fn write(&self, level: Level, message: &str) {
        let shown_from = match level {
            Level::Warning => return self.events.warn(Diagnostic::new(message)),
            Level::Info => 1,
            Level::Debug => 3,
        };
        if self.settings.verbosity >= shown_from {
            self.events.send(Event::Log(message.to_owned()));
        }
    }
}
