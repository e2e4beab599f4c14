//! The flags that several commands share.

pub mod connection;
pub mod inventory;
pub mod vault;

use std::fmt::Display;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, Args};
use drover_settings::Settings;
use drover_value::Result;

const SANDBOX: &str = "Sandbox";

/// Parses a flag whose values are these, as they print.
pub fn one_of<T: Copy + Display + Send + Sync>(all: &'static [T]) -> impl TypedValueParser<Value = T> {
    let find =
        |name: String| all.iter().copied().find(|known| known.to_string() == name).ok_or("it is unknown");
    PossibleValuesParser::new(all.iter().map(ToString::to_string)).try_map(find)
}

/// Those of every command that reads an inventory and evaluates variables.
#[derive(Args)]
pub struct Engine {
    /// Variables that beat all others: key=value, YAML, JSON or @FILE
    #[arg(short, long, value_name = "VARIABLES")]
    pub extra_vars: Vec<String>,
    /// Folders of modules, with colons between them
    #[arg(short = 'M', long, value_delimiter = ':', value_name = "FOLDERS")]
    module_path: Vec<PathBuf>,
    /// Show more; repeat it for more still
    #[arg(short, long, action = ArgAction::Count)]
    verbose: u8,

    #[command(flatten)]
    pub inventory: inventory::Flags,
    #[command(flatten)]
    pub vault: vault::Flags,

    /// What plugins and roles may do [default: drover.toml beside the playbook]
    #[arg(long, value_name = "FILE", help_heading = SANDBOX)]
    pub grants: Option<PathBuf>,
    /// Grant these packages, or all, whatever they request, for this run [env: DROVER_TRUST]
    #[arg(long, value_delimiter = ',', value_name = "NAMES", help_heading = SANDBOX)]
    pub trust: Vec<String>,
    /// Add a line of JSON to this file for each thing that a plugin does or is denied
    #[arg(long, value_name = "FILE", help_heading = SANDBOX)]
    pub audit: Option<PathBuf>,
}

/// Those of every command that runs tasks.
#[derive(Args)]
pub struct Tasks {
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
    /// List the hosts, and run nothing
    #[arg(long)]
    pub list_hosts: bool,

    #[command(flatten)]
    pub connection: connection::Flags,
}

impl Engine {
    /// Lays the flags over what `ansible.cfg` and the environment say.
    pub fn override_settings(&self, settings: &mut Settings) -> Result<()> {
        settings.library.splice(..0, self.module_path.iter().cloned());
        settings.verbosity = settings.verbosity.saturating_add(self.verbose);
        self.inventory.override_settings(&mut settings.inventory)
    }
}

impl Tasks {
    pub fn override_settings(&self, settings: &mut Settings) {
        settings.diff_always |= self.diff;
        settings.forks = self.forks.map_or(settings.forks, usize::from);
        self.connection.override_settings(&mut settings.connection);
    }
}
