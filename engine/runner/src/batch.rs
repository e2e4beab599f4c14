//! The state of the hosts that go through a play together.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use drover_inventory::Host;
use drover_playbook::{Additions, Context, Keyword, Role, RoleKey, Steps};
use drover_value::{Map, Value};
use drover_vars::TaskLayers;
use indexmap::IndexSet;
use parking_lot::{Mutex, RwLock};
use tokio::sync::Semaphore;

use crate::Run;
use crate::handlers::{Handlers, Notifications};
use crate::play::PlayRun;

pub(crate) struct Batch {
    pub play: Arc<PlayRun>,
    /// Without those that earlier plays lost.
    pub members: Vec<Arc<Member>>,
    /// With them.
    pub size: usize,
    pub handlers: RwLock<Handlers>,
    /// What each include has brought in, by its task, its arguments and its loop's variables.
    pub inclusions: Mutex<HashMap<(u64, String), (String, Steps)>>,
    /// Under a strategy whose hosts go their own ways: the limit of each task that has `throttle`,
    /// and the meta tasks that have reported for the whole play.
    pub throttles: Mutex<HashMap<u64, Arc<Semaphore>>>,
    pub reported: Mutex<HashSet<u64>>,
    layers: RwLock<TaskLayers>,
    public_roles: Mutex<Vec<Arc<Role>>>,
    ending: Mutex<Option<Ending>>,
}

/// What is cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ending {
    Batch,
    Play,
    Playbook,
}

pub(crate) struct Member {
    pub host: Arc<Host>,
    pub progress: Mutex<Progress>,
}

#[derive(Default)]
pub(crate) struct Progress {
    /// How many `rescue` sections it would take to go on.
    pub failures: u8,
    /// How often `clear_host_errors` has met it, so that `always` can tell whether a failure still stands.
    pub pardons: u32,
    /// It is unreachable or has ended, and runs not even `always`.
    pub gone: bool,
    /// The role that `end_role` is taking it out of.
    pub leaving: Option<Arc<Role>>,
    pub notifications: Notifications,
    /// The roles in which it has run a task, and those of them that it has finished.
    pub started_roles: HashSet<RoleKey>,
    pub finished_roles: HashSet<RoleKey>,
}

impl Progress {
    pub fn is_running(&self) -> bool {
        self.failures == 0 && !self.gone && self.leaving.is_none()
    }
}

impl Batch {
    pub fn new(play: &Arc<PlayRun>, hosts: &[Arc<Host>]) -> Arc<Self> {
        play.roster.lock().start_batch(hosts.iter().map(|host| host.name.clone()));
        let present = hosts.iter().filter(|host| !play.run.standing.lock().is_out(&host.name));
        let batch = Self {
            members: present
                .map(|host| Arc::new(Member { host: host.clone(), progress: Mutex::default() }))
                .collect(),
            size: hosts.len(),
            layers: RwLock::new(play.layers.clone()),
            play: play.clone(),
            handlers: RwLock::default(),
            inclusions: Mutex::default(),
            throttles: Mutex::default(),
            reported: Mutex::default(),
            public_roles: Mutex::default(),
            ending: Mutex::default(),
        };
        batch.add(&play.play.additions);
        Arc::new(batch)
    }

    pub fn run(&self) -> &Arc<Run> {
        &self.play.run
    }

    /// Takes in the handlers and the public roles of the play, or of something that it includes.
    pub fn add(&self, additions: &Additions) {
        let mut roles = self.public_roles.lock();
        roles.extend(additions.public_roles.iter().cloned());
        let mut layers = self.layers.write();
        additions.public_roles.iter().for_each(|role| role.expose(&mut layers));
        layers.magic.update(&role_names(&roles, &self.play.play.listed_roles));
        drop(layers);
        for handlers in &additions.handlers {
            let named = Handlers::name(handlers, self);
            self.handlers.write().add(named);
        }
    }

    /// The variables that the playbook gives whatever stands in `context`.
    pub fn layers(&self, context: &Context) -> TaskLayers {
        let mut layers = context.layers(&self.layers.read());
        layers.magic.update(&self.play.roster.lock().variables());
        layers.fallbacks = crate::connection::fallbacks(&context.keywords, self.run().settings());
        let environment = context.keywords.all(Keyword::Environment).map(|stated| stated.value.clone());
        layers.fallbacks.insert("environment", Value::from_iter(environment));
        layers
    }

    /// The play's variables alone.
    pub fn play_layers(&self) -> TaskLayers {
        self.layers.read().clone()
    }

    pub fn end(&self, ending: Ending) {
        let mut current = self.ending.lock();
        *current = (*current).max(Some(ending));
    }

    pub fn has_ended(&self) -> bool {
        self.ending.lock().is_some()
    }

    /// Carries the failures over to later plays. A batch that has lost every host ends the playbook.
    pub fn finish(&self) -> Option<Ending> {
        let mut standing = self.run().standing.lock();
        let failed = self.members.iter().filter(|member| member.progress.lock().failures > 0);
        standing.failed.extend(failed.map(|member| member.host.name.clone()));
        if self.members.iter().filter(|member| standing.is_out(&member.host.name)).count() == self.size {
            self.end(Ending::Playbook);
        }
        *self.ending.lock()
    }
}

fn role_names(public: &[Arc<Role>], listed: &[Arc<Role>]) -> Map {
    let is_private = |role: &&Arc<Role>| !public.iter().any(|public| Arc::ptr_eq(public, role));
    let roles = || listed.iter().filter(is_private).chain(public);
    let own = Value::from_iter(roles().map(|role| role.name.clone()));
    let dependencies: IndexSet<_> = roles().flat_map(|role| role.dependencies.iter().cloned()).collect();
    let all: IndexSet<_> =
        roles().map(|role| role.name.clone()).chain(dependencies.iter().cloned()).collect();
    Map::new()
        .with("ansible_role_names", Value::from_iter(all))
        .with("ansible_play_role_names", own.clone())
        .with("ansible_dependent_role_names", Value::from_iter(dependencies))
        .with("role_names", own)
}
