//! Loops. The items are worked out once for each host, and live only as long as its job.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use drover_playbook::{Keyword, Keywords, Loop};
use drover_plugin::event::Status;
use drover_template::Scope;
use drover_value::{Author, Diagnostic, Fault, Map, Result, Text, Value};
use drover_vars::{View, check_variable_name};
use parking_lot::Mutex;

use super::report::sum_up;
use super::{Effect, Job, Report};

/// `loop_control`, templated for a host.
struct Control {
    item: Text,
    index: Option<Text>,
    pause: Duration,
    extended: bool,
    all_items: bool,
    parallel: usize,
}

/// The most that `parallel` may be. Each item that is under way has a thread on both sides.
const MOST_PARALLEL: usize = 1000;

/// One host's way through a loop.
pub(super) struct Round<'a> {
    pub repeat: &'a Loop,
    pub items: &'a [Value],
    control: &'a Control,
    all_items: Option<Value>,
}

/// What the concluded items have left.
pub(super) struct Tally {
    pub view: View,
    pub reports: Vec<Report>,
    /// Whether `ignore_errors` held for any.
    is_lenient: bool,
}

impl Job<'_> {
    pub(super) fn repeat(&self, view: &mut View) -> Report {
        let task = &self.assignment.task;
        // As in Ansible, a meta task acts once whatever its loop.
        let Some(repeat) = task.repeat.as_ref().filter(|_| task.action.meta().is_none()) else {
            return self.item(view, None);
        };
        let outcome = match items(repeat, view, &task.context.author) {
            // A false `when` excuses this, so it waits until that has been asked.
            Err(fault) if fault.is_undefined() => {
                return self.item(view, Some(fault.cause.at(&repeat.origin)));
            }
            Err(fault) => Err(fault.cause),
            Ok(items) if items.is_empty() => {
                let reason = "No items in the list";
                Ok(Report::skipped(reason).with("skipped_reason", reason).with("results", Vec::new()))
            }
            Ok(items) => match self.control(repeat, view) {
                Ok(control) => return self.each_item(repeat, &control, &items, view),
                Err(cause) => Err(cause),
            },
        };
        let mut report =
            outcome.unwrap_or_else(|cause| Report::failure(cause.at(&repeat.origin), "Task failed"));
        report.delegate = self.delegate_as_written();
        self.classify(&mut report, view);
        report
    }

    fn control(&self, repeat: &Loop, view: &View) -> Result<Control> {
        let control = Control::read(&repeat.control, &view.scope())?;
        let mut names = std::iter::once(&control.item).chain(&control.index);
        names.try_for_each(|name| self.ceilings().check_setting(&self.assignment.context.author, name))?;
        Ok(control)
    }

    fn each_item(&self, repeat: &Loop, control: &Control, items: &[Value], view: &mut View) -> Report {
        if view.defined(&control.item).is_some() {
            let warning = Diagnostic::new(format!("The variable '{}' is already in use.", control.item));
            self.engine()
                .events()
                .warn(warning.at(&repeat.origin).hint("set loop_control's loop_var to another name"));
        }
        let all_items = (control.extended && control.all_items).then(|| Value::from(items.to_vec()));
        let round = Round { repeat, control, items, all_items };
        self.current.start_loop();
        let mut tally = Mutex::new(Tally {
            view: view.clone(),
            reports: Vec::with_capacity(items.len()),
            is_lenient: false,
        });
        match control.parallel {
            2.. if self.assignment.task.action.waits_on_target() => {
                self.in_parallel(&round, &tally, control.parallel)
            }
            _ if items.len() > 1 && self.suits_convoy(&round, view) => self.in_convoy(&round, &tally),
            _ => self.one_by_one(&round, tally.get_mut()),
        }
        let Tally { view: last, reports, is_lenient } = tally.into_inner();
        *view = last;
        let mut summary = Report { delegate: self.delegate_as_written(), ..summarise(reports) };
        // Ansible lets one item's `ignore_errors` cover the others.
        if is_lenient && summary.status() == Status::Failed && !std::mem::replace(&mut summary.ignored, true)
        {
            let warning =
                Diagnostic::new("An item's failure is ignored, because 'ignore_errors' is true for another.");
            self.engine().events().warn(warning.at(&self.assignment.task.origin));
        }
        summary
    }

    fn one_by_one(&self, round: &Round, tally: &mut Tally) {
        for index in 0..round.items.len() {
            if index > 0 && !round.control.pause.is_zero() {
                std::thread::sleep(round.control.pause);
            }
            let report = self.run_item(round, index, &mut tally.view);
            if self.conclude(round, report, tally).is_break() {
                break;
            }
        }
    }

    pub(super) fn run_item(&self, round: &Round, index: usize, view: &mut View) -> Report {
        round.variables(index).iter().for_each(|(name, value)| view.set_local(name.clone(), value.clone()));
        self.item(view, None)
    }

    /// Reports the next item, whose view is the tally's.
    pub(super) fn conclude(&self, round: &Round, mut report: Report, tally: &mut Tally) -> ControlFlow<()> {
        let (index, view, control) = (tally.reports.len(), &mut tally.view, &round.repeat.control);
        let stops = self.breaks(control, &mut report, view);
        let variables = round.variables(index);
        report.result.update(&variables);
        self.register_locally(&report, view);
        let label = self.label(control, view).unwrap_or_else(|| round.items[index].clone());
        self.list_warnings(&mut report);
        self.current.finish_item(&report.result);
        tally.is_lenient = tally.is_lenient || self.ignores_errors(view);
        let shown = report.shown_label(label.clone());
        for effect in &mut report.effects {
            if let Effect::Include(request) = effect {
                (request.loop_variables, request.label) = (variables.clone(), Some(shown.clone()));
            }
        }
        self.publish(&report, Some(label));
        tally.reports.push(report);
        if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn ignores_errors(&self, view: &View) -> bool {
        let keywords = self.assignment.task.keywords();
        keywords.stated(Keyword::IgnoreErrors).is_some()
            && keywords.flag(Keyword::IgnoreErrors, &view.scope()).is_ok_and(|flag| flag == Some(true))
    }

    /// A label that can't be templated is no reason to fail.
    fn label(&self, control: &Keywords, view: &View) -> Option<Value> {
        let label = control.raw(Keyword::Label).map(|label| view.scope().resolve(label))?;
        let label =
            label.map_err(|fault| self.warn(fault.cause.during("Failed to template loop_control label")));
        label.ok().filter(|label| !matches!(label, Value::Null | Value::Omit))
    }

    fn breaks(&self, control: &Keywords, report: &mut Report, view: &View) -> bool {
        match control.holds(Keyword::BreakWhen, &view.scope()) {
            Ok(None) => false,
            Ok(Some(stops)) => {
                report.result.insert("break_when_result", stops);
                stops
            }
            Err(cause) => {
                report.suppress("break_when");
                report.result.insert("break_when_result", cause.message.as_str());
                report.result.insert("failed", true);
                report.blame(cause.during("A 'break_when' expression failed"));
                self.classify(report, view);
                true
            }
        }
    }
}

