//! The filters, tests and lookups that templates call, and whose rights they are called with.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use drover_grants::{Act, Capability, Intent, Reach, Rights};
use drover_playbook::Context;
use drover_plugin::{Binding, Instances, Kind, Permit, Place, Plugin};
use drover_template::{Callable, Manner, Plugins, Scope};
use drover_value::{Author, Diagnostic, Fault, Map, Origin, Result, Value};
use parking_lot::{Mutex, RwLock};

use super::{Occasion, Services, TaskProject};
use crate::convoy;
use crate::secrets::{MASK, Secrets};

/// Filters are called too often to have their rights worked out each time.
pub(crate) type FilterRights = RwLock<HashMap<(Kind, Arc<str>), Arc<Rights>>>;

/// Lives as long as one task on one host.
pub(super) struct TaskPlugins {
    services: Arc<Services>,
    context: Arc<Context>,
    occasion: Occasion,
    instances: Instances,
    /// Those that it has used, since `map` calls one for each item.
    used: Mutex<Vec<Arc<Used>>>,
    /// The plugin that [`Author::Plugin`] means.
    pub lender: Option<Lender>,
}

struct Used {
    kind: Kind,
    name: Box<str>,
    plugin: Plugin,
    /// Whether its result may depend on more than its arguments.
    has_senses: bool,
    permits: Mutex<Vec<(Author, Permit)>>,
}

pub(super) struct Lender {
    pub permit: Permit,
    /// What it laid over the task's variables.
    pub variables: Map,
}

impl TaskPlugins {
    pub fn new(services: &Arc<Services>, context: &Arc<Context>, occasion: Occasion) -> Self {
        let (instances, used, lender) = Default::default();
        Self { services: services.clone(), context: context.clone(), occasion, instances, used, lender }
    }

    fn lender(&self) -> Result<&Lender> {
        self.lender
            .as_ref()
            .ok_or_else(|| Diagnostic::denied("a plugin's text is not evaluated after its call"))
    }

    /// With them, one could blank the audit log or check guesses at a password.
    fn secrets(&self, author: &Author) -> Result<&Secrets> {
        self.services.policy.ceilings.reserve(author, "register or mask secrets")?;
        Ok(&self.services.events.secrets)
    }

    fn binding(&self, given: Map) -> Binding {
        Binding { given, search_path: self.context.search_path(), ..Binding::default() }
    }

    fn rights(&self, plugin: &Plugin, author: &Author, binding: &Binding) -> Result<Rights> {
        let rights = self.services.policy.rights(plugin, Place::Controller, author, binding)?;
        Ok(if *author == Author::Plugin { rights.within(&self.lender()?.permit.rights) } else { rights })
    }

    fn used(&self, callable: Callable, name: &str) -> Result<Option<Arc<Used>>> {
        let kind = kind(callable);
        if let Some(known) = self.used.lock().iter().find(|known| known.kind == kind && *known.name == *name)
        {
            return Ok(Some(known.clone()));
        }
        let Some(plugin) = self.services.catalog.resolve(kind, name)? else { return Ok(None) };
        let has_senses = !plugin.package.bundled || plugin.declaration().requests.entries().next().is_some();
        let used = Arc::new(Used { kind, name: name.into(), plugin, has_senses, permits: Mutex::default() });
        Ok(Some(self.used.lock().push_mut(used).clone()))
    }

    fn filter_permit(&self, used: &Used, author: &Author) -> Result<Permit> {
        // Each new permit checks that the audit log can still be written.
        let known =
            used.permits.lock().iter().find(|(own, _)| own == author).map(|(_, permit)| permit.clone());
        if let Some(permit) = known.filter(|_| self.services.audit.is_none()) {
            return Ok(permit);
        }
        let permit = self.services.permit(
            &used.plugin,
            Place::Controller,
            self.filter_rights(&used.plugin, author)?,
            &self.occasion,
        )?;
        let mut permits = used.permits.lock();
        permits.retain(|(own, _)| own != author);
        Ok(permits.push_mut((author.clone(), permit)).1.clone())
    }

    fn filter_rights(&self, plugin: &Plugin, author: &Author) -> Result<Arc<Rights>> {
        let work_out = || self.rights(plugin, author, &self.binding(Map::new())).map(Arc::new);
        if !plugin.package.bundled || *author != Author::Operator {
            return work_out();
        }
        let (known, key) = (&self.services.filter_rights, (plugin.kind, plugin.full_name()));
        let found = known.read().get(&key).cloned();
        found.map_or_else(|| work_out().inspect(|rights| drop(known.write().insert(key, rights.clone()))), Ok)
    }
}

impl Plugins for TaskPlugins {
    fn has(&self, callable: Callable, name: &str) -> bool {
        self.used(callable, name)
            .map_err(|cause| self.services.events.warn(cause))
            .is_ok_and(|used| used.is_some())
    }

    fn replaces(&self, callable: Callable, name: &str) -> bool {
        self.services.catalog.has_own(kind(callable), name)
    }

    fn manner(&self, callable: Callable, name: &str) -> Manner {
        self.used(callable, name).ok().flatten().map_or_else(Manner::default, |used| {
            let declared = used.plugin.declaration();
            Manner { sees_provenance: declared.sees_provenance, gives: declared.gives }
        })
    }

