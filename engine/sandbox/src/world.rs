//! Which interfaces each kind of call may use, as `wit/worlds.wit` lists them.

use drover_value::{Diagnostic, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum World {
    Filter,
    Lookup,
    Callback,
    Module,
    Controller,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interface {
    Log,
    Clock,
    Random,
    Source,
    Mappings,
    Env,
    Display,
    Fs,
    Process,
    Net,
    Http,
    System,
    Attachments,
    Vars,
    Project,
    Target,
}

impl World {
    fn interfaces(self) -> &'static [Interface] {
        use Interface::*;
        match self {
            Self::Filter => &[Log, Clock, Random, Source, Mappings, Fs, Env],
            Self::Lookup => {
                &[Log, Clock, Random, Source, Mappings, Fs, Process, Net, Http, Env, System, Vars, Project]
            }
            Self::Callback => &[Log, Clock, Random, Source, Display, Fs, Net, Http, Env, System],
            Self::Module => &[Log, Clock, Random, Source, Fs, Process, Net, Http, Env, System, Attachments],
            Self::Controller => &[
                Log, Clock, Random, Source, Mappings, Fs, Process, Net, Http, Env, System, Vars, Project,
                Target,
            ],
        }
    }

    /// The name of the interface that a package exports for this kind.
    pub fn export(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn permit(self, interface: Interface) -> Result<()> {
        if self.interfaces().contains(&interface) { Ok(()) } else { Err(self.refusal(interface)) }
    }

    pub fn refusal(self, interface: Interface) -> Diagnostic {
        let members = match self {
            Self::Filter => "filters and tests",
            Self::Lookup => "lookups",
            Self::Callback => "callbacks",
            Self::Module => "modules on the target",
            Self::Controller => "modules on the controller",
        };
        let allowed: Vec<_> = self.interfaces().iter().map(|allowed| allowed.name()).collect();
        Diagnostic::denied(format!("{members} may not use the '{}' interface", interface.name()))
            .hint(format!("{members} may use only these: {}", allowed.join(", ")))
    }
}

impl Interface {
    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WORLDS: &str = include_str!("../../../wit/worlds.wit");

    #[test]
    fn the_table_matches_the_contract() {
        for world in [World::Filter, World::Lookup, World::Callback, World::Module, World::Controller] {
            let (_, rest) = WORLDS.split_once(&format!("world {}-plugin {{", world.export())).unwrap();
            let (body, _) = rest.split_once('}').unwrap();
            let imports =
                body.lines().filter_map(|line| line.trim().strip_prefix("import ")?.strip_suffix(';'));
            let table: Vec<_> = world.interfaces().iter().map(|interface| interface.name()).collect();
            assert_eq!(table, imports.collect::<Vec<_>>(), "{world:?}");
        }
    }

    #[test]
    fn the_version_matches_the_contract() {
        assert!(WORLDS.contains(&format!("package drover:plugin@{};", drover_plugin::contract::CURRENT)));
    }
}
