//! Hears what a plugin logs and does.

use std::sync::Arc;

use drover_grants::{Act, Rights};
use drover_inventory::Host;
use drover_playbook::{Keyword, Task};
use drover_plugin::event::Event;
use drover_plugin::{Level, Log, Permit, Place, Plugin};
use drover_value::{Diagnostic, Result};
use serde_json::json;

use super::Services;

/// What a plugin is called for. Outside a task it is empty.
#[derive(Clone, Default)]
pub(crate) struct Occasion {
    pub host: Option<Arc<str>>,
    pub delegate: Option<Arc<str>>,
    pub task: Option<Arc<Task>>,
}

impl Occasion {
    pub fn of(task: &Arc<Task>, host: &Host) -> Self {
        Self { host: Some(host.name.clone()), delegate: None, task: Some(task.clone()) }
    }
}

struct Witness {
    services: Arc<Services>,
    plugin: Plugin,
    place: Place,
    occasion: Occasion,
}

impl Services {
    pub fn permit(
        self: &Arc<Self>,
        plugin: &Plugin,
        place: Place,
        rights: Arc<Rights>,
        occasion: &Occasion,
    ) -> Result<Permit> {
        self.audit.iter().try_for_each(|audit| audit.check())?;
        let witness =
            Witness { services: self.clone(), plugin: plugin.clone(), place, occasion: occasion.clone() };
        Ok(Permit { rights, log: Arc::new(witness) })
    }

    /// For a warning that may quote a task's values.
    pub fn warn(&self, occasion: &Occasion, warning: Diagnostic) {
        if !self.hides(occasion) {
            self.events.warn(warning);
        }
    }

    /// Plugins run before `no_log` is worked out, so one that is a template counts as set.
    pub fn hides(&self, occasion: &Occasion) -> bool {
        let stated = occasion.task.as_ref().and_then(|task| task.keywords().raw(Keyword::NoLog));
        stated.map_or(self.settings.no_log, |value| value.to_flag() != Some(false))
    }
}

impl Log for Witness {
    fn write(&self, level: Level, message: &str) {
        let Services { events, settings, .. } = &*self.services;
        let shown_from = match level {
            _ if self.services.hides(&self.occasion) => return,
            Level::Warning => return events.warn(Diagnostic::new(message)),
            Level::Info => 1,
            Level::Debug => 3,
        };
        if settings.verbosity >= shown_from {
            events.send(Event::Log(message.to_owned()));
        }
    }

    fn record(&self, act: &Act) {
        let Some(audit) = &self.services.audit else { return };
        let (Occasion { host, delegate, task }, plugin) = (&self.occasion, &self.plugin);
        let mask = |text: &str| self.services.events.secrets.mask_text(text);
        let mut entry = json!({
            "time": jiff::Timestamp::now().to_string(),
            "host": host.as_deref(),
            "task": task.as_ref().map(|task| mask(&task.title(task.name.as_deref()))),
            "origin": task.as_ref().map(|task| task.origin.to_string()),
            "plugin": &*plugin.full_name(),
            "kind": plugin.kind.to_string(),
            "package": plugin.package.path.as_ref().map(|path| path.to_string_lossy()),
            "on": if self.place == Place::Target { "target" } else { "controller" },
            "action": if act.only_looked { "look" } else { act.capability.key() },
            "subject": mask(&act.subject),
            "verdict": if act.allowed { "allowed" } else { "denied" },
        });
        if let Some(delegate) = delegate {
            entry["delegate"] = (**delegate).into();
        }
        if !act.arguments.is_empty() && !self.services.hides(&self.occasion) {
            entry["arguments"] = act.arguments.iter().map(|argument| mask(argument)).collect();
        }
        audit.write(&entry);
    }
}
