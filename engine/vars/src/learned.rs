//! What a host gains during a run. It outlives the play.

use drover_value::{Map, Value};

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
    pub fn apply(&mut self, change: &Change) {
        match change {
            Change::Facts(facts) => facts.iter().for_each(|(name, value)| self.add_fact(name, value)),
            Change::Included(variables) => self.included.update(variables),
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
        if !short.is_some_and(steers_controller) {
            self.injected.insert(name.clone(), value.clone());
        }
    }
}

/// Whether `ansible_NAME` says how to reach a host or whom to become. A target that could set
/// those would run commands on the controller, or collect its passwords.
fn steers_controller(name: &str) -> bool {
    const NAMES: [&str; 13] = [
        "connection",
        "host",
        "host_key_checking",
        "port",
        "user",
        "password",
        "private_key",
        "private_key_file",
        "timeout",
        "remote_tmp",
        "pipelining",
        "shell_type",
        "shell_executable",
    ];
    const PREFIXES: [&str; 8] = ["ssh_", "become", "sudo", "su_", "doas_", "docker_", "podman_", "kubectl_"];
    let is_host_key = name.starts_with("ssh_host_key_") && name != "ssh_host_key_checking";
    NAMES.contains(&name)
        || name.ends_with("_interpreter")
        || !is_host_key && PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn injects(name: &str) -> bool {
        let mut learned = Learned::default();
        learned.apply(&Change::Facts(Map::new().with(name, 1)));
        learned.injected.contains(name)
    }

    #[test]
    fn facts_cannot_steer_the_controller() {
        for name in ["host", "connection", "ssh_common_args", "become", "ssh_host_key_checking", "sudo_exe"] {
            assert!(!injects(&format!("ansible_{name}")), "{name}");
        }
        for name in ["hostname", "user_id", "ssh_host_key_rsa_public", "local"] {
            assert!(injects(&format!("ansible_{name}")), "{name}");
        }
    }
}
