//! `drover galaxy`.

mod install;
mod list;
mod servers;
mod watcher;

use clap::{ArgAction, Args, Subcommand};
use drover_runner::Exit;
use drover_settings::Settings;

pub use self::watcher::Reporter;
use crate::engine;
use crate::terminal::Terminal;

#[derive(Args)]
pub struct Flags {
    /// Say where each thing is installed
    #[arg(short, long, action = ArgAction::Count, global = true)]
    verbose: u8,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Install the roles and collections of a requirements file, or roles by name
    Install(install::Flags),
    /// List the installed roles
    List(list::Flags),
    /// Install or list roles alone
    #[command(subcommand)]
    Role(Action),
    /// Install or list collections alone
    #[command(subcommand)]
    Collection(Action),
}

#[derive(Subcommand)]
enum Action {
    /// Install them, by name or from a requirements file
    Install(install::Flags),
    /// List those that are installed
    List(list::Flags),
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Roles,
    Collections,
    Both,
}

pub fn run(flags: &Flags) -> Exit {
    engine::reporting(&Terminal::new(None), |events| {
        let settings = Settings::load(&events.warner())?;
        let reporter = Reporter::new(&settings, flags.verbose > 0);
        match &flags.command {
            Command::Install(flags) => install::run(flags, Content::Both, &settings, &reporter),
            Command::Role(Action::Install(flags)) => {
                install::run(flags, Content::Roles, &settings, &reporter)
            }
            Command::Collection(Action::Install(flags)) => {
                install::run(flags, Content::Collections, &settings, &reporter)
            }
            Command::List(flags) | Command::Role(Action::List(flags)) => {
                list::run(flags, Content::Roles, &settings, &reporter)
            }
            Command::Collection(Action::List(flags)) => {
                list::run(flags, Content::Collections, &settings, &reporter)
            }
        }
        .map(|()| Exit::Success)
    })
}
