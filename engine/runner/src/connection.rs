//! How to reach a host, and whom to become there. A variable beats a keyword, which beats a setting.

mod container;
mod escalation;

use drover_playbook::{Keyword, Keywords};
use drover_settings::Settings;
use drover_template::{Scope, short_name};
use drover_transport::{Endpoint, Route, Secret, Ssh};
use drover_value::{Diagnostic, Map, Result, Value};
use drover_vars::View;

use crate::Run;

/// The names of one connection variable, without `ansible_`, the strongest first.
type Names<'a> = &'a [&'a str];

const ADDRESS: Names = &["ssh_host", "host"];

/// Those that the command line asked for or read.
#[derive(Default)]
pub struct Passwords {
    pub connection: Option<Secret>,
    pub escalation: Option<Secret>,
}

/// Where a task's connection comes from.
pub(crate) struct Sources<'a> {
    pub run: &'a Run,
    /// The host's name, or the delegate's, with its variables.
    pub name: &'a str,
    pub view: &'a View,
    /// The task's keywords, with the scope of the host that it runs for.
    pub keywords: &'a Keywords,
    pub scope: &'a Scope,
}

/// What `ansible_connection` and its kin read as where nothing defines them.
pub(crate) fn fallbacks(keywords: &Keywords, settings: &Settings) -> Map {
    let settings = &settings.connection;
    let entries = [
        ("ansible_connection", Keyword::Connection, settings.transport.as_str().into()),
        ("ansible_user", Keyword::RemoteUser, Value::from(settings.remote_user.clone())),
        ("ansible_port", Keyword::Port, settings.remote_port.map(u32::from).into()),
    ];
    let values = entries
        .into_iter()
        .map(|(name, keyword, setting)| (name, keywords.raw(keyword).cloned().unwrap_or(setting)));
    values.filter(|(_, value)| !value.is_null()).collect()
}

/// The host's address, if a variable gives one.
pub(crate) fn address(view: &View) -> Result<Option<String>> {
    Ok(variable(view, ADDRESS)?.map(|(_, address)| address.to_string()))
}

/// The value of the first name that has one, templated.
fn variable(view: &View, names: Names) -> Result<Option<(String, Value)>> {
    for name in names.iter().map(|name| format!("ansible_{name}")) {
        let Some(stored) = view.defined(&name) else { continue };
        let during = |cause: Diagnostic| cause.during(format_args!("Error while resolving '{name}'"));
        match view.scope().resolve(stored).map_err(|fault| during(fault.cause))? {
            Value::Null | Value::Omit => {}
            value => return Ok(Some((name, value))),
        }
    }
    Ok(None)
}

enum Way {
    Local,
    Ssh,
    Docker,
    Podman,
    Kubectl,
    Chroot,
}

impl Way {
    fn named(name: &str) -> Result<Self> {
        match short_name(name) {
            "local" => Ok(Self::Local),
            "ssh" | "smart" => Ok(Self::Ssh),
            "docker" | "community.docker.docker" | "community.general.docker" => Ok(Self::Docker),
            "podman" | "containers.podman.podman" => Ok(Self::Podman),
            "kubectl" | "kubernetes.core.kubectl" | "community.kubernetes.kubectl" => Ok(Self::Kubectl),
            "chroot" | "community.general.chroot" => Ok(Self::Chroot),
            other => Err(Diagnostic::new(format!("drover doesn't support the connection '{other}'.")).hint(
                "it doesn't run connection plugins; it has ssh, local, docker, podman, kubectl and chroot",
            )),
        }
    }
}

/// Refuses a value of `connection`, `become_method` or `strategy` that a run would refuse.
pub fn check_choice(keyword: Keyword, name: &str) -> Result<()> {
    match keyword {
        Keyword::Connection => Way::named(name).map(drop),
        Keyword::BecomeMethod => escalation::method_named(name).map(drop),
        Keyword::Strategy => crate::strategy::Strategy::named(name).map(drop),
        _ => Ok(()),
    }
}

