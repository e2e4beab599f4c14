use std::fmt;
use std::sync::Arc;

use drover_grants::Capability;
use drover_value::{Map, Result, Text, Value};

use crate::{Declaration, Kind, Package, Parameter, Type, arguments};

/// One name that a package provides. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Plugin {
    pub package: Arc<Package>,
    pub kind: Kind,
    full_name: Arc<str>,
    /// Among the manifest's plugins.
    position: usize,
}

impl Plugin {
    pub(crate) fn new(package: &Arc<Package>, kind: Kind, name: &str, position: usize) -> Self {
        let full_name = match package.collection() {
            Some(collection) => format!("{collection}.{name}").into(),
            None => name.into(),
        };
        Self { package: package.clone(), kind, full_name, position }
    }

    pub fn first_of(package: &Arc<Package>) -> Self {
        let declared = &package.manifest().plugins[0];
        Self::new(package, declared.kind, &declared.name, 0)
    }

    /// The declared name, never an alias.
    pub fn name(&self) -> &str {
        self.full_name.rsplit_once('.').map_or(&self.full_name, |(_, name)| name)
    }

    /// The name after its collection's, if the package has one.
    pub fn full_name(&self) -> Arc<str> {
        self.full_name.clone()
    }

    pub fn declaration(&self) -> &Declaration {
        &self.package.manifest().plugins[self.position]
    }

    /// Checks arguments against the manifest, as Ansible would. In the map that comes back, aliases
    /// are replaced, values converted, defaults filled in and nulls left out.
    pub fn check_arguments(&self, given: &Map) -> Result<Map> {
        arguments::check(self.declaration(), given)
    }

    /// The parameters that are paths or lists of paths, which the target expands.
    pub fn path_parameters(&self) -> Vec<String> {
        self.parameters_where(|parameter| parameter.elements.unwrap_or(parameter.r#type) == Type::Path)
    }

    fn parameters_where(&self, wanted: impl Fn(&Parameter) -> bool) -> Vec<String> {
        let parameters = self.declaration().parameters.iter();
        parameters.filter(|(_, parameter)| wanted(parameter)).map(|(name, _)| name.clone()).collect()
    }

    /// Aliases count.
    pub fn has_parameter(&self, name: &str) -> bool {
        self.declaration().parameter_names().any(|declared| declared == name)
    }

    /// Every spelling of the secret parameters.
    pub fn secret_names(&self) -> impl Iterator<Item = &str> {
        let secret = self.declaration().parameters.iter().filter(|(_, parameter)| parameter.secret);
        secret
            .flat_map(|(name, parameter)| std::iter::once(name).chain(&parameter.aliases))
            .map(String::as_str)
    }

    /// The values of the secret parameters.
    pub fn secrets<'a>(&'a self, given: &'a Map) -> impl Iterator<Item = &'a Value> {
        self.secret_names().filter_map(|spelling| given.get(spelling))
    }

    /// The options that the environment and `ansible.cfg` set, unchecked. `ini` takes a section and a
    /// key. `admit` is asked about each source that is used and isn't the plugin's own.
    pub fn configured(
        &self,
        ini: &dyn Fn(&str, &str) -> Option<Text>,
        admit: &dyn Fn(Capability, &str) -> Result<()>,
    ) -> Result<Map> {
        let mut options = Map::new();
        for (name, parameter) in &self.declaration().parameters {
            let variable = parameter.env.iter().find_map(|name| Some((name, std::env::var(name).ok()?)));
            let entry =
                || parameter.ini.iter().find_map(|entry| Some((entry, ini(&entry.section, &entry.key)?)));
            if let Some((variable, value)) = variable {
                admit(Capability::Env, variable)?;
                options.insert(name.as_str(), value);
            } else if let Some((entry, value)) = entry() {
                if !self.declaration().owns(entry) {
                    admit(Capability::Ini, &entry.to_string())?;
                }
                options.insert(name.as_str(), value);
            }
        }
        Ok(options)
    }

    /// The environment variables and the `section.key`s that set its options.
    pub fn setting_names(&self) -> Vec<String> {
        let parameters = self.declaration().parameters.values();
        let keys = parameters
            .clone()
            .flat_map(|parameter| &parameter.ini)
            .map(|entry| format!("{}.{}", entry.section, entry.key));
        parameters.flat_map(|parameter| parameter.env.clone()).chain(keys).collect()
    }
}

/// As errors name it: `the filter 'banner' in PATH`.
impl fmt::Display for Plugin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the {} '{}'", self.kind, self.name())?;
        self.package.path.iter().try_for_each(|path| write!(out, " in {}", path.display()))
    }
}
