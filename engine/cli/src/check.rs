//! `drover check`: what in a repository drover can run, and how. It runs none of it.

mod files;
mod findings;
mod report;
mod tasks;
mod templates;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, ValueEnum};
use drover_document::absolute_path;
use drover_runner::{Abort, Events, Exit, Options};
use drover_settings::{Environment, Settings};
use drover_value::{Diagnostic, Result};

use self::files::Repository;
use self::findings::Findings;
use crate::flags::Engine;
use crate::terminal::{self, Terminal};
use crate::{engine, writing};

#[derive(Args)]
pub struct Flags {
    /// A repository, a role or a playbook
    #[arg(default_value = ".")]
    path: PathBuf,
    #[arg(long, default_value = "text")]
    format: Format,
    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,

    #[command(flatten)]
    engine: Engine,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(flags: &Flags) -> Exit {
    engine::reporting(&Terminal::new(None), |events| check(flags, events))
}

fn check(flags: &Flags, events: &Events) -> Result<Exit, Abort> {
    let (repository, findings) =
        (Repository::read(&absolute_path(&flags.path)?)?, Arc::new(Findings::default()));
    let heard = findings.clone();
    let options = Options { survey: Some(Arc::new(move |cause| heard.refuse(cause))), ..Options::default() };
    let settings = settings(flags, &repository.root, &findings, events)?;
    let run = engine::assemble(&flags.engine, &repository.projects(), settings, options, events)?;
    let outside = tasks::survey(&run, &repository, &findings);
    templates::survey(&run, &repository, &outside, &findings);
    let report = findings.report(&run, &repository);
    let text = match flags.json || flags.format == Format::Json {
        true => writing::json(&report.to_value())?,
        false => terminal::printable(&report.to_text()).into_owned(),
    };
    terminal::print(text.as_bytes())?;
    Ok(if report.problems.is_empty() { Exit::Success } else { Exit::Failed })
}

/// The repository's own, without those that would run a program or write a file. Flags bring them back.
fn settings(flags: &Flags, root: &Path, findings: &Findings, events: &Events) -> Result<Settings> {
    let environment = Environment { current_dir: root.to_owned(), ..Environment::of_process()? };
    let mut settings =
        Settings::load_enduring(&environment, &events.warner(), &|cause: Diagnostic| findings.refuse(cause))?;
    let (inventory, vault) = (&mut settings.inventory, &mut settings.vault);
    (inventory.sources, inventory.caches_facts) = Default::default();
    (inventory.unparsed_is_failed, inventory.unparsed_warning) = (false, false);
    (vault.ask, vault.password_file, vault.identities, vault.secrets_files) = Default::default();
    flags.engine.override_settings(&mut settings).map(|()| settings)
}
