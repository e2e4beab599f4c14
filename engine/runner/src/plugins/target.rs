use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use drover_grants::Rights;
use drover_plugin::{Attachment, Attempt, Binding, Kind, Modes, Place, Plugin, Target};
use drover_transport::{Background, Endpoint, FileRequest, ModuleRequest, Route, TransportError};
use drover_value::{Author, Diagnostic, Map, Result};
use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio::time::Instant;

use super::Occasion;
use crate::Run;

const FACTS: &str = "ansible.builtin.setup";

/// A task's way to its target. Its calls block the pool thread that they are made on.
pub(crate) struct TaskTarget {
    pub run: Arc<Run>,
    /// The task's module. A name in its own package means that one, whatever hides it elsewhere.
    pub plugin: Plugin,
    /// That module's, on the target.
    pub rights: Arc<Rights>,
    pub occasion: Occasion,
    pub route: Route,
    pub modes: Modes,
    pub environment: Vec<(String, String)>,
    pub directory: Option<PathBuf>,
    pub background: Option<Background>,
    /// The task's `timeout`, and when it is up.
    pub limit: Option<(Duration, Instant)>,
    /// Kept here too, since a controller half may swallow the error.
    pub interruption: Mutex<Option<Interruption>>,
}

pub(crate) enum Interruption {
    Unreachable(Diagnostic),
    TimedOut(Duration),
}

impl TaskTarget {
    /// Runs a module's target half with arguments that are already checked.
    pub fn run_checked(
        &self,
        plugin: &Plugin,
        rights: Arc<Rights>,
        arguments: Map,
        attachments: Vec<Attachment>,
    ) -> Result<Map> {
        // What a controller half asks of `setup` is preparation, and no job.
        let is_question = *plugin.full_name() == *FACTS && *self.plugin.full_name() != *FACTS;
        let background = self.background.clone().filter(|_| !is_question);
        self.wait(self.exchange(plugin, rights, arguments, attachments, background))
    }

    async fn exchange(
        &self,
        plugin: &Plugin,
        rights: Arc<Rights>,
        arguments: Map,
        attachments: Vec<Attachment>,
        background: Option<Background>,
    ) -> Result<Map, TransportError> {
        if self.modes.check && !plugin.declaration().check_mode {
            return Ok(skipped_in_check_mode(plugin));
        }
        let services = &self.run.services;
        let permit = services.permit(plugin, Place::Target, rights, &self.occasion)?;
        let request = ModuleRequest {
            artifact: services.sandbox.artifact(&plugin.package, &permit.rights)?,
            rights: permit.rights,
            name: plugin.name().to_owned(),
            arguments,
            path_parameters: plugin.path_parameters(),
            modes: self.modes,
            environment: self.environment.clone(),
            directory: self.directory.clone(),
            attachments,
            background,
        };
        self.run.connections.run_module(&self.route, request, &*permit.log).await
    }

    /// Finds a module for a controller half, and checks its arguments. The inner error is its result.
    fn prepare(&self, name: &str, arguments: Map) -> Result<Result<(Plugin, Arc<Rights>, Map), Map>> {
        let services = &self.run.services;
        let sibling = self.plugin.package.collection().map(|collection| format!("{collection}.{name}"));
        let plugin = match sibling.and_then(|sibling| services.catalog.find(Kind::Module, &sibling)) {
            Some(plugin) => plugin,
            None => services.find(Kind::Module, name)?,
        };
        if !plugin.declaration().has_target_half() {
            return Err(Diagnostic::new(format!("the module '{name}' has no half that runs on a target")));
        }
        Ok(match services.check_arguments(&plugin, &arguments) {
            Ok(checked) => {
                Ok((plugin.clone(), self.rights_of(&plugin, arguments, checked.clone())?, checked))
            }
            Err(cause) => Err(Map::new().with("failed", true).with("msg", cause.message)),
        })
    }

    /// The task's own target half has the task's rights. Any other is bound by those as well as its own.
    fn rights_of(&self, plugin: &Plugin, given: Map, checked: Map) -> Result<Arc<Rights>> {
        if Arc::ptr_eq(&plugin.package, &self.plugin.package) && plugin.name() == self.plugin.name() {
            return Ok(self.rights.clone());
        }
        let (check_mode, is_local) = (self.modes.check, self.is_local());
        let binding = Binding { given, checked, search_path: Vec::new(), check_mode, is_local };
        // Any ceilings are among the task's rights already.
        let own = self.run.services.policy.rights(plugin, Place::Target, &Author::Operator, &binding)?;
        Ok(Arc::new(own.within(&self.rights)))
    }

    fn wait<T>(&self, exchange: impl Future<Output = Result<T, TransportError>>) -> Result<T> {
        let outcome = Handle::current().block_on(async {
            match self.limit {
                Some((period, deadline)) => {
                    tokio::time::timeout_at(deadline, exchange).await.map_err(|_| period)
                }
                None => Ok(exchange.await),
            }
        });
        let (interruption, cause) = match outcome {
            Ok(Ok(answer)) => return Ok(answer),
            Ok(Err(TransportError::Failed(cause))) => return Err(cause),
            Ok(Err(TransportError::Unreachable(cause))) => (Interruption::Unreachable(cause.clone()), cause),
            Err(period) => (Interruption::TimedOut(period), Diagnostic::new("the task timed out")),
        };
        *self.interruption.lock() = Some(interruption);
        Err(cause)
    }
}

fn skipped_in_check_mode(plugin: &Plugin) -> Map {
    let message = format!("remote module ({}) does not support check mode", plugin.name());
    Map::new().with("skipped", true).with("msg", message)
}

impl Target for TaskTarget {
    fn run_module(&self, name: &str, arguments: Map, attachments: Vec<Attachment>) -> Result<Map> {
        match self.prepare(name, arguments)? {
            Ok((plugin, rights, checked)) => self.run_checked(&plugin, rights, checked, attachments),
            Err(refusal) => Ok(refusal),
        }
    }

    fn try_module(&self, name: &str, arguments: Map, patience: Duration) -> Result<Attempt> {
        let (plugin, rights, checked) = match self.prepare(name, arguments)? {
            Ok(prepared) => prepared,
            Err(refusal) => return Ok(Attempt::Ran(refusal)),
        };
        // Compiling is no sign of a silent host.
        self.run.services.sandbox.artifact(&plugin.package, &rights)?;
        self.wait(async {
            match tokio::time::timeout(patience, self.exchange(&plugin, rights, checked, Vec::new(), None))
                .await
            {
                Ok(Err(TransportError::Unreachable(cause))) => Ok(Attempt::Unreachable(cause.message)),
                Ok(outcome) => outcome.map(Attempt::Ran),
                Err(_) => Ok(Attempt::Unreachable("it did not answer in time".into())),
            }
        })
    }

    fn is_local(&self) -> bool {
        self.route.endpoint == Endpoint::Local
    }

    fn receive(&self, source: &Path, destination: &Path) -> Result<()> {
        let permit =
            self.run.services.permit(&self.plugin, Place::Target, self.rights.clone(), &self.occasion)?;
        let request = FileRequest {
            source,
            destination,
            directory: self.directory.as_deref(),
            environment: &self.environment,
            rights: &self.rights,
        };
        let received = self.wait(self.run.connections.receive(&self.route, request, &*permit.log));
        received.map_err(|cause| if cause.is_denial() { cause.during("on the target") } else { cause })
    }

    fn reconnect(&self) {
        Handle::current().block_on(self.run.connections.reset(&self.route.endpoint));
    }
}
