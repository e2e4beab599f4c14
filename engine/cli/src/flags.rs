//! The command line of `drover playbook`.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, Args};
use drover_settings::Settings;
use drover_transport::Secret;
use drover_value::{Diagnostic, Result};

const CONNECTION: &str = "Connection";
const SANDBOX: &str = "Sandbox";
const ESCALATION: &str = "Privilege escalation";

/// Parses a flag whose values are these, as they print.
pub fn one_of<T: Copy + Display + Send + Sync>(all: &'static [T]) -> impl TypedValueParser<Value = T> {
    let find =
        |name: String| all.iter().copied().find(|known| known.to_string() == name).ok_or("it is unknown");
    PossibleValuesParser::new(all.iter().map(ToString::to_string)).try_map(find)
}

#[derive(Args)]
#[command(args_override_self = true, infer_long_args = true)]
pub struct Flags {
    #[arg(required = true, value_name = "PLAYBOOK")]
    pub playbooks: Vec<PathBuf>,

    /// An inventory file or folder, or hosts with commas, as in 'a,b,'
    #[arg(short, long, alias = "inventory-file")]
    inventory: Vec<String>,
    /// Keep only the hosts that match this pattern, or that @FILE lists
    #[arg(short, long, value_name = "PATTERN")]
    pub limit: Option<String>,
    /// Variables that beat all others: key=value, YAML, JSON or @FILE
    #[arg(short, long, value_name = "VARIABLES")]
    pub extra_vars: Vec<String>,
    /// Run only the tasks with these tags
    #[arg(short, long, value_delimiter = ',')]
    tags: Vec<String>,
    /// Skip the tasks with these tags
    #[arg(long, value_delimiter = ',', value_name = "TAGS")]
    skip_tags: Vec<String>,
    /// Report what would change, and change nothing
    #[arg(short = 'C', long)]
    pub check: bool,
    /// Show how files change
    #[arg(short = 'D', long)]
    diff: bool,
    /// Show what commands write while they run
    #[arg(long)]
    pub live: bool,
    /// How many hosts to work on at once [default: 5]
    #[arg(short, long, value_parser = clap::value_parser!(u16).range(1..))]
    forks: Option<u16>,
    /// Run notified handlers even on hosts that have failed
    #[arg(long)]
    force_handlers: bool,
    /// Folders of modules, with colons between them
    #[arg(short = 'M', long, value_delimiter = ':', value_name = "FOLDERS")]
    module_path: Vec<PathBuf>,
    /// Begin at the first task of this name
    #[arg(long, value_name = "NAME")]
    pub start_at_task: Option<String>,
    /// Ask before each task
    #[arg(long)]
    pub step: bool,
    /// Show more; repeat it for more still
    #[arg(short, long, action = ArgAction::Count)]
    verbose: u8,

    /// Read the playbooks, and run nothing
    #[arg(long)]
    pub syntax_check: bool,
    /// List each play's hosts, and run nothing
    #[arg(long)]
    pub list_hosts: bool,
    /// List each play's tasks, and run nothing
    #[arg(long)]
    pub list_tasks: bool,
    /// List each play's tags, and run nothing
    #[arg(long)]
    pub list_tags: bool,

    /// What plugins and roles may do [default: drover.toml beside the playbook]
    #[arg(long, value_name = "FILE", help_heading = SANDBOX)]
    pub grants: Option<PathBuf>,
    /// Grant these packages, or all, whatever they request, for this run [env: DROVER_TRUST]
    #[arg(long, value_delimiter = ',', value_name = "NAMES", help_heading = SANDBOX)]
    pub trust: Vec<String>,
    /// Add a line of JSON to this file for each thing that a plugin does or is denied
    #[arg(long, value_name = "FILE", help_heading = SANDBOX)]
    pub audit: Option<PathBuf>,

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
    pub fn only_lists(&self) -> bool {
        self.syntax_check || self.list_hosts || self.list_tasks || self.list_tags
    }

    /// Lays the flags over what `ansible.cfg` and the environment say.
    pub fn override_settings(&self, settings: &mut Settings) -> Result<()> {
        fn set<T: Clone>(setting: &mut T, flag: &Option<T>) {
            flag.iter().for_each(|value| setting.clone_from(value));
        }
        if !self.inventory.is_empty() {
            let absolute = |source: &String| match source.contains(',') {
                true => Ok(source.clone()),
                false => {
                    drover_document::absolute_path(Path::new(source)).map(|path| path.display().to_string())
                }
            };
            settings.inventory = self.inventory.iter().map(absolute).collect::<Result<_>>()?;
        }
        settings.tags_run.extend(self.tags.iter().map(|tag| tag.trim().to_owned()));
        settings.tags_skip.extend(self.skip_tags.iter().map(|tag| tag.trim().to_owned()));
        settings.library.splice(..0, self.module_path.iter().cloned());
        settings.diff_always |= self.diff;
        settings.force_handlers |= self.force_handlers;
        settings.become_enabled |= self.escalate;
        settings.verbosity = settings.verbosity.saturating_add(self.verbose);
        settings.remote_user = self.user.clone().or(settings.remote_user.take());
        settings.private_key_file = self.private_key.clone().or(settings.private_key_file.take());
        set(&mut settings.forks, &self.forks.map(usize::from));
        set(&mut settings.transport, &self.connection);
        set(&mut settings.timeout, &self.timeout);
        set(&mut settings.ssh_common_args, &self.ssh_common_args);
        set(&mut settings.ssh_extra_args, &self.ssh_extra_args);
        set(&mut settings.become_user, &self.become_user);
        set(&mut settings.become_method, &self.become_method);
        Ok(())
    }

    pub fn connection_password(&self) -> Result<Option<Secret>> {
        self.password(self.connection_password_file.as_deref(), self.ask_pass, "SSH password: ")
    }

    pub fn become_password(&self, settings: &Settings) -> Result<Option<Secret>> {
        let asks = self.ask_become_pass || settings.become_ask_pass;
        self.password(self.become_password_file.as_deref(), asks, "BECOME password: ")
    }

    fn password(&self, file: Option<&Path>, asks: bool, prompt: &str) -> Result<Option<Secret>> {
        let password = match file {
            _ if self.only_lists() => return Ok(None),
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
