//! What a host gains during a run. It outlives the play.

use drover_grants::steers_controller;
use drover_value::{Layering, Map, Value};

#[derive(Clone, Debug, Default)]
pub struct Learned {
    /// The `ansible_facts` variable, whose keys lack the `ansible_` prefix.
    pub(crate) facts: Map,
    /// The same facts as variables of their own.
    pub(crate) injected: Map,
    pub(crate) included: Map,
    pub(crate) set: Map,
}

#[derive(Clone, Debug)]
pub enum Change {
    /// A module's `ansible_facts`.
    Facts(Map),
    /// From `include_vars`.
    Included(Map),
    /// From `set_fact` or `register`.
    Set(Map),
    ClearFacts,
}

impl Learned {
    pub fn apply(&mut self, change: &Change, layering: Layering) {
        match change {
            Change::Facts(facts) => facts.iter().for_each(|(name, value)| self.add_fact(name, value)),
            Change::Included(variables) => layering.lay(&mut self.included, variables),
            Change::Set(variables) => self.set.update(variables),
            Change::ClearFacts => (self.facts, self.injected) = Default::default(),
        }
    }

    /// Whether `setup` has run, which `gathering = smart` asks.
    pub fn has_gathered(&self) -> bool {
        self.facts.is_set("module_setup")
    }

    fn add_fact(&mut self, name: &Value, value: &Value) {
        let Some(text) = name.as_str() else {
            self.facts.insert(name.clone(), value.clone());
            return;
        };
        let short = text.strip_prefix("ansible_").filter(|_| text != "ansible_local");
        self.facts.insert(short.unwrap_or(text), value.clone());
        if !steers_controller(text) {
            self.injected.insert(name.clone(), value.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn injects(name: &str) -> bool {
        let mut learned = Learned::default();
        learned.apply(&Change::Facts(Map::new().with(name, 1)), Layering::Replace);
        learned.injected.contains(name)
    }

    #[test]
    fn facts_cannot_steer_the_controller() {
        for name in ["host", "connection", "ssh_common_args", "become", "ssh_host_key_checking", "sudo_exe"] {
            assert!(!injects(&format!("ansible_{name}")), "{name}");
        }
        assert!(!injects("inventory_hostname") && !injects("group_names"));
        for name in ["hostname", "user_id", "ssh_host_key_rsa_public", "local"] {
            assert!(injects(&format!("ansible_{name}")), "{name}");
        }
    }
}
