//! Where rsync runs, and how it reaches the other side.

use drover_files::path;
use drover_sdk::{Result, bail, env, error, project};
use serde::{Deserialize, Serialize};

use super::connection::Connection;
use super::options::{Mode, Options};
use super::quote;

const LOOPBACK: [&str; 3] = ["localhost", "127.0.0.1", "::1"];
const CONTAINERS: [&str; 2] = ["docker", "podman"];

#[derive(Clone, Copy)]
pub enum Runner {
    Controller,
    /// The delegate, or a host whose connection is local. `become` applies there.
    Target,
}

pub struct Route {
    pub runner: Runner,
    pub source: String,
    pub destination: String,
    /// Whether the task's host is another machine than the one that runs rsync.
    pub reaches_host: bool,
}

/// The value of `--rsh`. The program is looked for where rsync runs.
#[derive(Deserialize, Serialize)]
pub struct Shell {
    pub program: String,
    /// Quoted already.
    pub arguments: Vec<String>,
}

impl Route {
    pub fn plan(options: &Options, connection: &Connection) -> Result<Self> {
        let (Some(source), Some(destination)) = (&options.src, &options.dest) else {
            bail!("synchronize requires both src and dest parameters are set");
        };
        if is_daemon(source) && is_daemon(destination) {
            return Err(error!("either src or dest must be a localhost").with("rc", 1));
        }
        if source.is_empty() || destination.is_empty() {
            return Err(error!("src and dest can't be empty").hint("write `.` for the current folder"));
        }
        let reaches_host = reaches_host(options, connection)?;
        let on_host =
            |path: &str| if reaches_host { remote(path, options, connection) } else { Ok(local(path)) };
        let (source, destination) = match options.mode {
            Mode::Push => (local(source), on_host(destination)?),
            Mode::Pull => (on_host(source)?, local(destination)),
        };
        let is_on_target = connection.delegate.is_some() || connection.kind()? == "local";
        let runner = if is_on_target { Runner::Target } else { Runner::Controller };
        Ok(Self { runner, source, destination, reaches_host })
    }

    pub fn shell(&self, options: &Options, connection: &Connection) -> Result<Option<Shell>> {
        let sides = [self.source.as_str(), &self.destination];
        let is_stated = options.rsync_opts.iter().any(|option| option.starts_with("--rsh"));
        if is_stated || sides.into_iter().any(is_daemon) || !sides.into_iter().any(names_host) {
            return Ok(None);
        }
        let kind = connection.kind()?;
        if !CONTAINERS.contains(&kind.as_str()) {
            return Ok(Some(Shell {
                program: "ssh".to_owned(),
                arguments: ssh_arguments(options, connection)?,
            }));
        }
        let mut arguments = Vec::from_iter(connection.own(&format!("{kind}_extra_args"))?);
        arguments.push("exec".to_owned());
        arguments.extend(connection.user()?.map(|user| format!("-u {}", quote(&user))));
        arguments.push("-i".to_owned());
        Ok(Some(Shell { program: kind, arguments }))
    }
}

fn reaches_host(options: &Options, connection: &Connection) -> Result<bool> {
    let (kind, address) = (connection.kind()?, connection.address()?);
    let port = port(options, connection)?;
    // A port on the loopback address leads to another machine, as with Vagrant.
    let is_loopback = LOOPBACK.contains(&address.as_str());
    match &connection.delegate {
        Some(delegate) if delegate.name == connection.host => Ok(false),
        Some(delegate) if delegate.name == address && !is_loopback => Ok(false),
        Some(delegate) if delegate.is_local()? => {
            Ok(kind != "local" && !(is_loopback && port.is_none_or(|port| port == "22")))
        }
        Some(_) if is_loopback && port.is_none() && kind != "local" => {
            bail!("Could not determine controller hostname for rsync to send to")
        }
        Some(_) => Ok(true),
        None => match kind.as_str() {
            "local" => Ok(false),
            "ssh" | "smart" => Ok(!is_loopback || port.is_some()),
            _ if CONTAINERS.contains(&kind.as_str()) => Ok(true),
            _ => Err(error!("synchronize can't use the connection '{kind}'")
                .hint("it works with ssh, local, docker and podman; `copy` works with any")),
        },
    }
}

fn port(options: &Options, connection: &Connection) -> Result<Option<String>> {
    Ok(options.dest_port.map(|port| port.to_string()).or(connection.port()?))
}

fn ssh_arguments(options: &Options, connection: &Connection) -> Result<Vec<String>> {
    let mut arguments = Vec::new();
    if !options.ssh_connection_multiplexing {
        arguments.push("-S none".to_owned());
    }
    let key = options.private_key.clone().or(connection.private_key()?);
    arguments.extend(key.map(|key| format!("-i {}", quote(&expand(&key)))));
    arguments.extend(port(options, connection)?.map(|port| format!("-o Port={}", quote(&port))));
    if !options.verify_host {
        arguments.push("-o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null".to_owned());
    }
    if options.use_ssh_args {
        arguments.extend(connection.ssh_arguments()?);
    }
    Ok(arguments)
}

/// A relative path is looked for under `files/`, and else starts from the playbook's folder.
fn local(given: &str) -> String {
    let expanded = expand(given);
    if expanded.starts_with('/') || names_host(&expanded) {
        return expanded;
    }
    let found = project::find_file("files", &expanded);
    let whole = path::normalise(&found.unwrap_or_else(|_| path::join(&project::base_directory(), &expanded)));
    // To rsync, a last slash means what a folder holds.
    if given.ends_with('/') { path::join(&whole, "") } else { whole }
}

fn remote(path: &str, options: &Options, connection: &Connection) -> Result<String> {
    if names_host(path) {
        return Ok(path.to_owned());
    }
    let address = connection.address()?;
    let has_login = options.set_remote_user && !CONTAINERS.contains(&connection.kind()?.as_str());
    let login = match connection.user()?.filter(|_| has_login) {
        Some(user) => format!("{user}@{address}"),
        None => address.clone(),
    };
    let path = path::expand_variables(path, env::get);
    Ok(if address.contains(':') { format!("[{login}]:{path}") } else { format!("{login}:{path}") })
}

pub fn expand(path: &str) -> String {
    let home = |user: &str| env::get("HOME").filter(|_| user.is_empty());
    path::expand_home(&path::expand_variables(path, env::get), home)
}

fn is_daemon(path: &str) -> bool {
    path.starts_with("rsync://")
}

/// rsync's own rule: a colon comes before any slash.
fn names_host(path: &str) -> bool {
    path.split('/').next().is_some_and(|start| start.contains(':'))
}
