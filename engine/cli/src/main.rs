//! The `drover` executable.

mod catalog;
mod check;
mod config;
mod doc;
mod engine;
mod explain;
mod extra_vars;
mod flags;
mod galaxy;
mod interruption;
mod inventory;
mod log_file;
mod manuals;
mod password;
mod playbook;
mod plugin;
mod policy;
mod progress;
mod run;
mod save;
mod secrets_file;
mod shims;
mod terminal;
mod twins;
mod vault;
mod writing;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use drover_plugin::{Channel, Color, Console};
use drover_runner::Exit;
use drover_value::Result;

use crate::terminal::Terminal;

/// Templates and the compiler make many small allocations, on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(name = "drover", version, about)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run playbooks, as ansible-playbook does
    Playbook(Box<playbook::Flags>),
    /// Run one task, as ansible does
    Run(Box<run::Flags>),
    /// Say what in a repository drover can run, without running it
    Check(Box<check::Flags>),
    /// Show an inventory, as ansible-inventory does
    Inventory(Box<inventory::Flags>),
    /// Show a variable's value for a host, and every definition of it
    Explain(Box<explain::Flags>),
    /// Show and check settings, as ansible-config does
    Config(config::Flags),
    /// Encrypt and decrypt files and values, as ansible-vault does
    Vault(Box<vault::Flags>),
    /// Install roles and collections, as ansible-galaxy does
    Galaxy(Box<galaxy::Flags>),
    /// Make, test, publish, install and grant plugins
    #[command(subcommand)]
    Plugin(plugin::Command),
    /// Show a plugin's parameters, and what it needs
    Doc(doc::Flags),
    /// Link drover under the names of Ansible's commands
    Shims(shims::Flags),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Write the man pages
    Man {
        #[arg(value_name = "DIR")]
        folder: std::path::PathBuf,
    },
}

fn main() -> std::io::Result<ExitCode> {
    // Huge pages triple the allocator's memory. It turns them off in a way that our children would inherit.
    #[cfg(target_os = "linux")]
    rustix::thread::disable_transparent_huge_pages(false).unwrap_or_default();
    let arguments = twins::arguments(std::env::args_os());
    if twins::asks_version(&arguments) {
        return Ok(print(twins::version(&arguments[1])).code().into());
    }
    let command = CommandLine::parse_from(arguments).command;
    let run = || match command {
        Command::Playbook(flags) => playbook::run(&flags, None),
        Command::Run(flags) => run::run(&flags),
        Command::Check(flags) => check::run(&flags),
        Command::Inventory(flags) => inventory::run(&flags),
        Command::Explain(flags) => explain::run(&flags),
        Command::Config(flags) => config::run(&flags),
        Command::Vault(flags) => vault::run(&flags),
        Command::Galaxy(flags) => galaxy::run(&flags),
        Command::Plugin(command) => print(plugin::run(command)),
        Command::Doc(flags) => print(doc::run(&flags)),
        Command::Shims(flags) => print(shims::run(&flags)),
        Command::Completions { shell } => print(manuals::completions(shell)),
        Command::Man { folder } => print(manuals::man_pages(&folder)),
    };
    // Reading a playbook already evaluates templates, which need more stack than `main` has.
    let thread = std::thread::Builder::new().stack_size(drover_runner::STACK_SIZE).spawn(run)?;
    Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).code().into())
}

fn print(outcome: Result<Vec<String>>) -> Exit {
    let terminal = Terminal::new(None);
    match outcome {
        Ok(lines) => {
            lines.iter().for_each(|line| terminal.write(Channel::Stdout, &format!("{line}\n"), None));
            terminal.flush();
            Exit::Success
        }
        Err(cause) => {
            terminal::report(&terminal, "ERROR", &cause, Color::Red);
            Exit::Error
        }
    }
}
