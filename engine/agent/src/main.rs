//! Runs modules on a target, for a controller at the other end of stdin and stdout.
//!
//! The bootstrap starts it in its cache folder, with the login's working directory as its argument.
//! A second argument makes it a [job](background), and is the file for the result.
//! It never leaves that folder: see [`cache`].

mod background;
mod cache;
mod dispatch;
mod escalation;
mod exchange;
mod fetch;
mod module;
mod order;
mod packages;
mod warden;
mod workers;

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use drover_value::{Diagnostic, Result};

use crate::order::Order;
use crate::packages::Packages;

/// What every exchange shares.
struct Agent {
    packages: Packages,
    order: Order,
    /// Where the login started.
    directory: PathBuf,
    is_job: bool,
}

impl Agent {
    /// Where a call's relative paths start from.
    fn start(&self, wanted: Option<OsString>) -> PathBuf {
        module::usable_directory(wanted.as_ref().map_or(&self.directory, Path::new))
    }
}

#[expect(clippy::print_stderr, reason = "the controller shows it as the cause")]
fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|word| word == warden::FLAG) {
        warden::run();
        return ExitCode::SUCCESS;
    }
    match serve() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn serve() -> Result<()> {
    let directory = std::env::args_os().nth(1).map(PathBuf::from);
    let directory =
        directory.ok_or_else(|| Diagnostic::new("this is drover's agent, which drover starts by itself"))?;
    let (input, output) = take_stdio().map_err(Diagnostic::new)?;
    let job = std::env::args_os().nth(2);
    let agent =
        Agent { packages: Packages::default(), order: Order::default(), directory, is_job: job.is_some() };
    match job {
        Some(file) => background::run(agent, input, output, file.as_ref()),
        None => dispatch::serve(agent, input, output),
    }
}

/// Moves the pipe to descriptors that no program inherits, so that none can disturb it or hold it open.
fn take_stdio() -> io::Result<(File, File)> {
    let input = io::stdin().as_fd().try_clone_to_owned()?;
    let output = io::stdout().as_fd().try_clone_to_owned()?;
    let null = File::options().read(true).write(true).open("/dev/null")?;
    rustix::stdio::dup2_stdin(&null)?;
    rustix::stdio::dup2_stdout(&null)?;
    Ok((input.into(), output.into()))
}
