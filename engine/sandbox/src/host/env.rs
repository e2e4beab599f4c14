use std::ffi::OsString;

use drover_value::Result;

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

impl Host {
    /// The gate for the environment: what a guest and its programs see of it.
    pub(super) fn environment(&self) -> Result<&Environment> {
        self.permit(Interface::Env)?;
        Ok(&self.environment)
    }
}

impl env::Host for Host {
    fn get(&mut self, name: String) -> wasmtime::Result<Option<String>> {
        Ok(self.environment()?.get(&name).map(os_string::encode))
    }

    fn all(&mut self) -> wasmtime::Result<Vec<(String, String)>> {
        let all = self.environment()?.all().into_iter();
        Ok(all.map(|(name, value)| (os_string::encode(name), os_string::encode(value))).collect())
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
