//! Loops whose items overlap in time: as a [convoy](crate::convoy), or under `loop_control.parallel`.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use drover_playbook::{ActionKind, Keyword};
use drover_vars::{CURRENT_TASK, Tripwire, View};
use parking_lot::Mutex;
use rustix::process::{Resource, getrlimit};
use tokio::runtime::Handle;

use super::looping::{Round, Tally};
use super::{Effect, Job};
use crate::STACK_SIZE;
use crate::connection::Sources;
use crate::convoy::{self, Convoy, Place};

/// The threads that all hosts' convoys have between them.
static HELPERS: AtomicUsize = AtomicUsize::new(0);

/// An item that is under way may hold a file open.
const DESCRIPTORS_FOR_EACH: u64 = 16;
const MOST_HELPERS: u64 = 1024;

/// Lets the other threads go if its own panics.
struct Escort<'a>(&'a Convoy);

impl Drop for Escort<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.abandon();
        }
    }
}

impl Job<'_> {
    /// Not with the keywords by which an item's result, or its time, decides what is sent next.
    pub(super) fn suits_convoy(&self, round: &Round, view: &View) -> bool {
        let (run, task) = (self.engine(), &self.assignment.task);
        let keywords = task.keywords();
        let is_local =
            || Sources { run, name: &self.host.name, view, keywords, scope: &view.scope() }.is_local();
        matches!(task.action.kind, ActionKind::Module(_))
            && !task.action.answers_to("gather_facts")
            && [Keyword::Async, Keyword::Retries, Keyword::Timeout, Keyword::Until]
                .iter()
                .all(|own| keywords.stated(*own).is_none())
            && [Keyword::BreakWhen, Keyword::Pause]
                .iter()
                .all(|own| round.repeat.control.stated(*own).is_none())
            && run.settings().task_timeout == 0
            && (keywords.stated(Keyword::DelegateTo).is_some() || !is_local())
    }

    pub(super) fn in_convoy(&self, round: &Round, tally: &Mutex<Tally>) {
        let convoy = Arc::new(Convoy::default());
        let most = (getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX) / DESCRIPTORS_FOR_EACH)
            .min(MOST_HELPERS);
        let wanted = round.items.len().min(convoy::LENGTH) - 1;
        let share = |busy: usize| wanted.min((most as usize).saturating_sub(busy));
        let helpers = share(HELPERS.update(Ordering::Relaxed, Ordering::Relaxed, |busy| busy + share(busy)));
        with_helpers(helpers, |is_helper| {
            let _escort = Escort(&convoy);
            while let Some(index) = convoy.claim(round.items.len(), is_helper) {
                self.travel(round, tally, &convoy, index);
            }
        });
        HELPERS.fetch_sub(helpers, Ordering::Relaxed);
    }

    fn travel(&self, round: &Round, tally: &Mutex<Tally>, convoy: &Arc<Convoy>, index: usize) {
        let latest = || {
            let tally = tally.lock();
            (tally.view.clone(), tally.reports.len())
        };
        let (mut view, seen) = latest();
        let tripwire = Arc::new(Tripwire::new([self.registered_names(), vec![CURRENT_TASK.into()]].concat()));
        if seen < index {
            view.arm(tripwire.clone());
        }
        let job = self.for_item(self.current.clone());
        let early = Place::take(convoy, index, seen, tripwire, || job.run_item(round, index, &mut view));
        let report = early.unwrap_or_else(|| {
            view = latest().0;
            job.run_item(round, index, &mut view)
        });
        let gave_facts = report.effects.iter().any(|effect| matches!(effect, Effect::Learn(_)));
        let mut tally = tally.lock();
        tally.view = view;
        _ = self.conclude(round, report, &mut tally);
        drop(tally);
        convoy.pass_turn(gave_facts);
    }

    /// Each item sees the variables as they were before the loop. Results are concluded in the items' order.
    pub(super) fn in_parallel(&self, round: &Round, tally: &Mutex<Tally>, width: usize) {
        let (before, next, finished) =
            (tally.lock().view.clone(), AtomicUsize::new(0), Mutex::new(BTreeMap::new()));
        let tripwire = Arc::new(Tripwire::new(self.registered_names()));
        with_helpers(width.min(round.items.len()) - 1, |_| {
            let claim =
                || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|index| *index < round.items.len());
            while let Some(index) = claim() {
                let (job, mut view) = (self.for_item(Arc::default()), before.clone());
                job.offer_results(&mut view);
                view.arm(tripwire.clone());
                let report = job.run_item(round, index, &mut view);
                let (mut tally, mut finished) = (tally.lock(), finished.lock());
                finished.insert(index, (report, view));
                while let Some((report, mut view)) = finished.remove(&tally.reports.len()) {
                    self.offer_results(&mut view);
                    tally.view = view;
                    _ = self.conclude(round, report, &mut tally);
                }
            }
        });
    }

    fn registered_names(&self) -> Vec<String> {
        self.assignment.task.register.as_ref().map(|register| register.names()).unwrap_or_default()
    }
}

/// Runs `work` here and on more threads, which it is told. One that can't be started is done without.
fn with_helpers(helpers: usize, work: impl Fn(bool) + Sync) {
    let runtime = Handle::current();
    thread::scope(|scope| {
        for _ in 0..helpers {
            let help = || {
                let _entered = runtime.enter();
                work(true);
            };
            thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, help).ok();
        }
        work(false);
    });
}
