//! Starts the callbacks.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use drover_plugin::{Binding, Callback, Console, Kind, Modes, Place, Plugin};
use drover_value::{Author, Diagnostic, Map, Result, Value};

use super::{Occasion, Services};
use crate::events::{Audience, Wrapping, dropped};

impl Services {
    /// One that can't start is left out, with a warning, unless it is a bundled stdout callback.
    pub fn start_callbacks(
        self: &Arc<Self>,
        console: &Arc<dyn Console>,
        modes: Modes,
        options: &HashMap<&str, Map>,
        usual: &str,
    ) -> Result<Audience> {
        self.events.show_on(console);
        let main = self.find_stdout_callback(&self.settings.stdout_callback)?;
        let start = |plugin: &Plugin| {
            let given = options.get(&*plugin.full_name()).cloned().unwrap_or_default();
            self.start_callback(plugin, given, console, modes)
        };
        let give_up = |cause: Diagnostic| self.events.warn(dropped(cause));
        let start_or_fall_back = |plugin: &Plugin| match start(plugin) {
            Err(cause) if !plugin.package.bundled => {
                give_up(cause);
                start(&self.find(Kind::Callback, usual)?)
            }
            started => started,
        };
        let stdout = match self.wrapped_by(&main, usual)? {
            Some(inner) => Box::new(Wrapping {
                outer: start(&main)?,
                inner: start_or_fall_back(&inner)?,
                console: console.clone(),
            }),
            None => start_or_fall_back(&main)?,
        };
        let (mut in_step, mut background) = (Vec::new(), Vec::new());
        for plugin in self.enabled_callbacks() {
            let list = if plugin.declaration().background { &mut background } else { &mut in_step };
            list.extend(start(&plugin).map_err(give_up));
        }
        Ok(Audience { console: console.clone(), stdout, in_step, background, live: modes.live })
    }

    fn find_stdout_callback(&self, name: &str) -> Result<Plugin> {
        let found = self.find(Kind::Callback, name)?;
        if !found.declaration().stdout {
            let cause = format!("The callback '{}' doesn't write a run's output.", found.name());
            return Err(Diagnostic::new(cause).hint("name it in callbacks_enabled, not as stdout_callback"));
        }
        Ok(found)
    }

    fn wrapped_by(&self, outer: &Plugin, usual: &str) -> Result<Option<Plugin>> {
        let Some(parameter) = &outer.declaration().wraps else { return Ok(None) };
        // The plugin doesn't see this, and its own options are admitted when it starts.
        let options = outer.configured(&|section, key| self.settings.ini(section, key), &|_, _| Ok(()))?;
        let named = options.get(parameter).or(outer.declaration().parameters[parameter].default.as_ref());
        let inner = self.find_stdout_callback(
            named.and_then(Value::as_str).filter(|name| !name.is_empty()).unwrap_or(usual),
        )?;
        Ok(Some(if inner.declaration().wraps.is_some() { self.find(Kind::Callback, usual)? } else { inner }))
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
