use std::path::PathBuf;

use drover_protocol::Secret;

/// Where a module runs, and as whom.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    pub endpoint: Endpoint,
    pub escalation: Option<Escalation>,
    /// The first choice of a place for the agent's cache. It may start with `~` or `$HOME`.
    pub remote_tmp: Option<String>,
}

/// Routes with equal endpoints share one connection.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Endpoint {
    Local,
    Ssh(Ssh),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ssh {
    pub executable: String,
    pub address: String,
    pub port: Option<u16>,
    pub user: Option<String>,
    pub private_key_file: Option<PathBuf>,
    pub password: Option<Secret>,
    pub host_key_checking: bool,
    pub timeout_seconds: u32,
    /// Further attempts to connect, after the first.
    pub retries: u32,
    /// `ssh_args`, `ssh_common_args` and `ssh_extra_args`, already split.
    pub arguments: Vec<String>,
}

/// `become`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Escalation {
    pub method: String,
    pub user: String,
    pub password: Option<Secret>,
    pub executable: Option<String>,
    pub flags: Option<Vec<String>>,
}
