//! `delegate_to`. It is resolved anew for each item.

use std::sync::Arc;

use drover_inventory::Host;
use drover_playbook::Keyword;
use drover_plugin::event::Delegate;
use drover_template::{Scope, Variables};
use drover_value::{Diagnostic, LazyMap, Map, Result, Value};
use drover_vars::View;

use super::Job;
use crate::connection::{Sources, address};

pub(crate) struct Delegation {
    pub shown: Delegate,
    /// The delegate's inventory name, which is its address unless a variable gives one.
    pub host: Arc<str>,
    /// Who learns the facts under `delegate_facts`.
    pub owner: Arc<str>,
    /// The delegate's variables, which say how to reach it.
    pub view: View,
}

impl Job<'_> {
    /// Finds the delegate, and lets the item's templates see its variables.
    pub(super) fn delegate(&self, view: &mut View) -> Result<Option<Delegation>> {
        let task = &self.assignment.task;
        let Some(stated) =
            task.keywords().stated(Keyword::DelegateTo).filter(|_| !task.action.is_inclusion())
        else {
            return Ok(None);
        };
        const OF_LAST_ITEM: [&str; 2] = ["ansible_delegated_vars", "ansible_host"];
        OF_LAST_ITEM.iter().for_each(|name| view.unset_local(name));
        let mut names =
            task.keywords().all(Keyword::DelegateTo).rev().map(|stated| stated.resolve(&view.scope()));
        let Some(name) = names.find(|name| !matches!(name, Ok(Value::Omit))).transpose()? else {
            return Ok(None);
        };
        if !name.is_truthy() {
            let cause = format!("Empty hostname produced from delegate_to: \"{}\"", stated.value);
            return Err(Diagnostic::new(cause)
                .at(&stated.origin)
                .hint("to delegate only sometimes, use 'omit'"));
        }
        let name: Arc<str> = name.to_string().into();
        let host = self.find_delegate(&name)?;
        let (delegate_view, address) = self.delegate_view(&host)?;
        let variables =
            Value::Lazy(Arc::new(DelegatedVars { delegate: delegate_view.clone(), reader: view.scope() }));
        view.set_local("ansible_delegated_vars", Map::new().with(name.clone(), variables));
        if view.defined("ansible_host").is_none() {
            view.set_local(
                "ansible_host",
                delegate_view.defined("ansible_host").cloned().unwrap_or(name.clone().into()),
            );
        }
        // As in Ansible, facts that are delegated to an alias of localhost don't reach localhost.
        let is_alias = self.engine().store().inventory().find(&name).is_some();
        let owner = if is_alias { name.clone() } else { host.name.clone() };
        let (keywords, scope) = (task.keywords(), &view.scope());
        let sources = Sources { run: self.engine(), name: &name, view: &delegate_view, keywords, scope };
        if self.ceilings().bound(&task.context.author) && (sources.is_local() || !self.is_listed(&host)) {
            let deed = "delegate to the controller, or to a host that the inventory doesn't list";
            self.ceilings().forbid(&task.context.author, deed).map_err(|cause| cause.at(&stated.origin))?;
        }
        let address = address.filter(|address| **address != *name && !sources.is_local()).map(Arc::from);
        Ok(Some(Delegation {
            shown: Delegate { name, address },
            host: host.name.clone(),
            owner,
            view: delegate_view,
        }))
    }

    fn is_listed(&self, host: &Host) -> bool {
        !matches!(&*host.name, "localhost" | "127.0.0.1" | "::1")
            && self.engine().store().inventory().find(&host.name).is_some()
    }

    /// For a result that has no delegate of its own, such as a loop's summary.
    pub(super) fn delegate_as_written(&self) -> Option<Delegate> {
        let name =
            self.assignment.task.keywords().raw(Keyword::DelegateTo).filter(|name| name.is_truthy())?;
        Some(Delegate { name: name.to_string().into(), address: None })
    }

    /// By name, then as an alias of localhost, then by address if the setting asks, or else made up.
    fn find_delegate(&self, name: &str) -> Result<Arc<Host>> {
        let inventory = self.engine().store().inventory();
        if let Some(host) = inventory.find(name) {
            return Ok(host);
        }
        if self.engine().settings().delegate_by_address {
            for host in inventory.hosts() {
                // A host whose address can't be worked out harms only who asks for it by name.
                if address(&self.assignment.view(host)?).is_ok_and(|address| address.as_deref() == Some(name))
                {
                    return Ok(host.clone());
                }
            }
        }
        Ok(Arc::new(Host::outside(name)))
    }

    /// Ansible gives a delegate's variables the original host's `inventory_hostname`, and playbooks
    /// may rely on it. Where that changes the address, it is more likely a trap.
    fn delegate_view(&self, host: &Arc<Host>) -> Result<(View, Option<String>)> {
        let mut view = self.assignment.view(host)?;
        let is_template =
            |name| view.defined(name).and_then(Value::as_text).is_some_and(|text| text.is_template());
        let own = (is_template("ansible_host") || is_template("ansible_ssh_host"))
            .then(|| address(&view).ok())
            .flatten();
        view.set_local("inventory_hostname", self.host.name.clone());
        let used = address(&view).ok().flatten();
        if own.is_some_and(|own| own != used) {
            let warning = format!(
                "The address of the delegate '{}' is built from the name of the host that delegates.",
                host.name
            );
            let hint = "in a delegate's variables, inventory_hostname is the original host's";
            self.engine().events().warn(Diagnostic::new(warning).at(&self.assignment.task.origin).hint(hint));
        }
        Ok((view, used))
    }
}

/// An entry of `ansible_delegated_vars`. Unlike in `hostvars`, the reader's context templates it.
struct DelegatedVars {
    delegate: View,
    reader: Scope,
}

impl LazyMap for DelegatedVars {
    fn type_name(&self) -> &'static str {
        "dict"
    }

    fn keys(&self) -> Vec<Value> {
        self.delegate.names().into_iter().filter(|name| &**name != "hostvars").map(Value::from).collect()
    }

    fn get(&self, key: &Value) -> Option<Value> {
        Some(self.reader.resolve_leniently(&self.delegate.get(key.as_str()?)?))
    }

    fn contains(&self, key: &Value) -> bool {
        key.as_str().is_some_and(|name| self.delegate.get(name).is_some())
    }
}
