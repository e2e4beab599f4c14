use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use drover_grants::Rights;
use drover_playbook::Context;
use drover_plugin::{Attachment, Attempt, Binding, Kind, Modes, Package, Place, Platform, Plugin, Target};
use drover_template::Scope;
use drover_transport::{Background, Endpoint, FileRequest, ModuleRequest, Route, TransportError};
use drover_value::{Author, Diagnostic, Map, Result, Value};
use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio::time::Instant;

use super::{Occasion, TaskProject};
use crate::{Run, convoy};

const FACTS: &str = "ansible.builtin.setup";

/// A task's way to its target. Its calls block the pool thread that they are made on.
#[derive(Clone)]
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
    /// Whether the task has no use for the target once this module has ended.
    pub is_last: bool,
    /// The task's `timeout`, and when it is up.
    pub limit: Option<(Duration, Instant)>,
    /// Kept here too, since a controller half may swallow the error.
    pub interruption: Arc<Mutex<Option<Interruption>>>,
    /// None for a module that has no use for them.
    pub surroundings: Option<Surroundings>,
}

#[derive(Clone)]
pub(crate) struct Surroundings {
    pub context: Arc<Context>,
    pub scope: Scope,
    /// Those of the controller half that is running, if one is.
    pub rights: Option<Arc<Rights>>,
}

impl Surroundings {
    pub fn variable(&self, name: &str) -> Result<Option<Value>> {
        match self.scope.variable(name) {
            Some(Value::Fault(fault)) => Err(fault.cause.clone()),
            found => Ok(found),
        }
    }
}

pub(crate) enum Interruption {
    Unreachable(Diagnostic),
    TimedOut(Duration),
}

impl TaskTarget {
    /// Runs the module's controller half. One that another has called gets no more than its caller.
    pub fn control(&self, binding: Binding) -> Result<Map> {
        let (services, plugin) = (&self.run.services, &self.plugin);
        let Surroundings { context, scope, rights: callers } =
            self.surroundings.clone().expect("it has a controller half");
        let own = services.policy.rights(plugin, Place::Controller, &context.author, &binding)?;
        let rights = Arc::new(callers.iter().fold(own, |own, callers| own.within(callers)));
        let permit = services.permit(plugin, Place::Controller, rights.clone(), &self.occasion)?;
        let is_third_party =
            !plugin.package.bundled || self.occasion.callers.iter().any(|caller| !caller.package.bundled);
        let project = TaskProject {
            services: services.clone(),
            context: context.clone(),
            occasion: self.occasion.clone(),
            scope: scope.clone(),
            third_party: is_third_party.then(|| permit.clone()),
            on_target: binding.is_local.then(|| self.rights.clone()),
        };
        let target = Self {
            surroundings: Some(Surroundings { context, scope, rights: Some(rights) }),
            ..self.clone()
        };
        services.sandbox.control(
            plugin,
            binding.checked,
            self.modes,
            Arc::new(project),
            Arc::new(target),
            permit,
        )
    }

    /// The same way to the target, for a module that this one calls.
    fn lend(&self, plugin: &Plugin, rights: Arc<Rights>) -> Self {
        let mut lent = Self { plugin: plugin.clone(), rights, ..self.clone() };
        lent.occasion.callers.extend((!self.is_own(plugin)).then(|| self.plugin.clone()));
        // What a controller half asks of `setup` is preparation, and no job.
        lent.background.take_if(|_| *plugin.full_name() == *FACTS && !self.is_own(plugin));
        lent
    }

    fn is_own(&self, plugin: &Plugin) -> bool {
        Arc::ptr_eq(&plugin.package, &self.plugin.package) && plugin.name() == self.plugin.name()
    }

    /// Runs the module's target half with arguments that are already checked.
    pub fn run_checked(&self, arguments: Map, attachments: Vec<Attachment>) -> Result<Map> {
        self.wait(self.exchange(arguments, attachments))
    }

    async fn exchange(&self, arguments: Map, attachments: Vec<Attachment>) -> Result<Map, TransportError> {
        let plugin = &self.plugin;
        if self.modes.check && !plugin.declaration().check_mode {
            return Ok(skipped_in_check_mode(plugin));
        }
        match &plugin.package.script {
            Some(script) => self.run_script(script, arguments).await,
            None => {
                self.send(
                    ModuleRequest { attachments, ..self.request(&plugin.package, arguments) },
                    self.is_last,
                )
                .await
            }
        }
    }

