//! The `drover` executable.

mod catalog;
mod doc;
mod engine;
mod extra_vars;
mod flags;
mod playbook;
mod plugin;
mod policy;
mod run;
mod terminal;
mod twins;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use drover_plugin::{Channel, Color, Console};
use drover_runner::Exit;
use drover_value::Result;

use crate::terminal::Terminal;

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
    /// Make, build, test, inspect and grant plugins
    #[command(subcommand)]
    Plugin(plugin::Command),
    /// Show a plugin's parameters, and what it needs
    Doc(doc::Flags),
}

fn main() -> std::io::Result<ExitCode> {
    let command = CommandLine::parse_from(twins::arguments(std::env::args_os())).command;
    let run = || match command {
        Command::Playbook(flags) => playbook::run(&flags, None),
        Command::Run(flags) => run::run(&flags),
        Command::Plugin(command) => print(plugin::run(command)),
        Command::Doc(flags) => print(doc::run(&flags)),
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
