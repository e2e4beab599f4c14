//! One invocation: its playbooks, in order, against one inventory.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use drover_document::Loader;
use drover_inventory::Host;
use drover_playbook::{Play, Playbook, Reader, TagSelection};
use drover_plugin::event::Event;
use drover_plugin::{Console, Modes, Policy, Sandbox};
use drover_settings::Settings;
use drover_transport::Connections;
use drover_value::{Class, Diagnostic, Map, Result};
use drover_vars::Store;
use parking_lot::Mutex;

use crate::actions::InventoryChange;
use crate::play::PlayRun;
use crate::plugins::Services;
use crate::standing::Standing;
use crate::{Audience, Audit, Events, Options};

/// For every thread that evaluates templates or calls plugins. It is address space, not memory.
pub const STACK_SIZE: usize = 64 << 20;

/// How a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success,
    Error,
    Failed,
    Unreachable,
    /// A playbook, or something that it includes, can't be read.
    Unreadable,
    /// The flags make no sense together.
    Usage,
    Interrupted,
}

impl Exit {
    /// `ansible-playbook`'s exit code.
    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Error => 1,
            Self::Failed => 2,
            Self::Unreachable | Self::Unreadable => 4,
            Self::Usage => 5,
            Self::Interrupted => 99,
        }
    }
}

/// An error that ends the run at once, with no recap.
#[derive(Clone, Debug)]
pub struct Abort {
    pub cause: Diagnostic,
    pub exit: Exit,
}

impl Abort {
    pub fn usage(message: impl std::fmt::Display) -> Self {
        Self { cause: Diagnostic::new(message), exit: Exit::Usage }
    }

    pub fn interrupted() -> Self {
        Self { cause: Diagnostic::new("User interrupted execution"), exit: Exit::Interrupted }
    }

    pub fn unreadable(cause: Diagnostic) -> Self {
        Self {
            exit: if matches!(cause.class, Class::NotFound | Class::Withheld) {
                Exit::Error
            } else {
                Exit::Unreadable
            },
            cause,
        }
    }
}

impl From<Diagnostic> for Abort {
    fn from(cause: Diagnostic) -> Self {
        Self { cause, exit: Exit::Error }
    }
}

/// What a run is made from.
pub struct Parts {
    pub settings: Settings,
    pub options: Options,
    pub loader: Arc<Loader>,
    pub policy: Policy,
    pub audit: Option<Arc<Audit>>,
    pub sandbox: Arc<dyn Sandbox>,
    pub connections: Connections,
    pub events: Events,
}

pub struct Run {
    pub reader: Reader,
    pub tags: TagSelection,
    pub(crate) options: Options,
    pub(crate) services: Arc<Services>,
    pub(crate) connections: Connections,
    pub(crate) standing: Mutex<Standing>,
    /// Whether `--start-at-task` is still looking for its task.
    pub(crate) seeking: AtomicBool,
    /// Whether `--step` still asks.
    pub(crate) stepping: Mutex<bool>,
    /// Those of `add_host` and `group_by`, which outlive a refresh.
    pub(crate) inventory_changes: Mutex<Vec<InventoryChange>>,
    /// Held by the debugger that has the operator's ear.
    pub(crate) floor: Mutex<()>,
}

impl Run {
    /// Reads the inventory too.
    pub fn new(parts: Parts) -> Result<Arc<Self>> {
        let Parts { settings, options, loader, mut policy, audit, sandbox, connections, events } = parts;
        policy.reserved.extend(audit.as_ref().map(|audit| audit.path.clone()));
        events.obey(&settings);
        let tags = TagSelection::new(settings.tags_run.clone(), settings.tags_skip.clone());
        let store = crate::variables::store(&settings, &options, &tags, &loader, &events)?;
        let (catalog, filter_rights) = (policy.catalog.clone(), Default::default());
        let services = Arc::new(Services {
            settings,
            store,
            catalog,
            policy,
            sandbox,
            loader,
            events,
            audit,
            filter_rights,
            survey: options.survey.clone(),
        });
        let run = Arc::new(Self {
            reader: services.reader(),
            tags,
            seeking: AtomicBool::new(options.start_at_task.is_some()),
            stepping: Mutex::new(options.step),
            inventory_changes: Mutex::default(),
            floor: Mutex::default(),
            options,
            services,
            connections,
            standing: Mutex::default(),
        });
        run.reader.warn_of_reserved(&run.options.extra_variables);
        run.load_inventory()?;
        if run.options.flush_cache {
            run.flush_facts();
        }
        Ok(run)
    }

