//! What one task does for one host: loop items, delegate, condition, arguments, run, judge, record
//! and report. Every task takes this way, under every strategy.

mod arguments;
mod assignment;
mod current_task;
mod debugger;
mod delegation;
mod item;
mod judging;
mod looping;
mod overlapping;
mod registering;
mod report;

use std::collections::HashSet;
use std::sync::Arc;

use drover_grants::Ceilings;
use drover_inventory::Host;
use drover_playbook::Keyword;
use drover_plugin::event::{Event, Outcome, Status};
use drover_template::Scope;
use drover_value::{Diagnostic, Map, Result, Value};
use drover_vars::{CURRENT_TASK, Change, View};
use parking_lot::Mutex;

use crate::Run;
use crate::strategy::Strategy;
pub(crate) use assignment::{Assignment, view_at};
use current_task::CurrentTask;
use debugger::Amendments;
pub(crate) use debugger::Debugging;
pub(crate) use delegation::Delegation;
use report::add_warnings;
pub(crate) use report::{Effect, IncludeRequest, Report};

pub(crate) struct Job<'a> {
    pub assignment: &'a Assignment,
    pub host: &'a Arc<Host>,
    pub emit: &'a (dyn Fn(Event) + Sync),
    current: Arc<CurrentTask>,
    /// Those that the next result is to list.
    warnings: Mutex<Vec<Value>>,
    amendments: Amendments,
    /// What earlier items have asked of the inventory, which changes only after the task.
    pub requested: Mutex<HashSet<Value>>,
}

/// What the strategy needs to know of a finished job.
pub(crate) struct Completion {
    pub status: Status,
    pub ignored: bool,
    /// Whether callbacks were told. What they weren't is not counted either.
    pub reported: bool,
    pub result: Map,
    pub effects: Vec<Effect>,
}

impl<'a> Job<'a> {
    pub fn new(assignment: &'a Assignment, host: &'a Arc<Host>, emit: &'a (dyn Fn(Event) + Sync)) -> Self {
        let (current, warnings, amendments, requested) = Default::default();
        Self { assignment, host, emit, current, warnings, amendments, requested }
    }

    /// For one item of a loop, on another thread.
    fn for_item(&self, current: Arc<CurrentTask>) -> Self {
        Self {
            current,
            amendments: self.amendments.clone(),
            ..Self::new(self.assignment, self.host, self.emit)
        }
    }

    fn offer_results(&self, view: &mut View) {
        view.set_local(CURRENT_TASK, Value::Lazy(self.current.clone()));
    }

    fn view(&self) -> Result<View> {
        let mut view = self.assignment.view(self.host)?;
        self.offer_results(&mut view);
        self.amendments
            .variables
            .iter()
            .for_each(|(name, value)| view.set_local(name.clone(), value.clone()));
        Ok(view)
    }

    fn run_once(&self) -> Completion {
        let Assignment { task, shown, .. } = self.assignment;
        let visible = !task.is_implicit_flush();
        let mut report = Report::default();
        if visible && task.action.meta().is_none() {
            (self.emit)(Event::HostStart { host: self.host.name.clone(), task: shown.clone() });
        }
        let registered = match self.view() {
            Ok(mut view) => {
                report = self.repeat(&mut view);
                self.registered(&mut report, Some(view))
            }
            Err(cause) => {
                report.fail(cause);
                self.registered(&mut report, None)
            }
        };
        self.check_notifications(&mut report);
        self.record(&report, registered);
        let aborts = report.effects.iter().any(|effect| matches!(effect, Effect::Abort(_)));
        let reported = visible && !aborts && self.announce_meta(&report);
        if reported {
            self.publish(&report, None);
        }
        let (status, ignored) = (report.status(), report.ignored);
        Completion { status, ignored, reported, result: report.result, effects: report.effects }
    }

    pub fn engine(&self) -> &Arc<Run> {
        self.assignment.batch.run()
    }

    /// Says nothing under `no_log`.
    pub fn warn(&self, warning: Diagnostic) {
        self.warnings.lock().push(warning.message.as_str().into());
        self.engine().services.warn(&self.assignment.occasion(self.host), warning);
    }

    /// A line for `-vvv` and the like.
    pub fn log(&self, verbosity: u8, line: impl FnOnce() -> String) {
        if let Some(line) =
            self.engine().services.for_verbosity(verbosity, || format!("<{}> {}", self.host.name, line()))
        {
            (self.emit)(Event::Log(line));
        }
    }

    fn list_warnings(&self, report: &mut Report) {
        add_warnings(&mut report.result, std::mem::take(&mut self.warnings.lock()));
    }

    pub fn ceilings(&self) -> &Ceilings {
        &self.engine().services.policy.ceilings
    }

