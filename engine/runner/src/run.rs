//! One invocation: its playbooks, in order, against one inventory.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use drover_document::Loader;
use drover_inventory::{Host, Inventory};
use drover_playbook::{Play, Playbook, Reader, TagSelection};
use drover_plugin::event::Event;
use drover_plugin::{Console, Modes, Policy, Sandbox};
use drover_settings::Settings;
use drover_template::Templar;
use drover_transport::Connections;
use drover_value::{Class, Diagnostic, Map, Result, Value};
use drover_vars::{RunVariables, Store};
use parking_lot::Mutex;

use crate::play::PlayRun;
use crate::plugins::Services;
use crate::standing::Standing;
use crate::{Audience, Audit, Events, Options};

/// For every thread that evaluates templates or calls plugins. It is address space, not memory.
pub const STACK_SIZE: usize = 64 << 20;

/// The release of ansible-core whose behaviour drover has, as `ansible_version` gives it.
const ANSIBLE_VERSION: [u32; 3] = [2, 22, 0];

/// How a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success,
    Error,
    Failed,
    Unreachable,
    /// A playbook, or something that it includes, can't be read.
    Unreadable,
}

impl Exit {
    /// `ansible-playbook`'s exit code.
    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Error => 1,
            Self::Failed => 2,
            Self::Unreachable | Self::Unreadable => 4,
        }
    }
}

/// An error that ends the run at once, with no recap.
#[derive(Debug)]
pub struct Abort {
    pub cause: Diagnostic,
    pub exit: Exit,
}

impl Abort {
    pub fn unreadable(cause: Diagnostic) -> Self {
        Self { exit: if cause.class == Class::NotFound { Exit::Error } else { Exit::Unreadable }, cause }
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
    pub inventory: Inventory,
    pub policy: Policy,
    pub audit: Option<Audit>,
    pub sandbox: Box<dyn Sandbox>,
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
}

impl Run {
    pub fn new(parts: Parts) -> Arc<Self> {
        let Parts { settings, options, loader, inventory, mut policy, audit, sandbox, connections, events } =
            parts;
        policy.reserved.extend(audit.as_ref().map(|audit| audit.path.clone()));
        let tags = TagSelection::new(settings.tags_run.clone(), settings.tags_skip.clone());
        let variables = RunVariables {
            extra: options.extra_variables.clone(),
            magic: magic_variables(&settings, &options, &tags),
            inject_facts: settings.inject_facts_as_vars,
        };
        let store = Store::new(Templar::new(events.warner()), loader.clone(), inventory, variables);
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
        });
        Arc::new(Self {
            reader: services.reader(),
            tags,
            seeking: AtomicBool::new(options.start_at_task.is_some()),
            stepping: Mutex::new(options.step),
            options,
            services,
            connections,
            standing: Mutex::default(),
        })
    }

    /// The stdout callback, and then the others that are enabled.
    pub fn start_callbacks(&self, console: &Arc<dyn Console>) -> Result<Audience> {
        let (Options { check, live, .. }, settings) = (&self.options, self.settings());
        let modes =
            Modes { check: *check, diff: settings.diff_always, verbosity: settings.verbosity, live: *live };
        self.services.start_callbacks(console, modes)
    }

    /// Refuses a `--limit` that leaves no host of an inventory that has some.
    pub fn check_limit(&self) -> Result<()> {
        let inventory = self.services.store.inventory();
        match self.limit(&inventory)? {
            Some(limit) if limit.is_empty() && inventory.hosts().next().is_some() => Err(Diagnostic::new(
                "Specified inventory, host pattern and/or --limit leaves us with no hosts to target.",
            )),
            _ => Ok(()),
        }
    }

    /// A play's name, patterns and hosts, without running it.
    pub fn preview(self: &Arc<Self>, play: &Arc<Play>) -> Result<(String, Vec<String>, Vec<Arc<Host>>)> {
        let PlayRun { name, patterns, hosts, .. } = PlayRun::new(self, play)?;
        Ok((name, patterns, hosts))
    }

    /// Needs a multi-threaded runtime whose threads have [`STACK_SIZE`].
    pub async fn playbooks(self: &Arc<Self>, playbooks: &[Playbook]) -> Exit {
        let outcome = self.each_playbook(playbooks).await;
        let recorded = self.services.audit.iter().try_for_each(Audit::check);
        let exit =
            outcome.and_then(|exit| Ok(recorded.map(|()| exit)?)).unwrap_or_else(|Abort { cause, exit }| {
                self.events().send(Event::Error(cause));
                exit
            });
        self.events().send(Event::RunEnd(exit.code()));
        self.connections.close().await;
        exit
    }

    pub(crate) fn events(&self) -> &Events {
        &self.services.events
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.services.settings
    }

    pub(crate) fn store(&self) -> &Arc<Store> {
        &self.services.store
    }

    /// The names that `--limit` leaves.
    pub(crate) fn limit(&self, inventory: &Inventory) -> Result<Option<HashSet<Arc<str>>>> {
        let Some(pattern) = &self.options.limit else { return Ok(None) };
        let hosts = inventory.select_limit(pattern, &self.events().warner())?;
        Ok(Some(hosts.iter().map(|host| host.name.clone()).collect()))
    }

    async fn each_playbook(self: &Arc<Self>, playbooks: &[Playbook]) -> Result<Exit, Abort> {
        for playbook in playbooks {
            self.events().send(Event::PlaybookStart(playbook.path.clone()));
            for play in &playbook.plays {
                let play = PlayRun::new(self, play).map_err(Abort::unreadable)?;
                if let ControlFlow::Break(()) = Arc::new(play).batches().await? {
                    break;
                }
            }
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

fn magic_variables(settings: &Settings, options: &Options, tags: &TagSelection) -> Map {
    let list = |items: &[String]| Value::from_iter(items.iter().cloned());
    let [major, minor, revision] = ANSIBLE_VERSION;
    let spelled = format!("{major}.{minor}.{revision}");
    let version = Map::new().with("string", spelled.as_str()).with("full", spelled);
    let mut magic = Map::new()
        .with("ansible_config_file", settings.config_file.as_ref().map(|path| path.display().to_string()))
        .with("ansible_version", version.with("major", major).with("minor", minor).with("revision", revision))
        .with("ansible_check_mode", options.check)
        .with("ansible_diff_mode", settings.diff_always)
        .with("ansible_forks", settings.forks)
        .with("ansible_inventory_sources", list(&settings.inventory))
        .with("ansible_skip_tags", list(&tags.skip))
        .with("ansible_run_tags", list(&tags.run))
        .with("ansible_verbosity", u32::from(settings.verbosity));
    if let Some(limit) = &options.limit {
        magic.insert("ansible_limit", limit.as_str());
    }
    magic
}
