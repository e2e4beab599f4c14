//! Puts the engine together for a command, and runs it.

use std::path::PathBuf;
use std::sync::Arc;

use drover_bundle::Agent;
use drover_document::Loader;
use drover_playbook::Playbook;
use drover_plugin::{Catalog, Color, Console, Policy};
use drover_runner::{Abort, Audience, Audit, Events, Exit, Options, Parts, Run, STACK_SIZE};
use drover_settings::Settings;
use drover_transport::{AgentImage, Connections};
use drover_value::{Diagnostic, Result};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::catalog::Inquiry;
use crate::flags::Engine;
use crate::flags::vault::Purpose;
use crate::interruption;
use crate::terminal::report;

/// Threads that drive pipes. Tasks have a pool of their own, as large as `forks`.
const PIPE_THREADS: usize = 2;

/// Runs a command, and shows the warnings and the error that no callback has.
pub fn reporting(console: &dyn Console, command: impl FnOnce(&Events) -> Result<Exit, Abort>) -> Exit {
    let events = Events::default();
    let outcome = command(&events);
    for warning in events.take_warnings() {
        report(console, "WARNING", &events.masked(warning), Color::BrightMagenta);
    }
    outcome.unwrap_or_else(|Abort { cause, exit }| {
        report(console, "ERROR", &events.masked(cause), Color::Red);
        exit
    })
}

pub fn settings(flags: &Engine, events: &Events) -> Result<Settings> {
    let mut settings = Settings::load(&events.warner())?;
    settings
        .log_path
        .iter()
        .for_each(|path| crate::log_file::open(path).unwrap_or_else(|cause| events.warn(cause)));
    flags.override_settings(&mut settings).map(|()| settings)
}

/// `projects` are the playbooks' folders. The flags' limit and variables are added to `options`.
pub fn assemble(
    flags: &Engine,
    projects: &[PathBuf],
    mut settings: Settings,
    mut options: Options,
    events: &Events,
) -> Result<Arc<Run>> {
    let warn = events.warner();
    let own_collections =
        projects.iter().map(|project| drover_document::absolute_path(&project.join("collections")));
    settings.collections_path.splice(..0, own_collections.collect::<Result<Vec<_>>>()?);
    let sandbox = crate::catalog::sandbox(&settings)?;
    let policy = crate::policy::read(flags, projects, &settings, Catalog::new(Vec::new(), warn.clone()))?;
    let audit = flags.audit.as_deref().map(Audit::open).transpose()?.map(Arc::new);
    let inquiry =
        Inquiry { sandbox: sandbox.clone(), policy: policy.clone(), audit: audit.clone(), documents: false };
    let catalog = Arc::new(crate::catalog::gather(projects, &settings, inquiry, warn.clone())?);
    let policy = Policy { catalog, ..policy };
    policy.check()?;
    policy.ceilings.strays(&settings.roles_path).into_iter().for_each(&*warn);
    let keyring = flags.vault.keyring(Purpose::Running, &settings.vault, events)?;
    let mut loader = Loader::under(policy.ceilings.clone(), warn.clone()).with_keyring(keyring);
    loader.duplicate_keys = settings.duplicate_dict_key;
    let loader = Arc::new(loader);
    for path in &settings.vault.secrets_files {
        events.hide(&crate::secrets_file::read(path, &Loader::new(warn.clone()))?);
    }
    options.extra_variables.update(&crate::extra_vars::read(
        &flags.extra_vars,
        &loader,
        settings.inventory.hash_behaviour,
    )?);
    options.limit.clone_from(&flags.inventory.limit);
    options.flush_cache = flags.inventory.flush_cache;
    options.folder.clone_from(&policy.ceilings.project);
    let agents = drover_bundle::AGENTS.iter();
    let agents = agents.map(|&Agent { target, bytes, digest }| AgentImage { target, bytes, digest });
    raise_descriptor_limit();
    Run::new(Parts {
        policy,
        audit,
        sandbox,
        connections: Connections::new(agents.collect(), settings.cache_dir.clone()),
        events: events.clone(),
        settings,
        options,
        loader,
    })
}

/// The usual limit has room for some 120 connections. If it can't be raised, they take turns.
fn raise_descriptor_limit() {
    const WANTED: u64 = 16_384;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let current = current.map(|current| current.max(WANTED).min(maximum.unwrap_or(u64::MAX)));
    setrlimit(Resource::Nofile, Rlimit { current, maximum }).unwrap_or_default();
}

/// For a command that only looks at variables.
pub fn without_playbook(flags: &Engine, folder: Option<&PathBuf>, events: &Events) -> Result<Arc<Run>> {
    let settings = settings(flags, events)?;
    let folder = drover_document::absolute_path(
        folder.or(settings.playbook_dir.as_ref()).map_or(".".as_ref(), |own| own),
    )?;
    let run = assemble(flags, std::slice::from_ref(&folder), settings, Options::default(), events)?;
    run.store().enter_playbook(&folder).map(|()| run)
}

pub fn execute(run: Arc<Run>, playbooks: Vec<Playbook>, audience: Audience) -> Result<Exit> {
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(PIPE_THREADS)
        // tokio reads and writes files on this pool too, so tasks must not be able to fill it.
        .max_blocking_threads(2 * run.settings().forks + PIPE_THREADS)
        .thread_stack_size(STACK_SIZE)
        .enable_all()
        .build()
        .map_err(Diagnostic::new)?;
    let delivery = run.events().deliver(audience).map_err(Diagnostic::new)?;
    let playbooks = Arc::<[_]>::from(playbooks);
    let signalled = {
        let _entered = runtime.enter();
        interruption::watch().map_err(Diagnostic::new)?
    };
    let exit = runtime.block_on(run.playbooks(playbooks.clone(), signalled));
    if exit == Exit::Interrupted {
        interruption::end_descendants();
    }
    run.events().close();
    delivery.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    runtime.shutdown_background();
    // Freeing every host's variables and every plugin would only delay the exit.
    std::mem::forget((run, playbooks));
    Ok(exit)
}
