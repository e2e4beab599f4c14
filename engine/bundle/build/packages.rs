//! Writes the library's table of packages, with the names that each provides.

use std::collections::HashMap;
use std::path::Path;

use drover_plugin::{Kind, Manifest};

use crate::precompiled::Code;
use crate::{Result, digest, save};

#[derive(Default)]
pub struct Table {
    rows: String,
    /// The package that provides each kind, collection and name.
    providers: HashMap<(Kind, String, String), String>,
}

impl Table {
    pub fn add(&mut self, name: &str, component: &[u8], code: Option<Code>) -> Result<()> {
        let file = format!("{name}.wasm");
        let manifest = Manifest::from_component(component, Path::new(&file))?;
        self.claim_names(name, &manifest)?;
        save(&file, component)?;
        let mut precompiled = "None".to_owned();
        if let Some((key, gzip)) = code {
            save(&format!("{name}.gz"), &gzip)?;
            precompiled =
                format!("Some(Precompiled {{ key: {key:?}, gzip: include_bytes!(\"{name}.gz\") }})");
        }
        let plugins = manifest
            .plugins
            .iter()
            .map(|plugin| format!("(Kind::{:?}, &{:?}), ", plugin.kind, plugin.names().collect::<Vec<_>>()));
        self.rows += &format!(
            "Embedded {{ name: {name:?}, bytes: include_bytes!({file:?}), digest: {:?}, \
             collection: {:?}, plugins: &[{}], precompiled: {precompiled} }},\n",
            digest(component),
            manifest.collection,
            plugins.collect::<String>(),
        );
        Ok(())
    }

    fn claim_names(&mut self, package: &str, manifest: &Manifest) -> Result<()> {
        let collection = manifest.collection.as_deref().unwrap_or("ansible.builtin");
        for plugin in &manifest.plugins {
            for name in plugin.names() {
                let key = (plugin.kind, collection.into(), name.into());
                if let Some(other) = self.providers.insert(key, package.into()) {
                    return Err(
                        format!("{other} and {package} both provide the {} '{name}'", plugin.kind).into()
                    );
                }
            }
        }
        Ok(())
    }

    pub fn source(&self) -> String {
        format!("&[\n{}]\n", self.rows)
    }
}
