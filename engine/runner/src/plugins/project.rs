use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use drover_grants::{Intent, Reach, Rights, real_path};
use drover_playbook::Context;
use drover_plugin::{Delimiters, Newline, Permit, Project, RenderOptions};
use drover_settings::{Environment, Setting, Survey};
use drover_template::{FileOptions, Scope};
use drover_value::{Author, Diagnostic, Fault, Map, Result, Timestamp, Value};
use jiff::tz::TimeZone;

use super::templating::{Lender, TaskPlugins};
use super::{Occasion, Services};
use crate::convoy;

/// The project as a lookup or a module's controller half sees it from one task.
pub(crate) struct TaskProject {
    pub services: Arc<Services>,
    pub context: Arc<Context>,
    pub occasion: Occasion,
    /// With the rights of whoever wrote the call.
    pub scope: Scope,
    /// The plugin's permit, unless it is bundled.
    pub third_party: Option<Permit>,
    /// A module's rights on its target, which may be this machine.
    pub on_target: Option<Arc<Rights>>,
}

impl TaskProject {
    /// Whether the plugin had no say in what the file does. Other delimiters would make code of any text.
    fn is_the_projects_own(&self, path: &Path, options: &RenderOptions) -> bool {
        let RenderOptions { variables, block, variable, comment, .. } = options;
        let is_below = |folder: &PathBuf| {
            real_path(folder)
                .ok()
                .zip(real_path(path).ok())
                .is_some_and(|(folder, path)| path.starts_with(folder))
        };
        variables.is_empty()
            && [block, variable, comment].iter().all(|delimiters| delimiters.is_none())
            && self.context.search_path().iter().any(is_below)
            && !self.could_write_as_target(path)
    }

    fn could_write_as_target(&self, path: &Path) -> bool {
        let check = |rights| Reach::check_file(rights, &self.context.base, path, Intent::Change);
        self.on_target.clone().is_some_and(|rights| check(rights).is_ok())
    }

    /// A scope in which text of [`Author::Plugin`] has the plugin's rights.
    fn lending(&self, permit: &Permit, variables: &Map) -> Scope {
        let mut plugins = TaskPlugins::new(&self.services, &self.context, self.occasion.clone());
        plugins.lender = Some(Lender { permit: permit.clone(), variables: variables.clone() });
        Scope::new(self.scope.templar().clone(), self.scope.variables().clone(), Arc::new(plugins))
    }

    fn template_variables(&self, path: &Path) -> Map {
        let shown = path.display().to_string();
        let mut variables = Map::new()
            .with("template_host", rustix::system::uname().nodename().to_string_lossy().as_ref())
            .with("template_path", shown.as_str())
            .with("template_fullpath", shown)
            .with("template_run_date", local_time(SystemTime::now()));
        if let Ok(file) = path.metadata() {
            let owner =
                uzers::get_user_by_uid(file.uid()).map(|user| user.name().to_string_lossy().as_ref().into());
            variables.insert("template_uid", owner.unwrap_or(Value::from(file.uid())));
            variables.insert("template_mtime", file.modified().ok().map(local_time));
        }
        if self.scope.variables().get("ansible_managed").is_none() {
            let changed = path.metadata().and_then(|file| file.modified()).unwrap_or(SystemTime::UNIX_EPOCH);
            let fill = |layout| super::managed::fill(layout, &variables, changed, &self.scope);
            let managed =
                self.services.settings.ansible_managed.as_ref().map_or("Ansible managed".into(), fill);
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
        let found = self.context.find_file(folder, name).inspect_err(|_| drop(convoy::depend()))?;
        convoy::before_reading(&found, &self.context.search_path()).map(|()| found).map_err(|_| Vec::new())
    }

    fn decrypt(&self, path: &Path, contents: Vec<u8>, could_write: bool) -> Result<Vec<u8>> {
        let is_lent = self.third_party.is_some() && (could_write || self.could_write_as_target(path));
        self.services.loader.decrypt(
            path,
            contents,
            if is_lent { &Author::Plugin } else { self.scope.author() },
        )
    }

    fn render_file(
        &self,
        path: &Path,
        contents: Vec<u8>,
        options: RenderOptions,
        could_write: bool,
    ) -> Result<Value, Fault> {
        let lender =
            self.third_party.as_ref().filter(|_| could_write || !self.is_the_projects_own(path, &options));
        let author = if lender.is_some() { &Author::Plugin } else { self.scope.author() };
        let file = self.services.loader.source(path, contents, author)?;
        let folders = self.context.search_path().into_iter().chain(path.parent().map(Path::to_owned));
        let search: Vec<_> = folders.flat_map(|folder| [folder.join("templates"), folder]).collect();
        let mut variables = self.template_variables(path);
        variables.update(&options.variables);
        let scope = lender.map_or_else(|| self.scope.clone(), |permit| self.lending(permit, &variables));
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
        scope.render_file(&file, &search, &options)
    }

    fn match_hosts(&self, pattern: &str) -> Result<Vec<Arc<str>>> {
        // In Ansible a pattern that fails matches nothing here, whatever `host_pattern_mismatch` says.
        let selected = self.services.store.inventory().select(pattern, &self.services.events.warner());
        let hosts = selected.map_err(|cause| self.services.events.warn(cause)).unwrap_or_default();
        Ok(hosts.iter().map(|host| host.name.clone()).collect())
    }

    fn setting(&self, name: &str) -> Result<Option<Value>> {
        let survey = Survey::take(&Environment::of_process()?, &[], &self.services.events.warner())?;
        let is_meant = |setting: &Setting| setting.title == name || setting.names.contains(&name);
        let Some(setting) = survey.settings.into_iter().find(is_meant) else { return Ok(None) };
        let value = setting
            .value
            .ok_or_else(|| Diagnostic::new(format!("'{name}' isn't set, and has no default in drover.")))?;
        Ok(Some(
            Map::new().with("value", value).with("origin", setting.origin.unwrap_or("default".into())).into(),
        ))
    }
}

fn local_time(time: SystemTime) -> Value {
    let time = TimeZone::system().to_datetime(time.try_into().unwrap_or_default());
    let format = if time.subsec_nanosecond() < 1000 { "%FT%T" } else { "%FT%T%.6f" };
    Value::Timestamp(Timestamp(time.strftime(format).to_string().into()))
}