    fn call(
        &self,
        callable: Callable,
        name: &str,
        arguments: Vec<Value>,
        keywords: Map,
        author: &Author,
    ) -> Result<Value, Fault> {
        let used =
            self.used(callable, name)?.ok_or_else(|| self.services.catalog.unknown(kind(callable), name))?;
        let (plugin, declared) = (&used.plugin, used.plugin.declaration());
        // It may have a use for a vault that could not be opened.
        check_defined(plugin, &arguments[declared.sees_provenance.into()..], &keywords)?;
        if used.has_senses {
            convoy::depend()?;
        }
        let permit = self.filter_permit(&used, author)?;
        let (events, masks) = (&self.services.events, !permit.rights.is_wary());
        for (keyword, position) in declared.secret_arguments.iter().filter(|_| masks) {
            arguments.get(*position).or(keywords.get(keyword)).inspect(|secret| events.hide(secret));
        }
        let result = self
            .services
            .sandbox
            .filter(plugin, arguments, keywords, &self.instances, permit)
            .map_err(|fault| blamed(plugin, fault))?;
        if masks && declared.secret_results {
            events.hide(&result);
        }
        Ok(result)
    }

    fn lookup(
        &self,
        name: &str,
        terms: Vec<Value>,
        options: Map,
        scope: &Scope,
    ) -> Result<Vec<Value>, Fault> {
        let (services, plugin) = (&self.services, self.services.find(Kind::Lookup, name)?);
        check_defined(&plugin, &terms, &options)?;
        let acts = |capability| !plugin.declaration().requests.main.get(capability).is_empty();
        if services.survey.is_some()
            && [Capability::Exec, Capability::Net, Capability::Write].into_iter().any(acts)
        {
            return Err(Diagnostic::withheld(format!(
                "{plugin} is not called by a command that runs nothing"
            ))
            .into());
        }
        convoy::depend()?;
        let rights = |binding: &Binding| self.rights(&plugin, scope.author(), binding);
        let (options, permit) =
            services.with_options(&plugin, self.binding(options), &self.occasion, &rights)?;
        let project = TaskProject {
            services: services.clone(),
            context: self.context.clone(),
            occasion: self.occasion.clone(),
            scope: scope.clone(),
            third_party: (!plugin.package.bundled).then(|| permit.clone()),
            on_target: None,
        };
        // With masks of its choosing, a plugin that isn't trusted could blank the audit log.
        let masks = plugin.declaration().secret_results && !permit.rights.is_wary();
        let results = services
            .sandbox
            .lookup(&plugin, terms, options, Arc::new(project), permit)
            .map_err(|fault| blamed(&plugin, fault))?;
        results.iter().filter(|_| masks).for_each(|result| services.events.hide(result));
        Ok(results)
    }

    fn has_lookup(&self, name: &str) -> bool {
        self.services.catalog.find(Kind::Lookup, name).is_some()
    }

    fn excuse(&self, cause: Diagnostic) {
        self.services.warn(&self.occasion, cause);
    }

    fn reads_clock(&self) {
        convoy::depend().ok();
    }

    fn hide(&self, secret: &str, author: &Author) -> Result<()> {
        self.secrets(author).map(|secrets| secrets.add(&secret.into()))
    }

    fn mask(&self, text: &str, placeholder: Option<&str>, author: &Author) -> Result<String> {
        Ok(self.secrets(author)?.replace(text, placeholder.unwrap_or(MASK)))
    }

    fn is_bounded(&self, author: &Author) -> bool {
        *author == Author::Plugin || self.services.policy.ceilings.bound(author)
    }

    fn check_variable(&self, name: &str, author: &Author) -> Result<()> {
        if *author != Author::Plugin {
            return self.services.policy.ceilings.check_reading(author, name);
        }
        let Lender { permit, variables } = self.lender()?;
        if variables.contains(name) {
            return Ok(());
        }
        permit.check(Capability::Vars, name)?;
        self.services.policy.ceilings.check_reading(&self.context.author, name)
    }

    fn read_template(&self, path: &Path, author: &Author) -> Result<Origin> {
        if *author == Author::Plugin {
            let permit = &self.lender()?.permit;
            let verdict = Reach::check_file(permit.rights.clone(), &self.context.base, path, Intent::Read);
            permit.log.record(&Act::new(Capability::Read, &path.to_string_lossy(), verdict.is_ok()));
            verdict?;
        }
        convoy::before_reading(path, &[])?;
        self.services.loader.read_source(path, author)
    }
}

fn kind(callable: Callable) -> Kind {
    match callable {
        Callable::Filter => Kind::Filter,
        Callable::Test => Kind::Test,
    }
}

/// An argument that could not be worked out is the call's result, unless the plugin asks to see it.
fn check_defined(plugin: &Plugin, arguments: &[Value], keywords: &Map) -> Result<(), Fault> {
    // A filter such as `ternary` may not need the argument that failed.
    let is_choosing = |fault: &Fault| plugin.kind == Kind::Filter && !fault.cause.is_denial();
    for argument in arguments.iter().chain(keywords.values()) {
        if let Value::Fault(fault) = argument
            && !(plugin.declaration().accepts_undefined && (fault.is_undefined() || is_choosing(fault)))
        {
            return Err(Fault::clone(fault));
        }
    }
    Ok(())
}

/// A fault that has a place was only passed on.
fn blamed(plugin: &Plugin, fault: Fault) -> Fault {
    if fault.is_undefined() || fault.cause.is_denial() || fault.cause.origin.is_some() {
        return fault;
    }
    fault.cause.during(format_args!("The {} plugin '{}' failed", plugin.kind, plugin.full_name())).into()
}
