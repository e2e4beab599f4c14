//! `drover playbook`: puts the engine together and runs it.

use std::path::PathBuf;
use std::sync::Arc;

use drover_document::Loader;
use drover_inventory::Inventory;
use drover_playbook::Playbook;
use drover_plugin::{Callback, Channel, Color, Console};
use drover_runner::{Abort, Audience, Audit, Events, Exit, Options, Parts, Run, STACK_SIZE};
use drover_sandbox::Runtime;
use drover_settings::Settings;
use drover_transport::{AgentImage, Connections};
use drover_value::{Diagnostic, Map, Result};

use crate::flags::Flags;
use crate::terminal::{Terminal, report};

/// Threads that drive pipes. Tasks have a pool of their own, as large as `forks`.
const PIPE_THREADS: usize = 2;

/// Stands in for the terminal and adds to the command line, for a plugin's test.
pub struct Harness {
    pub console: Arc<dyn Console>,
    pub variables: Map,
    pub observer: Box<dyn Callback>,
}

/// A run that has read all it needs, and can report through its callbacks.
struct Ready {
    run: Arc<Run>,
    playbooks: Vec<Playbook>,
    audience: Audience,
    forks: usize,
}

pub fn run(flags: &Flags, harness: Option<Harness>) -> Exit {
    let events = Events::default();
    let console =
        harness.as_ref().map_or_else(|| Arc::new(Terminal::new(None)) as _, |own| own.console.clone());
    let outcome = match prepare(flags, harness, &events) {
        Ok(Some(ready)) => execute(ready, &events).map_err(|error| Diagnostic::new(error).into()),
        stopped => {
            for warning in events.take_warnings() {
                report(&*console, "WARNING", &events.masked(warning), Color::BrightMagenta);
            }
            stopped.map(|_| Exit::Success)
        }
    };
    outcome.unwrap_or_else(|Abort { cause, exit }| {
        report(&*console, "ERROR", &events.masked(cause), Color::Red);
        exit
    })
}

/// Gives nothing if the flags only ask for a listing.
fn prepare(flags: &Flags, harness: Option<Harness>, events: &Events) -> Result<Option<Ready>, Abort> {
    let mut settings = Settings::load(&events.warner())?;
    flags.override_settings(&mut settings)?;
    if let Some(missing) = flags.playbooks.iter().find(|path| !path.exists() || path.is_dir()) {
        return Err(Diagnostic::new(format!("the playbook: {} could not be found", missing.display())).into());
    }
    let (console, variables, observer) = match harness {
        Some(Harness { console, variables, observer }) => (console, variables, Some(observer)),
        None => (Arc::new(Terminal::new(Some(&settings))) as _, Map::new(), None),
    };
    let forks = settings.forks;
    let mut parts = parts(flags, settings, events)?;
    parts.options.extra_variables.update(&variables);
    let run = Run::new(parts);
    run.check_limit()?;
    let read = |path: &PathBuf| Playbook::read(&run.reader, path).map_err(Abort::unreadable);
    let playbooks = flags.playbooks.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    if !flags.only_lists() {
        let mut audience = run.start_callbacks(&console)?;
        audience.background.extend(observer);
        return Ok(Some(Ready { run, playbooks, audience, forks }));
    }
    for playbook in &playbooks {
        console.write(Channel::Stdout, &crate::listing::describe(playbook, &run, flags)?, None);
        console.flush();
    }
    Ok(None)
}

fn parts(flags: &Flags, settings: Settings, events: &Events) -> Result<Parts> {
    let warn = events.warner();
    let projects = Vec::from_iter(flags.playbooks.iter().map(|playbook| playbook.with_file_name(".")));
    let policy =
        crate::policy::read(flags, &settings, crate::catalog::gather(&projects, &settings, warn.clone())?)?;
    policy.ceilings.strays(&settings.roles_path).into_iter().for_each(&*warn);
    let loader = Arc::new(Loader::under(policy.ceilings.clone(), warn.clone()));
    let options = Options {
        check: flags.check,
        live: flags.live,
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

fn execute(ready: Ready, events: &Events) -> std::io::Result<Exit> {
    let Ready { run, playbooks, audience, forks } = ready;
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(PIPE_THREADS)
        // tokio reads and writes files on this pool too, so tasks must not be able to fill it.
        .max_blocking_threads(2 * forks + PIPE_THREADS)
        .thread_stack_size(STACK_SIZE)
        .enable_all()
        .build()?;
    let delivery = events.deliver(audience)?;
    let exit = runtime.block_on(run.playbooks(&playbooks));
    events.close();
    delivery.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    runtime.shutdown_background();
    // Freeing every host's variables and every plugin would only delay the exit.
    std::mem::forget((run, playbooks));
    Ok(exit)
}
