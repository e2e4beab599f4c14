//! `drover playbook`: puts the engine together and runs it.

use std::path::PathBuf;
use std::sync::Arc;

use drover_document::Loader;
use drover_inventory::Inventory;
use drover_playbook::Playbook;
use drover_plugin::{Callback, Catalog, Channel, Color, Console, Kind};
use drover_runner::{Abort, Audit, Events, Exit, Inbox, Options, Parts, Run, STACK_SIZE};
use drover_sandbox::Runtime;
use drover_settings::Settings;
use drover_transport::{AgentImage, Connections};
use drover_value::{Diagnostic, Result, Warn};

use crate::flags::Flags;
use crate::terminal::Terminal;

/// Threads that drive pipes. Tasks have a pool of their own, as large as `forks`.
const PIPE_THREADS: usize = 2;

/// A run that has read all it needs, and can report through its callbacks.
struct Ready {
    run: Arc<Run>,
    playbooks: Vec<Playbook>,
    callbacks: Vec<Box<dyn Callback>>,
    console: Arc<dyn Console>,
    forks: usize,
}

pub fn run(flags: Flags) -> Exit {
    let (events, inbox) = Events::new();
    let terminal = Terminal::new(None);
    let show_warnings = |inbox: &Inbox| {
        inbox
            .warnings()
            .for_each(|warning| terminal.report("WARNING", &events.masked(warning), Color::BrightMagenta))
    };
    let outcome = match prepare(&flags, &events) {
        Ok(Some(ready)) => execute(ready, &events, inbox).map_err(|error| Diagnostic::new(error).into()),
        stopped => {
            show_warnings(&inbox);
            stopped.map(|_| Exit::Success)
        }
    };
    outcome.unwrap_or_else(|Abort { cause, exit }| {
        terminal.report("ERROR", &events.masked(cause), Color::Red);
        exit
    })
}

/// Gives nothing if the flags only ask for a listing.
fn prepare(flags: &Flags, events: &Events) -> Result<Option<Ready>, Abort> {
    let mut settings = Settings::load(&events.warner())?;
    flags.override_settings(&mut settings)?;
    if let Some(missing) = flags.playbooks.iter().find(|path| !path.exists() || path.is_dir()) {
        return Err(Diagnostic::new(format!("the playbook: {} could not be found", missing.display())).into());
    }
    let (console, forks): (Arc<dyn Console>, _) = (Arc::new(Terminal::new(Some(&settings))), settings.forks);
    let run = Run::new(parts(flags, settings, events)?);
    run.check_limit()?;
    let read = |path: &PathBuf| Playbook::read(&run.reader, path).map_err(Abort::unreadable);
    let playbooks = flags.playbooks.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    if !flags.only_lists() {
        return Ok(Some(Ready { callbacks: run.start_callbacks(&console)?, run, playbooks, console, forks }));
    }
    for playbook in &playbooks {
        console.write(Channel::Stdout, &crate::listing::describe(playbook, &run, flags)?, None);
        console.flush();
    }
    Ok(None)
}

fn parts(flags: &Flags, settings: Settings, events: &Events) -> Result<Parts> {
    let warn = events.warner();
    let policy = crate::policy::read(flags, &settings, catalog(flags, &settings, warn.clone())?)?;
    policy.ceilings.strays(&settings.roles_path).into_iter().for_each(&*warn);
    let loader = Arc::new(Loader::under(policy.ceilings.clone(), warn.clone()));
    let options = Options {
        check: flags.check,
        extra_variables: crate::extra_vars::read(&flags.extra_vars, &loader)?,
        limit: flags.limit.clone(),
        start_at_task: flags.start_at_task.clone(),
        step: flags.step,
        connection_password: flags.connection_password()?,
        become_password: flags.become_password(&settings)?,
    };
    let inventory = Inventory::load(&settings.inventory, &loader, &warn)?;
    if inventory.hosts().next().is_none() {
        warn(Diagnostic::new(
            "provided hosts list is empty, only localhost is available. Note that the implicit localhost does not match 'all'",
        ));
    }
    let agent = AgentImage {
        bytes: drover_bundle::AGENT,
        digest: drover_bundle::AGENT_DIGEST,
        target: drover_bundle::AGENT_TARGET,
    };
    Ok(Parts {
        policy,
        audit: flags.audit.as_deref().map(Audit::open).transpose()?,
        sandbox: Box::new(Runtime::new(settings.cache_dir.clone(), Some(crate::plugin::compiler()?))),
        connections: Connections::new(agent, settings.cache_dir.clone()),
        events: events.clone(),
        settings,
        options,
        loader,
        inventory,
    })
}

/// As in Ansible, the folders beside the playbooks come before those of the settings.
fn catalog(flags: &Flags, settings: &Settings, warn: Warn) -> Result<Catalog> {
    let catalog = Catalog::new(drover_bundle::packages()?, warn);
    for playbook in &flags.playbooks {
        catalog.add_project(&drover_document::absolute_path(&playbook.with_file_name("."))?)?;
    }
    for (kind, folders) in [
        (Kind::Module, &settings.library),
        (Kind::Filter, &settings.filter_plugins),
        (Kind::Test, &settings.test_plugins),
        (Kind::Lookup, &settings.lookup_plugins),
        (Kind::Callback, &settings.callback_plugins),
    ] {
        folders.iter().try_for_each(|folder| catalog.add_folder(kind, folder))?;
    }
    Ok(catalog)
}

fn execute(ready: Ready, events: &Events, inbox: Inbox) -> std::io::Result<Exit> {
    let Ready { run, playbooks, callbacks, console, forks } = ready;
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(PIPE_THREADS)
        // tokio reads and writes files on this pool too, so tasks must not be able to fill it.
        .max_blocking_threads(2 * forks + PIPE_THREADS)
        .thread_stack_size(STACK_SIZE)
        .enable_all()
        .build()?;
    let delivery = inbox.deliver(callbacks, console)?;
    let exit = runtime.block_on(run.playbooks(&playbooks));
    events.close();
    delivery.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    runtime.shutdown_background();
    // Freeing every host's variables and every plugin would only delay the exit.
    std::mem::forget((run, playbooks));
    Ok(exit)
}