fn items(repeat: &Loop, view: &View, author: &Author) -> Result<Vec<Value>, Fault> {
    let scope = view.scope();
    let Some(lookup) = &repeat.lookup else {
        return match scope.resolve(&repeat.items)? {
            Value::List(items) => Ok(items.to_vec()),
            other => {
                let cause =
                    format!("The `loop` value must resolve to a 'list', not '{}'.", other.type_name());
                Err(Diagnostic::new(cause)
                    .hint("a mapping needs '| dict2items', and a lookup 'query()'")
                    .into())
            }
        };
    };
    let terms: Vec<_> = match scope.resolve_leniently(&repeat.items) {
        Value::List(terms) => terms.iter().filter(|term| !matches!(term, Value::Omit)).cloned().collect(),
        term => vec![term],
    };
    let is_broken = |fault: &&Arc<Fault>| !fault.is_undefined() && !fault.cause.is_denial();
    if let Some(fault) = terms
        .iter()
        .filter_map(|term| if let Value::Fault(fault) = term { Some(fault) } else { None })
        .find(is_broken)
    {
        return Err(fault.cause.clone().during("Error rendering template").into());
    }
    let items = scope.plugins().lookup(lookup, terms, Map::new(), &scope.by(author))?;
    Ok(scope.resolve(&items.into())?.one_or_many().to_vec())
}

