//! What the task's variables say of how to reach its host.

use drover_sdk::{Context, Result, Value, error, project, vars};

const SSH_ARGUMENTS: &str = "-C -o ControlMaster=auto -o ControlPersist=60s";

pub struct Connection {
    pub host: String,
    pub delegate: Option<Delegate>,
}

pub struct Delegate {
    pub name: String,
    variables: Value,
}

impl Connection {
    pub fn of_task() -> Result<Self> {
        let host = vars::get("inventory_hostname").context("inventory_hostname is not set")?.into_text()?;
        let delegates = vars::get("ansible_delegated_vars").map(Value::into_map).transpose()?;
        let delegate = delegates.into_iter().flatten().next();
        let delegate = delegate.map(|(name, variables)| Delegate { name: name.to_string(), variables });
        Ok(Self { host, delegate })
    }

    /// A variable of the task's host, by its name without `ansible_`.
    pub fn own(&self, name: &str) -> Result<Option<String>> {
        first(&[name], vars::get)
    }

    /// The kind of connection to the task's host, without its collection.
    pub fn kind(&self) -> Result<String> {
        let kind = self.own("connection")?.unwrap_or_default();
        Ok(kind.rsplit('.').next().unwrap_or_default().to_owned())
    }

    pub fn address(&self) -> Result<String> {
        const NAMES: &[&str] = &["ssh_host", "host"];
        // In a delegated task, `ansible_host` is the delegate's if the host has none.
        let address =
            if self.delegate.is_some() { self.of_inventory(NAMES)? } else { first(NAMES, vars::get)? };
        plain("address", address.unwrap_or_else(|| self.host.clone()))
    }

    pub fn user(&self) -> Result<Option<String>> {
        self.of_host_or_delegate(&["ssh_user", "user"])?.map(|user| plain("user", user)).transpose()
    }

    pub fn port(&self) -> Result<Option<String>> {
        self.of_host_or_delegate(&["ssh_port", "port"])
    }

    pub fn password(&self) -> Result<Option<String>> {
        Ok(first(&["ssh_password", "ssh_pass", "password"], vars::get)?.filter(|text| !text.is_empty()))
    }

    /// The host's own key is a file of the controller's, so a delegate uses the one named for it.
    pub fn private_key(&self) -> Result<Option<String>> {
        const NAMES: &[&str] = &["ssh_private_key_file", "private_key_file"];
        let stated = match &self.delegate {
            Some(delegate) => delegate.variable(NAMES)?,
            None => first(NAMES, vars::get)?,
        };
        stated.map_or_else(|| setting("defaults.private_key_file"), |key| Ok(Some(key)))
    }

    pub fn ssh_arguments(&self) -> Result<Vec<String>> {
        let mut parts = Vec::new();
        for (name, usual) in [("ssh_args", SSH_ARGUMENTS), ("ssh_common_args", ""), ("ssh_extra_args", "")] {
            let stated = self.own(name)?.or(setting(&format!("ssh_connection.{name}"))?);
            parts.push(stated.unwrap_or_else(|| usual.to_owned()));
        }
        parts.retain(|part| !part.is_empty());
        Ok(parts)
    }

    /// Whom variables, as opposed to keywords, say to become with sudo.
    pub fn stated_sudo_user(&self) -> Result<Option<String>> {
        let becomes = vars::get("ansible_become").and_then(|value| value.to_flag()) == Some(true);
        if !becomes || self.own("become_method")?.is_some_and(|method| !method.ends_with("sudo")) {
            return Ok(None);
        }
        Ok(Some(self.own("become_user")?.unwrap_or_else(|| "root".to_owned())))
    }

    fn of_host_or_delegate(&self, names: &[&str]) -> Result<Option<String>> {
        let stated = match &self.delegate {
            Some(delegate) => self.of_inventory(names)?.or(delegate.variable(names)?),
            None => None,
        };
        Ok(stated.or(first(names, vars::get)?))
    }

    fn of_inventory(&self, names: &[&str]) -> Result<Option<String>> {
        let variables = vars::get("hostvars").and_then(|hosts| entry(&hosts, &self.host)).unwrap_or_default();
        first(names, |name| entry(&variables, name))
    }
}

impl Delegate {
    pub fn is_local(&self) -> Result<bool> {
        Ok(self.variable(&["connection"])?.is_some_and(|kind| kind.rsplit('.').next() == Some("local")))
    }

    fn variable(&self, names: &[&str]) -> Result<Option<String>> {
        first(names, |name| entry(&self.variables, name))
    }
}

/// The first of these variables that has a value. The names lack `ansible_`.
fn first(names: &[&str], get: impl Fn(&str) -> Option<Value>) -> Result<Option<String>> {
    let value =
        names.iter().filter_map(|name| get(&format!("ansible_{name}"))).find(|value| !value.is_null());
    value.map(|value| Ok(value.defined()?.to_string())).transpose()
}

fn entry(mapping: &Value, name: &str) -> Option<Value> {
    match mapping {
        Value::Lazy(lazy) => lazy.get(name),
        other => other.as_map()?.get(name).cloned(),
    }
}

fn setting(name: &str) -> Result<Option<String>> {
    let value = entry(&project::setting(name)?, "value");
    Ok(value.filter(Value::is_truthy).map(|value| value.to_string()))
}

fn plain(what: &str, text: String) -> Result<String> {
    if text.starts_with('-') || text.contains(char::is_whitespace) {
        return Err(error!("The host's {what} can't be '{text}'").hint("rsync would take it for an option"));
    }
    Ok(text)
}
