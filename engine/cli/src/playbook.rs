//! `drover playbook`.

mod flags;
mod listing;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_playbook::{Playbook, find_playbook};
use drover_plugin::{Callback, Channel, Console};
use drover_runner::{Abort, Events, Exit, Options};
use drover_settings::Settings;
use drover_value::{Diagnostic, Map, Result};

pub use self::flags::Flags;
use crate::engine;
use crate::progress::Progress;
use crate::terminal::Terminal;

/// Stands in for the terminal and adds to the command line, for a plugin's test.
pub struct Harness {
    pub console: Arc<dyn Console>,
    pub variables: Map,
    pub observer: Box<dyn Callback>,
}

pub fn run(flags: &Flags, harness: Option<Harness>) -> Exit {
    let console =
        harness.as_ref().map_or_else(|| Arc::new(Terminal::new(None)) as _, |own| own.console.clone());
    engine::reporting(&*console, |events| play(flags, harness, events))
}

fn play(flags: &Flags, harness: Option<Harness>, events: &Events) -> Result<Exit, Abort> {
    let mut settings = engine::settings(&flags.engine, events)?;
    flags.override_settings(&mut settings);
    let located = flags.playbooks.iter().map(|path| locate(path, &settings)).collect::<Result<Vec<_>>>()?;
    let (console, extra_variables, observer) = match harness {
        Some(Harness { console, variables, observer }) => (console, variables, Some(observer)),
        None => {
            let terminal = Arc::new(Terminal::new(Some(&settings)));
            (terminal.clone() as _, Map::new(), Progress::show_on(&terminal, &settings))
        }
    };
    let mut options = Options {
        check: flags.tasks.check,
        live: flags.tasks.live,
        start_at_task: flags.start_at_task.clone(),
        step: flags.step,
        extra_variables,
        ..Options::default()
    };
    if !flags.only_lists() {
        options.passwords = flags.tasks.connection.passwords(&settings.connection, events)?;
    }
    let projects = Vec::from_iter(located.iter().map(|(path, _)| path.with_file_name(".")));
    let run = engine::assemble(&flags.engine, &projects, settings, options, events)?;
    run.check_limit()?;
    let read = |(path, collection): &(PathBuf, _)| {
        Playbook::read(&run.reader, path, *collection).map_err(Abort::unreadable)
    };
    let playbooks = located.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    if flags.only_lists() {
        for playbook in &playbooks {
            console.write(Channel::Stdout, &listing::describe(playbook, &run, flags)?, None);
            console.flush();
        }
        return Ok(Exit::Success);
    }
    let mut audience = run.start_callbacks(&console, "ansible.builtin.default")?;
    audience.background.extend(observer);
    Ok(engine::execute(run, playbooks, audience)?)
}

/// The file, and the collection if the name is one of a collection's playbooks.
fn locate<'a>(name: &'a Path, settings: &Settings) -> Result<(PathBuf, Option<&'a str>)> {
    match name.to_str().and_then(|name| find_playbook(&settings.collections_path, name)) {
        Some((path, collection)) => Ok((path, Some(collection))),
        None if name.exists() && !name.is_dir() => Ok((name.to_owned(), None)),
        None => Err(Diagnostic::new(format!("the playbook: {} could not be found", name.display()))),
    }
}