impl Control {
    fn read(control: &Keywords, scope: &Scope) -> Result<Self> {
        let name = |keyword: Keyword| -> Result<Option<Text>> {
            let Some(name) = control.value(keyword, scope)? else { return Ok(None) };
            let invalid = |cause: Diagnostic| cause.during(format_args!("Invalid '{}'", keyword.name()));
            Ok(Some(check_variable_name(&name).map_err(invalid)?.into()))
        };
        let seconds = control.number(Keyword::Pause, scope)?.unwrap_or_default();
        let negative =
            |_| control.refuse(Keyword::Pause, Diagnostic::new(format!("Can't wait {seconds} seconds.")));
        let parallel = control.integer(Keyword::Parallel, scope)?.unwrap_or(1);
        let out_of_range = || {
            control.refuse(
                Keyword::Parallel,
                Diagnostic::new(format!("It must be from 1 to {MOST_PARALLEL}, not {parallel}.")),
            )
        };
        Ok(Self {
            parallel: usize::try_from(parallel)
                .ok()
                .filter(|width| (1..=MOST_PARALLEL).contains(width))
                .ok_or_else(out_of_range)?,
            item: name(Keyword::LoopVar)?.unwrap_or_else(|| "item".into()),
            index: name(Keyword::IndexVar)?,
            pause: Duration::try_from_secs_f64(seconds).map_err(negative)?,
            extended: control.flag(Keyword::Extended, scope)?.unwrap_or(false),
            all_items: control.flag(Keyword::ExtendedAllitems, scope)?.unwrap_or(true),
        })
    }
}

impl Round<'_> {
    /// What an item's templates see, and its result holds.
    fn variables(&self, index: usize) -> Map {
        let (control, items, all_items) = (self.control, self.items, self.all_items.as_ref());
        let mut variables = Map::new()
            .with("ansible_loop_var", control.item.clone())
            .with(control.item.clone(), items[index].clone());
        if let Some(name) = &control.index {
            variables = variables.with("ansible_index_var", name.clone()).with(name.clone(), index);
        }
        if control.extended {
            let (count, previous) = (items.len(), index.checked_sub(1).map(|previous| &items[previous]));
            let mut position = Map::new()
                .with("index", index + 1)
                .with("index0", index)
                .with("first", index == 0)
                .with("last", index + 1 == count)
                .with("length", count)
                .with("revindex", count - index)
                .with("revindex0", count - index - 1);
            for (key, value) in
                [("allitems", all_items), ("nextitem", items.get(index + 1)), ("previtem", previous)]
            {
                if let Some(value) = value {
                    position.insert(key, value.clone());
                }
            }
            variables.insert("ansible_loop", position);
        }
        variables
    }
}

fn summarise(items: Vec<Report>) -> Report {
    let result = sum_up(items.iter().map(|item| item.result.clone()).collect());
    let mut summary = Report { result, looped: true, ..Report::default() };
    let status = summary.status();
    summary.ignored = matches!(status, Status::Failed | Status::Unreachable)
        && items.iter().filter(|item| item.status() == status).all(|item| item.ignored);
    summary.no_log = items.iter().any(|item| item.no_log);
    summary.effects = items.into_iter().flat_map(|item| item.effects).collect();
    summary
}
