//! `drover plugin`.

mod build;
mod grant;
mod inspect;
mod new;
mod registry;
mod test;

use std::path::PathBuf;

use clap::Subcommand;
use drover_authoring::Project;
use drover_plugin::Platform;
use drover_sandbox::Compiler;
use drover_value::{Diagnostic, Result};

pub use inspect::requests;

#[derive(Subcommand)]
pub enum Command {
    /// Make a working plugin in a new folder
    New(new::Flags),
    /// Build a plugin's folder into one .wasm file
    Build(build::Flags),
    /// Build a plugin's folder, and run the cases in its tests/ folder
    Test(test::Flags),
    /// Put the SDK and the contract in DIR/.drover for an editor, without building
    Sdk {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Show what a package provides and requests, without running it
    Inspect {
        /// A .wasm file, or the name of a bundled plugin
        package: PathBuf,
    },
    /// Grant a package what it requests, and pin its digest
    Grant(grant::Flags),
    /// Download a package, by its digest, from an OCI registry or a URL
    Install(registry::Install),
    /// Push a package to an OCI registry
    Publish(registry::Publish),
    /// Compile the package on stdin. drover runs this itself.
    #[command(hide = true)]
    Compile {
        seconds: u64,
        target: String,
        #[arg(action = clap::ArgAction::Set)]
        is_cramped: bool,
    },
    /// Run one case in the current folder, and print what is wrong. drover runs this itself.
    #[command(hide = true)]
    Case { package: PathBuf, file: PathBuf, position: usize },
}

pub fn drover() -> Result<PathBuf> {
    std::env::current_exe().map_err(|error| Diagnostic::new(error).during("can't find drover"))
}

pub fn compiler() -> Result<Compiler> {
    Ok(Compiler { program: drover()?, arguments: &["plugin", "compile"] })
}

/// Gives the lines to print.
pub fn run(command: Command) -> Result<Vec<String>> {
    match command {
        Command::New(flags) => new::run(&flags),
        Command::Build(flags) => build::run(&flags),
        Command::Test(flags) => test::run(&flags),
        Command::Sdk { folder } => {
            let project = Project::open(&folder)?;
            project.unpack_sdk().map(|()| vec![format!("unpacked {}", project.sdk_folder().display())])
        }
        Command::Inspect { package } => inspect::run(&package),
        Command::Grant(flags) => grant::run(&flags),
        Command::Install(flags) => registry::install(&flags),
        Command::Publish(flags) => registry::publish(&flags),
        Command::Compile { seconds, target, is_cramped } => {
            drover_sandbox::compile_stdin(seconds, &Platform { target, is_cramped }).map(|()| Vec::new())
        }
        Command::Case { package, file, position } => test::run_here(&package, &file, position),
    }
}
