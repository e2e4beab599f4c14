//! How to reach hosts, and whom to become there.

use std::path::{Path, PathBuf};

use clap::Args;
use drover_runner::{Events, Passwords, ask_in_secret};
use drover_settings::Connection;
use drover_transport::Secret;
use drover_value::{Diagnostic, Result};

use crate::password;

const CONNECTION: &str = "Connection";
const ESCALATION: &str = "Privilege escalation";

#[derive(Args)]
#[group(skip)]
pub struct Flags {
    /// ssh, local, docker, podman, kubectl or chroot [default: ssh]
    #[arg(short, long, help_heading = CONNECTION)]
    connection: Option<String>,
    /// Log in as this user
    #[arg(short, long, help_heading = CONNECTION)]
    user: Option<String>,
    /// Log in with this key
    #[arg(long, alias = "key-file", value_name = "FILE", help_heading = CONNECTION)]
    private_key: Option<PathBuf>,
    /// Ask for the login's password
    #[arg(short = 'k', long, conflicts_with = "connection_password_file", help_heading = CONNECTION)]
    ask_pass: bool,
    /// Read the login's password from this file, or from stdin for '-'
    #[arg(long, alias = "conn-pass-file", value_name = "FILE", help_heading = CONNECTION)]
    connection_password_file: Option<PathBuf>,
    /// How long to wait for a connection [default: 10]
    #[arg(short = 'T', long, value_name = "SECONDS", help_heading = CONNECTION)]
    timeout: Option<u32>,
    /// Arguments for ssh
    #[arg(long, allow_hyphen_values = true, value_name = "ARGUMENTS", help_heading = CONNECTION)]
    ssh_common_args: Option<String>,
    /// More arguments for ssh
    #[arg(long, allow_hyphen_values = true, value_name = "ARGUMENTS", help_heading = CONNECTION)]
    ssh_extra_args: Option<String>,

    /// Run tasks as another user
    #[arg(short = 'b', long = "become", help_heading = ESCALATION)]
    escalate: bool,
    /// The user to become [default: root]
    #[arg(long, value_name = "USER", help_heading = ESCALATION)]
    become_user: Option<String>,
    /// sudo, su or doas [default: sudo]
    #[arg(long, value_name = "METHOD", help_heading = ESCALATION)]
    become_method: Option<String>,
    /// Ask for the password that it takes
    #[arg(short = 'K', long, conflicts_with = "become_password_file", help_heading = ESCALATION)]
    ask_become_pass: bool,
    /// Read that password from this file, or from stdin for '-'
    #[arg(long, alias = "become-pass-file", value_name = "FILE", help_heading = ESCALATION)]
    become_password_file: Option<PathBuf>,
}

impl Flags {
    pub fn override_settings(&self, settings: &mut Connection) {
        fn set<T: Clone>(setting: &mut T, flag: &Option<T>) {
            flag.iter().for_each(|value| setting.clone_from(value));
        }
        settings.become_enabled |= self.escalate;
        settings.remote_user = self.user.clone().or(settings.remote_user.take());
        settings.private_key_file = self.private_key.clone().or(settings.private_key_file.take());
        set(&mut settings.transport, &self.connection);
        set(&mut settings.timeout, &self.timeout);
        set(&mut settings.ssh_common_args, &self.ssh_common_args);
        set(&mut settings.ssh_extra_args, &self.ssh_extra_args);
        if self.become_user.is_some() {
            (settings.sudo_user, settings.su_user, settings.doas_user) = (None, None, None);
        }
        set(&mut settings.become_user, &self.become_user);
        set(&mut settings.become_method, &self.become_method);
    }

    pub fn passwords(&self, settings: &Connection, events: &Events) -> Result<Passwords> {
        let file = self.connection_password_file.as_ref().or(settings.password_file.as_ref());
        let asks = self.ask_pass || settings.ask_pass;
        let connection = if asks { Some(ask_in_secret("SSH password: ")?) } else { read(file)? };
        let file = self.become_password_file.as_ref().or(settings.become_password_file.as_ref());
        let escalation = match (self.ask_become_pass || settings.become_ask_pass, asks) {
            (false, _) => read(file)?,
            (true, false) => Some(ask_in_secret("BECOME password: ")?),
            (true, true) => {
                let answer = ask_in_secret("BECOME password[defaults to SSH password]: ")?;
                if answer.is_empty() { connection.clone() } else { Some(answer) }
            }
        };
        let keep = |password: Option<String>| {
            let password = password.filter(|password| !password.is_empty());
            password.inspect(|password| password::hide(password.as_bytes(), events)).map(Secret::from)
        };
        Ok(Passwords { connection: keep(connection), escalation: keep(escalation) })
    }
}

fn read(file: Option<&PathBuf>) -> Result<Option<String>> {
    let text = match file {
        None => return Ok(None),
        Some(path) if path == Path::new("-") => {
            std::io::read_to_string(std::io::stdin()).map_err(Diagnostic::new)
        }
        Some(path) => String::from_utf8(password::read(path, &[])?).map_err(Diagnostic::new),
    };
    let text = text.map_err(|cause| cause.during("Can't read the password"))?;
    Ok(Some(text.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']).to_owned()))
}
