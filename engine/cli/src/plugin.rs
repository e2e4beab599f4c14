//! `drover plugin`.

mod build;
mod grant;
mod inspect;

use std::path::PathBuf;

use clap::Subcommand;
use drover_plugin::{Channel, Color, Console};
use drover_runner::Exit;
use drover_sandbox::Compiler;
use drover_value::{Diagnostic, Result};

use crate::terminal::Terminal;

#[derive(Subcommand)]
pub enum Command {
    /// Show what a package provides and requests, without running it
    Inspect {
        /// A .wasm file, or the name of a bundled plugin
        package: PathBuf,
    },
    /// Grant a package what it requests, and pin its digest
    Grant(grant::Flags),
    /// Build a Rust plugin's folder into one .wasm file
    Build(build::Flags),
    /// Compile the package on stdin. drover runs this itself.
    #[command(hide = true)]
    Compile { seconds: u64 },
}

pub fn compiler() -> Result<Compiler> {
    let program =
        std::env::current_exe().map_err(|error| Diagnostic::new(error).during("can't find drover"))?;
    Ok(Compiler { program, arguments: &["plugin", "compile"] })
}

pub fn run(command: Command) -> Exit {
    let outcome = match command {
        Command::Inspect { package } => inspect::run(&package),
        Command::Grant(flags) => grant::run(&flags),
        Command::Build(flags) => build::run(&flags),
        Command::Compile { seconds } => drover_sandbox::compile_stdin(seconds).map(|()| Vec::new()),
    };
    let terminal = Terminal::new(None);
    match outcome {
        Ok(lines) => {
            lines.iter().for_each(|line| terminal.write(Channel::Stdout, &format!("{line}\n"), None));
            terminal.flush();
            Exit::Success
        }
        Err(cause) => {
            terminal.report("ERROR", &cause, Color::Red);
            Exit::Error
        }
    }
}