    /// Starts a meta task in the callbacks' eyes, unless it acts on the play and another host has.
    fn announce_meta(&self, report: &Report) -> bool {
        let Assignment { task, shown, batch, .. } = self.assignment;
        let Some(meta) = task.action.meta() else { return true };
        let shared =
            meta.acts_on_play() && batch.play.strategy != Strategy::Linear && report.status() == Status::Ok;
        if shared && !batch.reported.lock().insert(task.id) {
            return false;
        }
        (self.emit)(self.assignment.start());
        (self.emit)(Event::HostStart { host: self.host.name.clone(), task: shown.clone() });
        true
    }

    /// Only a change notifies. In a loop, one changed item does so for all the items.
    fn check_notifications(&self, report: &mut Report) {
        let changed = report.status() == Status::Changed;
        report.effects.retain(|effect| changed || effect.notification().is_none());
        let (run, task) = (self.engine(), &self.assignment.task);
        let mut names = report.effects.iter().filter_map(Effect::notification);
        let handlers = || self.assignment.batch.handlers.read();
        if let Some(name) = names.find(|name| handlers().reached_by(name).is_empty()) {
            let unknown = handlers().unknown(name).at(name.origin()).at(&task.origin);
            if run.settings().error_on_missing_handler {
                report.effects.push(Effect::Abort(unknown.into()));
            } else {
                run.events().warn(unknown);
            }
        }
    }

    /// Stores what the host has learned. What one host runs for all, all learn.
    fn record(&self, report: &Report, registered: Map) {
        let Assignment { task, batch, once, .. } = self.assignment;
        let store = self.engine().store();
        let learn = |change: &Change| match *once && task.action.meta().is_none() {
            true => batch.members.iter().for_each(|member| store.record(&member.host.name, change)),
            false => store.record(&self.host.name, change),
        };
        if matches!(report.status(), Status::Ok | Status::Changed) {
            for effect in &report.effects {
                match effect {
                    Effect::Learn(change) => learn(change),
                    Effect::Teach(delegate, change) => store.record(delegate, change),
                    _ => {}
                }
            }
        }
        if !registered.is_empty() {
            learn(&Change::Set(registered));
        }
    }

    /// Tells the callbacks a result: an item's if it has a label, and else the task's.
    fn publish(&self, report: &Report, label: Option<Value>) {
        let diff =
            report.result.get("diff").filter(|diff| report.shows_diff && !report.no_log && diff.is_truthy());
        if let Some(diff) = diff.filter(|_| report.status() == Status::Changed).cloned() {
            (self.emit)(Event::Diff {
                host: self.host.name.clone(),
                task: self.assignment.shown.clone(),
                diff,
            });
        }
        let event = if label.is_some() { Event::ItemResult } else { Event::HostResult };
        (self.emit)(event(self.outcome(report, label)));
    }

    fn outcome(&self, report: &Report, label: Option<Value>) -> Outcome {
        Outcome {
            host: self.host.name.clone(),
            task: self.assignment.shown.clone(),
            status: report.status(),
            delegate: report.delegate.clone().filter(|delegate| delegate.name != self.host.name),
            label: label.map(|label| report.shown_label(label)),
            result: report.shown_result(),
            looped: report.looped,
            verbose: report.verbose && !report.no_log,
            ignored: report.ignored,
            error: report.shown_error().map(|error| error.at(&self.assignment.task.origin)),
        }
    }

    pub fn announce_poll(&self, report: &Report, view: &View, job: &str, finished: bool) {
        let mut shown = Report { result: report.result.clone(), ..Report::default() };
        self.classify(&mut shown, view);
        (self.emit)(Event::AsyncPoll { outcome: self.outcome(&shown, None), job: job.into(), finished });
    }

    /// Evaluates the keywords that say how a result is taken, whatever has gone wrong before.
    fn classify(&self, report: &mut Report, view: &View) {
        let (keywords, scope) = (self.assignment.task.keywords(), view.scope());
        match keywords.flag(Keyword::NoLog, &scope) {
            Ok(no_log) => report.no_log |= no_log.unwrap_or(self.engine().settings().no_log),
            Err(cause) => {
                self.engine().events().warn(cause.clone().during("The task's output is hidden"));
                report.no_log = true;
                if report.status() != Status::Skipped {
                    report.fail(cause);
                }
            }
        }
        report.ignored = match report.status() {
            Status::Failed => self.is_set(Keyword::IgnoreErrors, &scope),
            Status::Unreachable => self.is_set(Keyword::IgnoreUnreachable, &scope),
            _ => false,
        };
    }

    fn is_set(&self, keyword: Keyword, scope: &Scope) -> bool {
        let flag = self.assignment.task.keywords().flag(keyword, scope);
        flag.map_err(|cause| self.engine().events().warn(cause)).is_ok_and(|flag| flag == Some(true))
    }
}