    pub(super) fn request(&self, code: &Arc<Package>, arguments: Map) -> ModuleRequest {
        let (sandbox, code, rights) = (self.run.services.sandbox.clone(), code.clone(), self.rights.clone());
        ModuleRequest {
            compile: Box::new(move |platform| sandbox.artifact(&code, &rights, platform)),
            sources: None,
            rights: self.rights.clone(),
            name: self.plugin.name().to_owned(),
            arguments,
            path_parameters: self.plugin.path_parameters(),
            modes: self.modes,
            environment: self.environment.clone(),
            directory: self.directory.clone(),
            attachments: Vec::new(),
            background: self.background.clone(),
        }
    }

    pub(super) async fn send(&self, request: ModuleRequest, is_last: bool) -> Result<Map, TransportError> {
        let permit =
            self.run.services.permit(&self.plugin, Place::Target, self.rights.clone(), &self.occasion)?;
        convoy::send(&self.run.connections, &self.route, request, is_last, &*permit.log).await
    }

    /// Finds a module for a controller half, and checks its arguments. The inner error is its result.
    fn prepare(&self, name: &str, given: Map) -> Result<Result<(Self, Binding), Map>> {
        let (services, catalog) = (&self.run.services, &self.run.services.catalog);
        let sibling = self.plugin.package.collection().map(|collection| format!("{collection}.{name}"));
        let plugin =
            sibling.as_deref().into_iter().chain([name]).find_map(|name| catalog.find_for_action(name));
        let plugin = plugin.ok_or_else(|| catalog.unknown(Kind::Module, name))?;
        let checked = match services.check_arguments(&plugin, &given) {
            Ok(checked) => checked,
            Err(cause) => return Ok(Err(Map::new().with("failed", true).with("msg", cause.message))),
        };
        let search_path =
            self.surroundings.as_ref().map(|around| around.context.search_path()).unwrap_or_default();
        let binding =
            Binding { given, checked, search_path, check_mode: self.modes.check, is_local: self.is_local() };
        // The task's own target half has the task's rights. Any other is bound by those as well as its own.
        let rights = match self.is_own(&plugin) {
            true => self.rights.clone(),
            // Any ceilings are among the task's rights already.
            false => Arc::new(
                services
                    .policy
                    .rights(&plugin, Place::Target, &Author::Operator, &binding)?
                    .within(&self.rights),
            ),
        };
        Ok(Ok((self.lend(&plugin, rights), binding)))
    }

    fn require_target_half(&self) -> Result<()> {
        match self.plugin.declaration().has_target_half() {
            true => Ok(()),
            false => Err(Diagnostic::new(format!(
                "the module '{}' has no half that runs on a target",
                self.plugin.name()
            ))),
        }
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
        Self { is_last: false, ..self.clone() }.finish_with(name, arguments, attachments)
    }

    fn finish_with(&self, name: &str, arguments: Map, attachments: Vec<Attachment>) -> Result<Map> {
        let (lent, binding) = match self.prepare(name, arguments)? {
            Ok(prepared) => prepared,
            Err(refusal) => return Ok(refusal),
        };
        let (declared, is_stranger) =
            (lent.plugin.declaration(), !Arc::ptr_eq(&lent.plugin.package, &self.plugin.package));
        if declared.has_controller_half() && is_stranger && attachments.is_empty() {
            return if self.modes.check && !declared.check_mode {
                Ok(skipped_in_check_mode(&lent.plugin))
            } else {
                convoy::wait_for_turn().and_then(|()| lent.control(binding))
            };
        }
        lent.require_target_half().and_then(|()| lent.run_checked(binding.checked, attachments))
    }

    fn try_module(&self, name: &str, arguments: Map, patience: Duration) -> Result<Attempt> {
        let (lent, binding) = match self.prepare(name, arguments)? {
            Ok((lent, binding)) => (Self { background: None, is_last: false, ..lent }, binding),
            Err(refusal) => return Ok(Attempt::Ran(refusal)),
        };
        lent.require_target_half()?;
        // Neither of these is a sign of a silent host.
        convoy::wait_for_turn()?;
        self.run.services.sandbox.artifact(&lent.plugin.package, &lent.rights, &Platform::own())?;
        self.wait(async {
            match tokio::time::timeout(patience, lent.exchange(binding.checked, Vec::new())).await {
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
        convoy::wait_for_turn()?;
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
        if convoy::wait_for_turn().is_ok() {
            Handle::current().block_on(self.run.connections.reset(&self.route.endpoint));
        }
    }
}
