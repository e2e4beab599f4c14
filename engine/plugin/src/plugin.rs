use std::sync::Arc;

use drover_value::{Map, Result, Text};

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

    /// The options that the environment and `ansible.cfg` set, unchecked. `ini` takes a section and a
    /// key.
    pub fn configured(&self, ini: &dyn Fn(&str, &str) -> Option<Text>) -> Map {
        let setting = |parameter: &Parameter| {
            let variable = parameter.env.iter().find_map(|name| std::env::var(name).ok());
            variable
                .map(Text::from)
                .or_else(|| parameter.ini.iter().find_map(|entry| ini(&entry.section, &entry.key)))
        };
        let parameters = self.declaration().parameters.iter();
        parameters.filter_map(|(name, parameter)| Some((name.as_str(), setting(parameter)?))).collect()
    }
}
