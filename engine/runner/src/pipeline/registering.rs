//! `register`.

use drover_playbook::Register;
use drover_value::{Diagnostic, Map, Value};
use drover_vars::View;

use super::{Job, Report};

impl Job<'_> {
    /// Lets the task's own conditions, and later items, see a result.
    pub(super) fn register_locally(&self, report: &Report, view: &mut View) {
        if crate::convoy::settle().is_err() {
            return;
        }
        view.disarm();
        self.current.show(&report.result);
        match &self.assignment.task.register {
            Some(Register::Result(name)) => view.set_local(name.clone(), report.result.clone()),
            Some(Register::Projections(projections)) => define(projections, view),
            None => {}
        }
    }

    /// The variables that a finished task sets. A projection that fails, fails the task.
    pub(super) fn registered(&self, report: &mut Report, view: Option<View>) -> Map {
        let task = &self.assignment.task;
        match (task.register.as_ref().filter(|_| task.action.meta().is_none()), view) {
            (Some(Register::Result(name)), _) => Map::new().with(name.clone(), report.result.clone()),
            (Some(Register::Projections(projections)), Some(view)) => self.project(projections, report, view),
            _ => Map::new(),
        }
    }

    fn project(&self, projections: &Map, report: &mut Report, mut view: View) -> Map {
        self.current.finish(&report.result);
        define(projections, &mut view);
        let (scope, mut variables, mut failures) = (view.scope(), Map::new(), Vec::new());
        for (name, template) in projections {
            let value = scope.resolve(template).unwrap_or_else(|fault| {
                failures
                    .push(fault.cause.clone().during(format_args!("Register projection '{name}' failed")));
                let context =
                    format!("The variable '{name}' is undefined because its register expression failed");
                Value::undefined(fault.cause.during(context))
            });
            variables.insert(name.clone(), value);
        }
        if let Some(first) = failures.first() {
            let (failed, all) = (failures.len(), projections.len());
            let causes = String::from_iter(failures.iter().map(|cause| format!("\n{}", cause.message)));
            let message =
                format!("Task failed due to errors in {failed} out of {all} register projections.{causes}");
            report.result.insert("failed", true);
            report.blame(Diagnostic { message, ..first.clone() });
            self.classify(report, &view);
        }
        variables
    }
}

/// Each is worked out when it is read, so it always tells of the latest result.
fn define(projections: &Map, view: &mut View) {
    projections.iter().for_each(|(name, template)| view.set_local(name.clone(), template.clone()));
}
