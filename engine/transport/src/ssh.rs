//! The command line of the system's OpenSSH.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use drover_value::Diagnostic;
use rustix::io::Errno;
use tokio::process::Command;

use crate::error::{Result, TransportError};
use crate::link::Link;
use crate::process::{self, Kind};
use crate::{Ssh, askpass};

/// What Ansible passes when it has no password, so that ssh fails where it would ask for one.
const WITHOUT_PASSWORD: [&str; 3] = [
    "KbdInteractiveAuthentication=no",
    "PreferredAuthentications=gssapi-with-mic,gssapi-keyex,hostbased,publickey",
    "PasswordAuthentication=no",
];

/// `ssh_config` can put the address and the user into a shell command, through `%h` and `%r`.
const SHELL_SYNTAX: &str = "'\"`;&|<>(){}";

impl Ssh {
    pub(crate) async fn open(&self, script: String, cache_dir: &Path) -> Result<Link> {
        let command = self.running(&remote_command(&script), false, cache_dir).await?;
        process::spawn(command, Kind::Ssh).map_err(|error| self.missing(&error))
    }

    /// `remote` is for the login's own shell.
    pub(crate) async fn running(&self, remote: &str, terminal: bool, cache_dir: &Path) -> Result<Command> {
        let mut command = self.command()?;
        command.args([if terminal { "-tt" } else { "-T" }, "--", &self.address, remote]);
        if let Some(password) = &self.password {
            askpass::provide(&mut command, password, cache_dir).await?;
        }
        Ok(command)
    }

    pub(crate) fn missing(&self, error: &std::io::Error) -> TransportError {
        let hint = match Errno::from_io_error(error) {
            Some(Errno::MFILE | Errno::NFILE) => "raise `ulimit -n`",
            Some(Errno::AGAIN | Errno::NOMEM) => "use fewer forks",
            _ => "install OpenSSH's client, or set ansible_ssh_executable",
        };
        Diagnostic::new(format!("could not run '{}': {error}", self.executable)).hint(hint).into()
    }

    /// Retires the `ControlMaster` that the user's options may have, since it holds on to its login.
    pub(crate) async fn stop_master(&self) {
        let Ok(mut command) = self.command() else { return };
        command.args(["-O", "stop", "--", &self.address]).kill_on_drop(true);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        // It fails when there is no master, which is the usual case.
        let _ = tokio::time::timeout(Duration::from_secs(10), command.status()).await;
    }

    /// Of two values for an option, ssh takes the first.
    fn command(&self) -> Result<Command> {
        self.check_names()?;
        let mut command = Command::new(&self.executable);
        if let Some(port) = self.port {
            command.args(["-p", &port.to_string()]);
        }
        if let Some(user) = &self.user {
            command.args(["-l", user]);
        }
        if let Some(key) = &self.private_key_file {
            command.arg("-i").arg(key);
        }
        if !self.host_key_checking {
            command.args(["-o", "StrictHostKeyChecking=no"]);
        }
        command.args(&self.arguments);
        if self.password.is_none() {
            command.args(WITHOUT_PASSWORD.iter().flat_map(|option| ["-o", option]));
        }
        command.args(["-o", "NumberOfPasswordPrompts=1"]);
        command.args(["-o", &format!("ConnectTimeout={}", self.timeout_seconds)]);
        Ok(command)
    }

    fn check_names(&self) -> Result<()> {
        let address = &self.address;
        if !is_plain(address) || address.contains(|c: char| c.is_whitespace() || "$\\".contains(c)) {
            let error = Diagnostic::new(format!("{address:?} is not a valid address for ssh"));
            return Err(error.hint("set ansible_host to a host name or an IP address").into());
        }
        // Directory accounts have names like `DOMAIN\first last` and `machine$`.
        let is_user = |user: &str| {
            is_plain(user)
                && !user.contains(" -")
                && !user.ends_with('\\')
                && !user.trim_end_matches('$').contains('$')
        };
        match &self.user {
            Some(user) if !is_user(user) => {
                let error = Diagnostic::new(format!("{user:?} is not a valid user name for ssh"));
                Err(error.hint("check ansible_user and remote_user").into())
            }
            _ => Ok(()),
        }
    }
}

/// The script goes in the command because sshd takes no stdin until a round trip later. The login
/// shell may be csh or fish, so all that any of them reads inside single quotes is escaped for `printf`.
fn remote_command(script: &str) -> String {
    let mut format = String::new();
    for byte in script.bytes() {
        match byte {
            b' '..=b'~' if !br"'!\%".contains(&byte) => format.push(byte.into()),
            _ => format.push_str(&format!("\\{byte:03o}")),
        }
    }
    format!(r#"exec /bin/sh -c 'eval "$(printf "$1")"' sh '{format}'"#)
}

fn is_plain(name: &str) -> bool {
    !name.is_empty()
        && !name.starts_with('-')
        && !name.contains(|c: char| c.is_control() || SHELL_SYNTAX.contains(c))
}
