use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_playbook::Context;
use drover_plugin::{Delimiters, Newline, Project, RenderOptions};
use drover_template::{FileOptions, Scope};
use drover_value::{Fault, Map, Result, Value};

use super::Services;

/// The project as a lookup or a module's controller half sees it from one task.
pub(crate) struct TaskProject {
    services: Arc<Services>,
    context: Arc<Context>,
    scope: Scope,
}

impl TaskProject {
    pub fn new(services: &Arc<Services>, context: &Arc<Context>, scope: &Scope) -> Self {
        Self { services: services.clone(), context: context.clone(), scope: scope.clone() }
    }

    fn template_variables(&self, path: &Path) -> Map {
        let shown = path.display().to_string();
        let mut variables = Map::new()
            .with("template_host", rustix::system::uname().nodename().to_string_lossy().as_ref())
            .with("template_path", shown.as_str())
            .with("template_fullpath", shown);
        if self.scope.variables().get("ansible_managed").is_none() {
            let setting = self.services.settings.ansible_managed.clone();
            let managed =
                setting.map_or("Ansible managed".into(), |text| self.scope.resolve_leniently(&text.into()));
            variables.insert("ansible_managed", managed);
        }
        variables
    }
}

impl Project for TaskProject {
    fn variable(&self, name: &str) -> Option<Value> {
        self.scope.variable(name)
    }

    fn variable_names(&self) -> Vec<String> {
        self.scope.variables().names().iter().map(ToString::to_string).collect()
    }

    fn base_directory(&self) -> PathBuf {
        self.context.base.to_path_buf()
    }

    fn task_action(&self) -> Option<String> {
        self.context.action.as_ref().map(ToString::to_string)
    }

    fn find_file(&self, folder: &str, name: &Path) -> Result<PathBuf, Vec<PathBuf>> {
        self.context.find_file(folder, name)
    }

    fn read_file(&self, path: &Path) -> Result<Vec<u8>> {
        self.services.loader.read_bytes(path)
    }

    fn render_file(&self, path: &Path, options: RenderOptions) -> Result<Value, Fault> {
        let file = self.services.loader.read_source(path, &self.context.author())?;
        let folders = self.context.search_path().into_iter().chain(path.parent().map(Path::to_owned));
        let search: Vec<_> = folders.flat_map(|folder| [folder.join("templates"), folder]).collect();
        let mut variables = self.template_variables(path);
        variables.update(&options.variables);
        let pair = |delimiters: Option<Delimiters>| delimiters.map(|Delimiters { start, end }| (start, end));
        let options = FileOptions {
            variables,
            trim_blocks: options.trim_blocks,
            lstrip_blocks: options.lstrip_blocks,
            newline: match options.newline {
                Newline::Lf => "\n",
                Newline::Cr => "\r",
                Newline::CrLf => "\r\n",
            },
            block: pair(options.block),
            variable: pair(options.variable),
            comment: pair(options.comment),
        };
        self.scope.render_file(&file, &search, &options)
    }

    fn match_hosts(&self, pattern: &str) -> Result<Vec<Arc<str>>> {
        let hosts = self.services.store.inventory().select(pattern, &self.services.events.warner())?;
        Ok(hosts.iter().map(|host| host.name.clone()).collect())
    }
}
