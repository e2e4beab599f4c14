use std::fmt;
use std::path::PathBuf;
use std::sync::LazyLock;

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
    Container(Container),
}

/// A target that a program on the controller runs commands in, such as `docker exec -i NAME`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Container {
    pub program: String,
    /// The command follows them. They may hold a token.
    pub arguments: Vec<Secret>,
    pub name: String,
    pub user: Option<String>,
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
    /// Whether `raw` and `script` get a terminal.
    pub terminal: bool,
}

/// `become`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Escalation {
    pub method: Method,
    pub user: String,
    pub password: Option<Secret>,
    pub executable: Option<String>,
    pub flags: Option<Vec<String>>,
    /// Where the program is started.
    pub directory: Option<String>,
    /// What su's or doas's prompt is known by. With none, any question is one.
    pub prompt_words: Vec<String>,
    /// How long the program gets to prompt, or to judge a password.
    pub timeout_seconds: u32,
    /// Whether it is run even for the user that logged in.
    pub allow_same_user: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Method {
    Sudo,
    Su,
    Doas,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::Sudo => "sudo",
            Self::Su => "su",
            Self::Doas => "doas",
        }
    }
}

impl Route {
    /// Ansible skips `become` for the user that it logged in as, so root needs no sudo installed.
    pub(crate) fn needed_escalation(&self) -> Option<&Escalation> {
        let is_login = |user: &str| match &self.endpoint {
            Endpoint::Local => LOCAL_USER.as_deref() == Some(user),
            Endpoint::Ssh(Ssh { user: login, .. }) | Endpoint::Container(Container { user: login, .. }) => {
                login.as_deref() == Some(user)
            }
        };
        self.escalation
            .as_ref()
            .filter(|escalation| escalation.allow_same_user || !is_login(&escalation.user))
    }
}

static LOCAL_USER: LazyLock<Option<String>> =
    LazyLock::new(|| uzers::get_effective_username()?.into_string().ok());

/// For `-vvv`. It leaves out whatever may be secret.
impl fmt::Display for Route {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.endpoint {
            Endpoint::Local => out.write_str("local")?,
            Endpoint::Container(Container { program, name, .. }) => write!(out, "{program} {name}")?,
            Endpoint::Ssh(Ssh { executable, address, port, user, .. }) => {
                write!(
                    out,
                    "{executable} {}{address}",
                    user.as_ref().map(|user| format!("{user}@")).unwrap_or_default()
                )?;
                port.iter().try_for_each(|port| write!(out, " -p {port}"))?;
            }
        }
        self.needed_escalation().iter().try_for_each(|escalation| {
            let program = escalation.executable.as_deref().unwrap_or(escalation.method.name());
            let words = Vec::from_iter([program.to_owned()].into_iter().chain(escalation.own_flags()));
            write!(out, ", as {} through {}", escalation.user, words.join(" "))
        })
    }
}
