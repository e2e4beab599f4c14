//! The `drover` executable.

mod extra_vars;
mod flags;
mod listing;
mod playbook;
mod plugin;
mod policy;
mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(name = "drover", version, about)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run playbooks, as ansible-playbook does
    Playbook(Box<flags::Flags>),
    /// Inspect, grant and build plugin packages
    #[command(subcommand)]
    Plugin(plugin::Command),
}

fn main() -> std::io::Result<ExitCode> {
    let flags = match CommandLine::parse().command {
        Command::Playbook(flags) => *flags,
        Command::Plugin(command) => return Ok(plugin::run(command).code().into()),
    };
    // Reading a playbook already evaluates templates, which need more stack than `main` has.
    let command =
        std::thread::Builder::new().stack_size(drover_runner::STACK_SIZE).spawn(|| playbook::run(flags))?;
    Ok(command.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).code().into())
}
