//! Starts the callbacks.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use drover_plugin::{Binding, Callback, Console, Kind, Modes, Place, Plugin};
use drover_value::{Author, Diagnostic, Map, Result};

use super::{Occasion, Services};
use crate::events::{Audience, dropped};

const FALLBACK: &str = "ansible.builtin.default";

impl Services {
    /// One that can't start is left out, with a warning, unless it is a bundled stdout callback.
    pub fn start_callbacks(
        self: &Arc<Self>,
        console: &Arc<dyn Console>,
        modes: Modes,
        options: &HashMap<&str, Map>,
    ) -> Result<Audience> {
        self.events.show_on(console);
        let main = self.find(Kind::Callback, &self.settings.stdout_callback)?;
        if !main.declaration().stdout {
            let cause = format!("The callback '{}' doesn't write a run's output.", main.name());
            return Err(Diagnostic::new(cause).hint("name it in callbacks_enabled, not as stdout_callback"));
        }
        let start = |plugin: &Plugin| {
            let given = options.get(&*plugin.full_name()).cloned().unwrap_or_default();
            self.start_callback(plugin, given, console, modes)
        };
        let give_up = |cause: Diagnostic| self.events.warn(dropped(cause));
        let stdout = match start(&main) {
            Err(cause) if !main.package.bundled => {
                give_up(cause);
                start(&self.find(Kind::Callback, FALLBACK)?)?
            }
            started => started?,
        };
        let (mut in_step, mut background) = (Vec::new(), Vec::new());
        for plugin in self.enabled_callbacks() {
            let list = if plugin.declaration().background { &mut background } else { &mut in_step };
            list.extend(start(&plugin).map_err(give_up));
        }
        Ok(Audience { console: console.clone(), stdout, in_step, background, live: modes.live })
    }

    /// Each once, however often and under whatever names it is listed.
    fn enabled_callbacks(&self) -> Vec<Plugin> {
        let find = |name: &String| {
            self.find(Kind::Callback, name)
                .map_err(|unknown| self.events.warn(unknown.during("Skipping a callback")))
                .ok()
        };
        let mut seen = HashSet::new();
        let found = self
            .catalog
            .automatic_callbacks()
            .into_iter()
            .chain(self.settings.callbacks_enabled.iter().filter_map(find));
        found.filter(|plugin| !plugin.declaration().stdout && seen.insert(plugin.full_name())).collect()
    }

    fn start_callback(
        self: &Arc<Self>,
        plugin: &Plugin,
        given: Map,
        console: &Arc<dyn Console>,
        modes: Modes,
    ) -> Result<Box<dyn Callback>> {
        let rights =
            |binding: &Binding| self.policy.rights(plugin, Place::Controller, &Author::Operator, binding);
        let prepared =
            self.with_options(plugin, Binding { given, ..Binding::default() }, &Occasion::default(), &rights);
        let (options, permit) = prepared.map_err(|cause| cause.during(plugin.full_name()))?;
        self.sandbox.callback(plugin, options, modes, console.clone(), permit)
    }
}
