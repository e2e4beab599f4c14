//! The filters, tests and lookups that templates call.

use std::sync::Arc;

use drover_playbook::Context;
use drover_plugin::{Instances, Kind, Plugin};
use drover_template::{Callable, Plugins, Scope};
use drover_value::{Fault, Map, Value};

use super::{Services, TaskProject};

/// Lives as long as one task on one host.
pub(super) struct TaskPlugins {
    services: Arc<Services>,
    context: Arc<Context>,
    instances: Instances,
}

impl TaskPlugins {
    pub fn new(services: &Arc<Services>, context: &Arc<Context>) -> Self {
        Self { services: services.clone(), context: context.clone(), instances: Instances::default() }
    }
}

impl Plugins for TaskPlugins {
    fn has(&self, callable: Callable, name: &str) -> bool {
        self.services.catalog.find(kind(callable), name).is_some()
    }

    fn call(
        &self,
        callable: Callable,
        name: &str,
        arguments: Vec<Value>,
        keywords: Map,
    ) -> Result<Value, Fault> {
        let plugin = self.services.find(kind(callable), name)?;
        check_defined(&plugin, &arguments, &keywords)?;
        self.services.sandbox.filter(&plugin, arguments, keywords, &self.instances, self.services.clone())
    }

    fn lookup(
        &self,
        name: &str,
        terms: Vec<Value>,
        options: Map,
        scope: &Scope,
    ) -> Result<Vec<Value>, Fault> {
        let plugin = self.services.find(Kind::Lookup, name)?;
        check_defined(&plugin, &terms, &options)?;
        let options = self.services.options(&plugin, &options)?;
        let project = Arc::new(TaskProject::new(&self.services, &self.context, scope));
        self.services.sandbox.lookup(&plugin, terms, options, project, self.services.clone())
    }

    fn has_lookup(&self, name: &str) -> bool {
        self.services.catalog.find(Kind::Lookup, name).is_some()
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
    for argument in arguments.iter().chain(keywords.values()) {
        if let Value::Fault(fault) = argument
            && !(fault.is_undefined() && plugin.declaration().accepts_undefined)
        {
            return Err(Fault::clone(fault));
        }
    }
    Ok(())
}