    /// The stdout callback, and then the others that are enabled. `usual` displays where that one doesn't.
    pub fn start_callbacks(&self, console: &Arc<dyn Console>, usual: &str) -> Result<Audience> {
        let (Options { check, live, .. }, settings) = (&self.options, self.settings());
        let modes =
            Modes { check: *check, diff: settings.diff_always, verbosity: settings.verbosity, live: *live };
        self.services.start_callbacks(console, modes, &self.options.callback_options, usual)
    }

    /// A play's name, patterns and hosts, without running it.
    pub fn preview(self: &Arc<Self>, play: &Arc<Play>) -> Result<(String, Vec<String>, Vec<Arc<Host>>)> {
        let PlayRun { name, patterns, hosts, .. } = PlayRun::new(self, play, Map::new())?;
        Ok((name, patterns, hosts))
    }

    /// Needs a multi-threaded runtime whose threads have [`STACK_SIZE`]. It stops at once at an `interruption`.
    pub async fn playbooks(
        self: &Arc<Self>,
        playbooks: Arc<[Playbook]>,
        interruption: impl Future<Output = ()>,
    ) -> Exit {
        let run = self.clone();
        // On a task of its own, since a prompt blocks its thread.
        let mut running = tokio::spawn(async move { run.each_playbook(&playbooks).await });
        let outcome = tokio::select! {
            biased;
            () = interruption => Err(Abort::interrupted()),
            outcome = &mut running => outcome.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic())),
        };
        running.abort();
        self.connections.close().await;
        let recorded = self.services.audit.iter().try_for_each(|audit| audit.check());
        let exit =
            outcome.and_then(|exit| Ok(recorded.map(|()| exit)?)).unwrap_or_else(|Abort { cause, exit }| {
                self.events().send(Event::Error(cause));
                exit
            });
        self.events().send(Event::RunEnd(exit.code()));
        exit
    }

    pub fn events(&self) -> &Events {
        &self.services.events
    }

    pub fn settings(&self) -> &Settings {
        &self.services.settings
    }

    pub fn policy(&self) -> &Policy {
        &self.services.policy
    }

    pub fn store(&self) -> &Arc<Store> {
        &self.services.store
    }

    async fn each_playbook(self: &Arc<Self>, playbooks: &[Playbook]) -> Result<Exit, Abort> {
        self.services.log(1, || match &self.settings().config_file {
            Some(path) => format!("Using {} as config file", path.display()),
            None => "No config file found; using defaults".to_owned(),
        });
        for playbook in playbooks {
            self.events().send(Event::PlaybookStart(playbook.path.clone()));
            self.services.log(2, || format!("{} plays in {}", playbook.plays.len(), playbook.path.display()));
            for play in &playbook.plays {
                let play = PlayRun::new(self, play, self.answers(play)?).map_err(Abort::unreadable)?;
                if let ControlFlow::Break(()) = Arc::new(play).batches().await? {
                    break;
                }
            }
            self.write_retry_file(&playbook.path);
            let standing = self.standing.lock();
            self.events().send(Event::Stats(standing.recap()));
            if standing.exit() != Exit::Success {
                return Ok(standing.exit());
            }
        }
        if let Some(name) = self.options.start_at_task.as_ref().filter(|_| self.is_seeking()) {
            let cause = Diagnostic::new(format!("No matching task \"{name}\" found."));
            self.events().send(Event::Error(cause.hint("--start-at-task doesn't look inside includes")));
        }
        Ok(Exit::Success)
    }

    pub(crate) fn is_seeking(&self) -> bool {
        self.seeking.load(std::sync::atomic::Ordering::Relaxed)
    }
}
