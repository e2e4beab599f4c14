use std::ffi::OsString;

use drover_grants::Capability;

use super::Host;
use crate::bindings::wit::env;
use crate::os_string;
use crate::world::Interface;

/// The process's environment with the task's laid over it. Calls share the process, so its own is
/// never changed.
#[derive(Default)]
pub struct Environment {
    overlay: Vec<(String, String)>,
}

impl Environment {
    pub fn new(overlay: Vec<(String, String)>) -> Self {
        Self { overlay }
    }

    /// What the task itself sets.
    pub fn overlaid(&self, name: &str) -> Option<&str> {
        self.overlay.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub fn get(&self, name: &str) -> Option<OsString> {
        self.overlaid(name).map(os_string::decode).or_else(|| std::env::var_os(os_string::decode(name)))
    }

    pub fn all(&self) -> Vec<(OsString, OsString)> {
        let mut all: Vec<_> = std::env::vars_os().collect();
        for (name, value) in &self.overlay {
            let name = os_string::decode(name);
            all.retain(|(known, _)| *known != name);
            all.push((name, os_string::decode(value)));
        }
        all
    }
}

impl env::Host for Host {
    fn get(&mut self, name: String) -> wasmtime::Result<Option<String>> {
        self.permit(Interface::Env)?;
        self.gate.check(Capability::Env, &name)?;
        Ok(self.environment.get(&name).map(os_string::encode))
    }

    fn is_set(&mut self, name: String) -> wasmtime::Result<bool> {
        self.permit(Interface::Env)?;
        Ok(self.environment.get(&name).is_some())
    }

    fn all(&mut self) -> wasmtime::Result<Vec<(String, String)>> {
        self.permit(Interface::Env)?;
        let all = self.environment.all().into_iter();
        let mut all: Vec<_> =
            all.map(|(name, value)| (os_string::encode(name), os_string::encode(value))).collect();
        all.retain(|(name, _)| self.gate.rights.covers(Capability::Env, name));
        all.iter().try_for_each(|(name, _)| self.gate.check(Capability::Env, name))?;
        Ok(all)
    }
}

#[cfg(test)]
mod tests {
    use super::Environment;
    use super::env::Host as _;
    use crate::host::testing::host;
    use crate::world::World;

    #[test]
    fn the_task_is_laid_over_the_process() {
        let mut host = host(World::Module);
        assert_eq!(host.get("PATH".into()).unwrap(), std::env::var("PATH").ok());
        host.environment = Environment::new(vec![("PATH".into(), "/a".into()), ("PATH".into(), "/b".into())]);
        assert_eq!(host.get("PATH".into()).unwrap().as_deref(), Some("/b"));
        let paths: Vec<_> = host.all().unwrap().into_iter().filter(|(name, _)| name == "PATH").collect();
        assert_eq!(paths, [("PATH".to_owned(), "/b".to_owned())]);
        assert_eq!(host.get("no\0such=name".into()).unwrap(), None);
    }
}
