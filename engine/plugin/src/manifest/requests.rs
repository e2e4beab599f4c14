//! What a plugin asks to be granted.

use drover_grants::{Capability, Lists, PROJECT, Terms};
use drover_value::{Diagnostic, Result};

use super::{Declaration, IniEntry, Manifest};
use crate::Kind;

/// Sections of `ansible.cfg` that no plugin owns, whatever its name.
const SHARED_SECTIONS: [&str; 7] =
    ["defaults", "privilege_escalation", "connection", "ssh_connection", "galaxy", "inventory", "drover"];

/// Where a call runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Controller,
    Target,
}

impl Declaration {
    /// With the sources of its options, which it need not list again.
    pub fn requested(&self, place: Place) -> Lists {
        let mut lists = match (self.kind, place) {
            (Kind::Module, Place::Controller) => self.requests.controller.clone().unwrap_or_default(),
            _ => self.requests.main.clone(),
        };
        for parameter in self.parameters.values() {
            parameter.env.iter().for_each(|name| lists.add(Capability::Env, [name]));
            let foreign = parameter.ini.iter().filter(|entry| !self.owns(entry));
            foreign.for_each(|entry| lists.add(Capability::Ini, [entry.to_string()]));
        }
        lists
    }

    /// Whether an entry of `ansible.cfg` is in the section that Ansible's custom gives this plugin.
    pub(crate) fn owns(&self, entry: &IniEntry) -> bool {
        let (kind, name, section) = (self.kind, &self.name, &entry.section);
        [name.clone(), format!("{kind}_{name}"), format!("{name}_{kind}")].contains(section)
            && !SHARED_SECTIONS.contains(&section.as_str())
    }

    pub(super) fn check_requests(&self) -> Result<()> {
        use Capability::{Env, Exec, Ini, Net, Read, Vars, Write};
        let usable: &[Capability] = match self.kind {
            Kind::Filter | Kind::Test => &[Read, Env],
            Kind::Callback => &[Read, Write, Net, Env, Ini],
            Kind::Module => &[Read, Write, Exec, Net, Env],
            Kind::Lookup => &[Read, Write, Exec, Net, Env, Vars, Ini],
        };
        let is_useless =
            |capability: &&Capability| **capability != Capability::Look && !usable.contains(capability);
        if let Some(capability) = self.requests.main.0.keys().find(is_useless) {
            let cause = Diagnostic::new(format!("a {} has no use for '{}'", self.kind, capability.key()));
            let is_misplaced = self.kind == Kind::Module && *capability == Vars;
            return Err(if is_misplaced {
                cause.hint("a controller half has 'controller.vars'")
            } else {
                cause
            });
        }
        if self.requests.controller.is_some() && !self.has_controller_half() {
            return Err(Diagnostic::new("'controller' requests are for a module's controller half"));
        }
        let mut named = self.requests.entries().filter(|entry| *entry != PROJECT);
        match named.find(|entry| entry.strip_prefix('$').is_some_and(|name| self.spellings(name).is_empty()))
        {
            Some(entry) => Err(Diagnostic::new(format!("'{entry}' in its requests names no parameter"))),
            None => Ok(()),
        }
    }
}

impl Manifest {
    pub fn has_modules(&self) -> bool {
        self.plugins.iter().any(|plugin| plugin.kind == Kind::Module)
    }

    /// The grant that gives every plugin of the package all that it requests, and nothing else.
    pub fn full_grant(&self) -> Terms {
        let mut all = Terms::default();
        let has_modules = self.has_modules();
        for plugin in &self.plugins {
            let mut terms = Terms { limits: plugin.requests.limits.clone(), ..Terms::default() };
            if plugin.kind == Kind::Module || !has_modules {
                terms.main = plugin.requested(Place::Target);
            }
            if has_modules && (plugin.kind != Kind::Module || plugin.has_controller_half()) {
                terms.controller = Some(plugin.requested(Place::Controller));
            }
            all.merge(&terms);
        }
        all.main.tidy();
        if let Some(controller) = &mut all.controller {
            // Left out, these would be shared with the controller.
            for capability in [Capability::Read, Capability::Net, Capability::Env] {
                if all.main.0.contains_key(&capability) {
                    controller.0.entry(capability).or_default();
                }
            }
            controller.tidy();
        }
        all
    }
}
