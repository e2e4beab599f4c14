//! How to reach hosts, and whom to become there.

use std::path::{Path, PathBuf};

use clap::Args;
use drover_runner::Passwords;
use drover_settings::Connection;
use drover_transport::Secret;
use drover_value::{Diagnostic, Result};

const CONNECTION: &str = "Connection";
const ESCALATION: &str = "Privilege escalation";

#[derive(Args)]
#[group(skip)]
pub struct Flags {
    /// ssh or local [default: ssh]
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
    /// How to become that user [default: sudo]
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
        set(&mut settings.become_user, &self.become_user);
        set(&mut settings.become_method, &self.become_method);
    }

    pub fn passwords(&self, settings: &Connection) -> Result<Passwords> {
        let asks = self.ask_become_pass || settings.become_ask_pass;
        Ok(Passwords {
            connection: self.password(
                self.connection_password_file.as_deref(),
                self.ask_pass,
                "SSH password: ",
            )?,
            escalation: self.password(self.become_password_file.as_deref(), asks, "BECOME password: ")?,
        })
    }

    fn password(&self, file: Option<&Path>, asks: bool, prompt: &str) -> Result<Option<Secret>> {
        let password = match file {
            Some(path) if path == "-" => std::io::read_to_string(std::io::stdin()),
            Some(path) if rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok() => {
                let cause =
                    format!("The password file {} is executable, and drover runs none.", path.display());
                return Err(Diagnostic::new(cause).hint("pipe its output in, and give '-' as the file"));
            }
            Some(path) => std::fs::read_to_string(path),
            None if asks => rpassword::prompt_password(prompt),
            None => return Ok(None),
        };
        let password =
            password.map_err(|error| Diagnostic::new(format!("Can't read the password: {error}")))?;
        let password = password.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
        Ok((!password.is_empty()).then(|| password.to_owned().into()))
    }
}