impl Sources<'_> {
    pub fn route(&self) -> Result<Route> {
        let remote_tmp =
            self.text(&["remote_tmp"], None)?.or_else(|| self.run.settings().connection.remote_tmp.clone());
        // Commands start with `/bin/sh -c`, which any of these passes on.
        let shell = self.text(&["shell_type"], None)?;
        let is_known = |shell: &String| {
            ["sh", "csh", "fish"].iter().any(|known| shell.rsplit('.').next() == Some(known))
        };
        if let Some(shell) = shell.filter(|shell| !is_known(shell)) {
            let cause = Diagnostic::new(format!("the shell type '{shell}' is not supported"));
            return Err(cause.hint("drover doesn't run shell plugins; a target needs /bin/sh"));
        }
        let endpoint = self.endpoint()?;
        Ok(Route { escalation: self.escalation(&endpoint)?, endpoint, remote_tmp })
    }

    pub fn endpoint(&self) -> Result<Endpoint> {
        let unknown =
            |cause: Diagnostic| cause.at(self.view.defined("ansible_connection").and_then(Value::origin));
        match Way::named(&self.connection()?).map_err(unknown)? {
            Way::Local => Ok(Endpoint::Local),
            Way::Ssh => self.ssh().map(Endpoint::Ssh),
            Way::Docker => self.docker().map(Endpoint::Container),
            Way::Podman => self.podman().map(Endpoint::Container),
            Way::Kubectl => self.kubectl().map(Endpoint::Container),
            Way::Chroot => self.chroot().map(Endpoint::Container),
        }
    }

    pub fn job_directory(&self) -> Result<String> {
        Ok(self
            .text(&["async_dir"], None)?
            .unwrap_or_else(|| self.run.settings().connection.async_dir.clone()))
    }

    pub fn injects_invocation(&self) -> Result<bool> {
        let stated = self.typed(&["inject_invocation"], None, Value::to_flag)?;
        Ok(stated.unwrap_or(self.run.settings().inject_invocation))
    }

    pub fn is_local(&self) -> bool {
        self.connection().is_ok_and(|connection| connection == "local")
    }

    fn connection(&self) -> Result<String> {
        let stated = self.text(&["connection"], Some(Keyword::Connection))?;
        Ok(short_name(stated.as_deref().unwrap_or(&self.run.settings().connection.transport)).to_owned())
    }

    fn ssh(&self) -> Result<Ssh> {
        let settings = &self.run.settings().connection;
        self.refuse(&["ssh_private_key", "private_key"], "save the key, and set ansible_private_key_file")?;
        self.refuse(&["ssh_pkcs11_provider"], "add '-o PKCS11Provider=…' to ansible_ssh_common_args")?;
        let mut arguments = Vec::new();
        for (names, setting) in [
            (&["ssh_args"], settings.ssh_args.as_deref().unwrap_or_default()),
            (&["ssh_common_args"], &settings.ssh_common_args),
            (&["ssh_extra_args"], &settings.ssh_extra_args),
        ] {
            arguments.extend(split(self.text(names, None)?.as_deref().unwrap_or(setting), names[0])?);
        }
        let key = self.text(&["ssh_private_key_file", "private_key_file"], None)?;
        let password = self.password(&["ssh_password", "ssh_pass", "password"])?;
        let checking = self.typed(&["ssh_host_key_checking", "host_key_checking"], None, Value::to_flag)?;
        Ok(Ssh {
            executable: self
                .text(&["ssh_executable"], None)?
                .unwrap_or_else(|| settings.ssh_executable.clone()),
            address: self.text(ADDRESS, None)?.unwrap_or_else(|| self.name.to_owned()),
            port: self.typed(&["ssh_port", "port"], Some(Keyword::Port), whole)?.or(settings.remote_port),
            user: self
                .text(&["ssh_user", "user"], Some(Keyword::RemoteUser))?
                .or_else(|| settings.remote_user.clone()),
            private_key_file: key.map(Into::into).or_else(|| settings.private_key_file.clone()),
            password: password.or_else(|| self.run.options.passwords.connection.clone()),
            host_key_checking: checking.unwrap_or(settings.host_key_checking),
            timeout_seconds: self
                .typed(&["ssh_timeout", "timeout"], None, whole)?
                .unwrap_or(settings.timeout),
            retries: self.typed(&["ssh_retries"], None, whole)?.unwrap_or(settings.ssh_retries),
            arguments,
            terminal: self.typed(&["ssh_use_tty"], None, Value::to_flag)?.unwrap_or(settings.ssh_use_tty),
        })
    }

    fn password(&self, names: Names) -> Result<Option<Secret>> {
        let password = variable(self.view, names)?.map(|(_, password)| password);
        Ok(password
            .inspect(|password| self.run.events().hide(password))
            .map(|password| password.to_string().into()))
    }

    fn text(&self, names: Names, keyword: Option<Keyword>) -> Result<Option<String>> {
        self.typed(names, keyword, |value| Some(value.to_string()))
    }

    fn typed<T>(
        &self,
        names: Names,
        keyword: Option<Keyword>,
        read: fn(&Value) -> Option<T>,
    ) -> Result<Option<T>> {
        let stated = match (variable(self.view, names)?, keyword) {
            (None, Some(keyword)) => {
                self.keywords.value(keyword, self.scope)?.map(|value| (keyword.name().into(), value))
            }
            (found, _) => found,
        };
        let Some((name, value)) = stated else { return Ok(None) };
        read(&value)
            .map(Some)
            .ok_or_else(|| Diagnostic::new(format!("'{name}' can't be {value:?}.")).at(value.origin()))
    }

    fn refuse(&self, names: Names, remedy: &str) -> Result<()> {
        match variable(self.view, names)? {
            Some((name, _)) => Err(Diagnostic::new(format!("drover doesn't support '{name}'.")).hint(remedy)),
            None => Ok(()),
        }
    }
}

fn whole<T: TryFrom<i128>>(value: &Value) -> Option<T> {
    value.to_integer()?.try_into().ok()
}

fn split(arguments: &str, name: &str) -> Result<Vec<String>> {
    shlex::split(arguments).ok_or_else(|| Diagnostic::new(format!("A quote is left open in {name}.")))
}
