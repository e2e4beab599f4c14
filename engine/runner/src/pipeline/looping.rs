//! Loops. The items are worked out once for each host, and live only as long as its job.

use std::sync::Arc;
use std::time::Duration;

use drover_playbook::{Keyword, Keywords, Loop};
use drover_plugin::event::Status;
use drover_template::Scope;
use drover_value::{Author, Diagnostic, Fault, Map, Result, Text, Value};
use drover_vars::{View, check_variable_name};

use super::report::sum_up;
use super::{Effect, Job, Report};

/// `loop_control`, templated for a host.
struct Control {
    item: Text,
    index: Option<Text>,
    pause: Duration,
    extended: bool,
    all_items: bool,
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
        self.current.start_loop();
        let mut is_lenient = false;
        let mut reports = Vec::with_capacity(items.len());
        for (index, item) in items.iter().enumerate() {
            if index > 0 && !control.pause.is_zero() {
                std::thread::sleep(control.pause);
            }
            let variables = control.variables(items, index, all_items.as_ref());
            variables.iter().for_each(|(name, value)| view.set_local(name.clone(), value.clone()));
            let mut report = self.item(view, None);
            let stops = self.breaks(&repeat.control, &mut report, view);
            report.result.update(&variables);
            self.register_locally(&report, view);
            let label = self.label(&repeat.control, view).unwrap_or_else(|| item.clone());
            self.list_warnings(&mut report);
            self.current.finish_item(&report.result);
            is_lenient = is_lenient || self.ignores_errors(view);
            let shown = report.shown_label(label.clone());
            for effect in &mut report.effects {
                if let Effect::Include(request) = effect {
                    (request.loop_variables, request.label) = (variables.clone(), Some(shown.clone()));
                }
            }
            self.publish(&report, Some(label));
            reports.push(report);
            if stops {
                break;
            }
        }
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
        Ok(Self {
            item: name(Keyword::LoopVar)?.unwrap_or_else(|| "item".into()),
            index: name(Keyword::IndexVar)?,
            pause: Duration::try_from_secs_f64(seconds).map_err(negative)?,
            extended: control.flag(Keyword::Extended, scope)?.unwrap_or(false),
            all_items: control.flag(Keyword::ExtendedAllitems, scope)?.unwrap_or(true),
        })
    }

    /// What an item's templates see, and its result holds.
    fn variables(&self, items: &[Value], index: usize, all_items: Option<&Value>) -> Map {
        let mut variables = Map::new()
            .with("ansible_loop_var", self.item.clone())
            .with(self.item.clone(), items[index].clone());
        if let Some(name) = &self.index {
            variables = variables.with("ansible_index_var", name.clone()).with(name.clone(), index);
        }
        if self.extended {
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
