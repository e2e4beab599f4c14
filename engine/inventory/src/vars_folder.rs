use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_document::{Loader, VariableFolder};
use drover_value::{Author, Map, Result};
use parking_lot::RwLock;

/// The `group_vars` and `host_vars` of one folder. Each is listed at once, and a file is read when
/// its group or host is first asked for. Each file is a layer.
pub struct VarsFolder {
    loader: Arc<Loader>,
    groups: Subfolder,
    hosts: Subfolder,
}

impl VarsFolder {
    pub fn new(folder: &Path, loader: Arc<Loader>) -> Result<Self> {
        let groups = Subfolder::list(folder.join("group_vars"))?;
        Ok(Self { loader, groups, hosts: Subfolder::list(folder.join("host_vars"))? })
    }

    pub fn group(&self, name: &str) -> Result<Vec<Map>> {
        self.groups.variables(name, &self.loader)
    }

    pub fn host(&self, name: &str) -> Result<Vec<Map>> {
        self.hosts.variables(name, &self.loader)
    }
}

struct Subfolder {
    files: VariableFolder,
    loaded: RwLock<HashMap<String, Vec<Map>>>,
}

impl Subfolder {
    fn list(path: PathBuf) -> Result<Self> {
        Ok(Self { files: VariableFolder::list(path)?, loaded: RwLock::default() })
    }

    fn variables(&self, name: &str, loader: &Loader) -> Result<Vec<Map>> {
        if let Some(variables) = self.loaded.read().get(name) {
            return Ok(variables.clone());
        }
        let load = |file: &PathBuf| loader.load_variables(file, &Author::Operator);
        let variables = self.files.find(name)?.iter().map(load).collect::<Result<Vec<_>>>()?;
        if !variables.is_empty() {
            self.loaded.write().insert(name.to_owned(), variables.clone());
        }
        Ok(variables)
    }
}
