//! Starts the callbacks.

use std::sync::Arc;

use drover_plugin::{Binding, Callback, Console, Kind, Place, Plugin};
use drover_value::{Author, Diagnostic, Map, Result};

use super::{Occasion, Services};

const FALLBACK: &str = "ansible.builtin.default";

impl Services {
    /// A third party's that can't start is left out, with a warning.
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
        let start = |plugin: &Plugin| match self.start_callback(plugin, console, check) {
            Err(cause) if !plugin.package.bundled => {
                self.events.warn(cause.during("A callback failed, and is dropped"));
                Ok(None)
            }
            started => started.map(Some),
        };
        let mut callbacks = Vec::from_iter(start(&main)?);
        if callbacks.is_empty() {
            callbacks.extend(start(&self.find(Kind::Callback, FALLBACK)?)?);
        }
        for name in &self.settings.callbacks_enabled {
            match self.find(Kind::Callback, name) {
                Ok(plugin) if plugin.declaration().stdout => {}
                Ok(plugin) => callbacks.extend(start(&plugin)?),
                Err(unknown) => self.events.warn(unknown.during("Skipping a callback")),
            }
        }
        Ok(callbacks)
    }

    fn start_callback(
        self: &Arc<Self>,
        plugin: &Plugin,
        console: &Arc<dyn Console>,
        check: bool,
    ) -> Result<Box<dyn Callback>> {
        let given = Map::from_iter(plugin.has_parameter("dry_run").then_some(("dry_run", check)));
        let binding = Binding { given, ..Binding::default() };
        let rights =
            |binding: &Binding| self.policy.rights(plugin, Place::Controller, &Author::Operator, binding);
        let prepared = self.with_options(plugin, binding, &Occasion::default(), &rights);
        let (options, permit) = prepared.map_err(|cause| cause.during(plugin.full_name()))?;
        self.sandbox.callback(plugin, options, self.settings.verbosity, console.clone(), permit)
    }
}
