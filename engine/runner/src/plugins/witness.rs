//! Hears what a plugin logs and does.

use std::sync::Arc;

use drover_grants::{Act, Capability, Rights};
use drover_inventory::Host;
use drover_playbook::{Keyword, Task};
use drover_plugin::event::{self, Denial, Event};
use drover_plugin::{Channel, Color, Kind, Level, Log, Permit, Place, Plugin};
use drover_value::{Diagnostic, Result};
use serde_json::json;

use super::Services;
use crate::secrets::CENSORED_NAME;
use crate::{Audit, convoy};

/// What a plugin is called for. Outside a task it is empty.
#[derive(Clone, Default)]
pub(crate) struct Occasion {
    pub host: Option<Arc<str>>,
    pub delegate: Option<Arc<str>>,
    pub task: Option<Arc<Task>>,
    /// The task as callbacks know it. None while its name is being worked out.
    pub shown: Option<Arc<event::Task>>,
    /// The controller halves that have led to this call.
    pub callers: Vec<Plugin>,
}

impl Occasion {
    pub fn of(task: &Arc<Task>, host: &Host) -> Self {
        Self { host: Some(host.name.clone()), task: Some(task.clone()), ..Self::default() }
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

    /// Records that a module leaves the sandbox, or was not allowed to.
    pub fn record_native(self: &Arc<Self>, plugin: &Plugin, occasion: &Occasion, allowed: bool) {
        let (services, plugin, occasion) = (self.clone(), plugin.clone(), occasion.clone());
        let file = plugin.package.path.clone().unwrap_or_default();
        let witness = Witness { services, plugin, place: Place::Target, occasion };
        witness.report("native", &Act::new(Capability::Exec, &file.to_string_lossy(), allowed));
    }

    /// For a warning that may quote a task's values.
    pub fn warn(&self, occasion: &Occasion, warning: Diagnostic) {
        if !self.hides(occasion) && !convoy::is_spoiled() {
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
        let is_callback = self.plugin.kind == Kind::Callback;
        match level {
            Level::Secret => events.secrets.add(&message.into()),
            _ if self.services.hides(&self.occasion) => {}
            Level::Warning if is_callback => events.show_warning(Diagnostic::new(message)),
            Level::Warning => events.warn(Diagnostic::new(message)),
            Level::Info if settings.verbosity < 1 => {}
            Level::Debug if settings.verbosity < 3 => {}
            _ if is_callback => events.show(message, Some(Color::Blue)),
            _ => events.send(Event::Log(message.to_owned())),
        }
    }

    fn record(&self, act: &Act) {
        self.report(act.action(), act);
    }

    fn reads_clock(&self) {
        convoy::depend().ok();
    }

    fn relay(&self, pipe: Channel, lines: &[u8]) {
        if let Occasion { host: Some(host), shown: Some(task), .. } = self.occasion.clone() {
            let text = String::from_utf8_lossy(lines).into_owned();
            self.services.events.send(Event::Output { host, task, pipe, text });
        }
    }
}

impl Witness {
    fn report(&self, action: &'static str, act: &Act) {
        self.services.audit.iter().for_each(|audit| self.audit(audit, action, act));
        if act.allowed {
            return;
        }
        let denial = Event::Denial(Denial {
            host: self.occasion.host.clone(),
            task: self.occasion.shown.clone(),
            plugin: self.plugin.full_name(),
            action,
            subject: if self.services.hides(&self.occasion) { CENSORED_NAME } else { &act.subject }
                .to_owned(),
        });
        match self.plugin.kind {
            Kind::Callback => self.services.events.send_at_once(denial),
            _ => self.services.events.send(denial),
        }
    }

    fn audit(&self, audit: &Audit, action: &str, act: &Act) {
        let (Occasion { host, delegate, task, .. }, plugin) = (&self.occasion, &self.plugin);
        let mask = |text: &str| self.services.events.secrets.mask_text(text);
        let mut entry = Audit::entry(&plugin.package, act);
        entry["host"] = host.as_deref().into();
        entry["task"] = task.as_ref().map(|task| mask(&task.title(task.name.as_deref()))).into();
        entry["origin"] = task.as_ref().map(|task| task.origin.to_string()).into();
        entry["plugin"] = (*plugin.full_name()).into();
        entry["kind"] = plugin.kind.to_string().into();
        entry["on"] = if self.place == Place::Target { "target" } else { "controller" }.into();
        (entry["action"], entry["subject"]) = (action.into(), mask(&act.subject).into());
        if let Some(delegate) = delegate {
            entry["delegate"] = (**delegate).into();
        }
        let callers = self.occasion.callers.iter().filter_map(|caller| {
            Some(json!({"package": caller.package.path.as_ref()?.to_string_lossy(), "sha256": caller.package.digest}))
        });
        let callers = Vec::from_iter(callers);
        if !plugin.package.bundled {
            entry["sha256"] = plugin.package.digest.as_str().into();
        }
        if !plugin.package.bundled || !callers.is_empty() {
            entry["grants"] = self.services.policy.ceilings.file.path.to_string_lossy().into();
        }
        if !callers.is_empty() {
            entry["callers"] = callers.into();
        }
        if act.is_temporary {
            entry["temporary"] = true.into();
        }
        if !act.arguments.is_empty() && !self.services.hides(&self.occasion) {
            entry["arguments"] = act.arguments.iter().map(|argument| mask(argument)).collect();
        }
        audit.write(&entry);
    }
}
