//! The task debugger: after a result, the operator may look around, change the task and redo it.

use drover_playbook::{Keyword, Keywords};
use drover_plugin::event::Status;
use drover_settings::Settings;
use drover_template::Scope;
use drover_value::{Diagnostic, Map, Origin, Result, Text, Value, cbor};

use super::{Completion, Effect, Job};
use crate::Abort;

const HELP: &str = "\
p EXPRESSION                  show a variable, or task, task.args, task_vars, host or result
task.args['NAME'] = VALUE     change an argument; del(task.args['NAME']) takes it out
task_vars['NAME'] = VALUE     change a variable, for this task
r, redo                       run the task again
c, continue                   go on
q, quit                       end the run
";

/// Which results start the debugger.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Debugging {
    Never,
    Always,
    On(Status),
    /// A failure or an unreachable host, unless that is ignored and `spares_ignored`.
    OnTrouble {
        spares_ignored: bool,
    },
}

/// What the operator has changed.
#[derive(Clone, Default)]
pub(super) struct Amendments {
    pub arguments: Map,
    pub variables: Map,
}

enum Next {
    Ask,
    Redo,
    Continue,
    Quit,
}

impl Debugging {
    /// `by_strategy` is for the `debug` strategy.
    pub fn read(keywords: &Keywords, scope: &Scope, settings: &Settings, by_strategy: bool) -> Result<Self> {
        Ok(match keywords.text(Keyword::Debugger, scope)?.as_deref() {
            None if by_strategy || settings.enable_task_debugger => {
                Self::OnTrouble { spares_ignored: settings.task_debugger_ignore_errors }
            }
            None | Some("never") => Self::Never,
            Some("always") => Self::Always,
            Some("on_failed") => Self::On(Status::Failed),
            Some("on_unreachable") => Self::On(Status::Unreachable),
            Some("on_skipped") => Self::On(Status::Skipped),
            Some(other) => {
                let cause = Diagnostic::new(format!("'{other}' is not a valid value for debugger."));
                let hint = "use always, never, on_failed, on_unreachable or on_skipped";
                return Err(keywords.refuse(Keyword::Debugger, cause.hint(hint)));
            }
        })
    }

    fn stops_at(self, completion: &Completion) -> bool {
        let is_trouble = matches!(completion.status, Status::Failed | Status::Unreachable);
        match self {
            Self::Never => false,
            Self::Always => true,
            Self::On(Status::Failed) if completion.ignored => false,
            Self::On(status) => completion.status == status,
            Self::OnTrouble { spares_ignored } => is_trouble && !(spares_ignored && completion.ignored),
        }
    }
}

impl Job<'_> {
    pub fn run(mut self) -> Completion {
        loop {
            let mut completion = self.run_once();
            if !completion.reported || !self.assignment.debugging.stops_at(&completion) {
                return completion;
            }
            match self.converse(&completion) {
                Next::Redo => (self.current, self.requested) = Default::default(),
                Next::Ask | Next::Continue => return completion,
                Next::Quit => {
                    completion.effects.push(Effect::Abort(Abort::interrupted()));
                    return completion;
                }
            }
        }
    }

    fn converse(&mut self, completion: &Completion) -> Next {
        let run = self.engine().clone();
        let _floor = run.floor.lock();
        loop {
            run.events().say(format!("[{}] TASK: {} (debug)> ", self.host.name, self.assignment.shown.name));
            let Some(Ok(line)) = std::io::stdin().lines().next() else { return Next::Quit };
            match self.obey(line.trim(), completion) {
                Ok(Next::Ask) => {}
                Ok(next) => return next,
                Err(cause) => run.events().say(format!("***{}\n", cause.message)),
            }
        }
    }

    fn obey(&mut self, line: &str, completion: &Completion) -> Result<Next> {
        let run = self.engine().clone();
        match line.split_once(' ').unwrap_or((line, "")) {
            ("r" | "redo", "") => return Ok(Next::Redo),
            ("c" | "continue", "") => return Ok(Next::Continue),
            ("q" | "quit", "") => return Ok(Next::Quit),
            // A redo always templates the task anew.
            ("" | "u" | "update_task", "") => {}
            ("h" | "help", _) => run.events().say(HELP),
            ("p" | "pprint", expression) => {
                run.events().say(format!("{}\n", self.evaluate(expression, completion)?))
            }
            _ => self.amend(line, completion)?,
        }
        Ok(Next::Ask)
    }

    fn amend(&mut self, line: &str, completion: &Completion) -> Result<()> {
        let unknown = || Diagnostic::new("That is no command; 'help' lists them.");
        let (place, value) = match (line.strip_prefix("del"), line.split_once('=')) {
            (Some(place), _) => (place.trim_matches([' ', '(', ')']), Value::Omit),
            (_, Some((place, value))) => (place.trim(), self.evaluate(value, completion)?),
            _ => return Err(unknown()),
        };
        let (owner, key) =
            place.strip_suffix(']').and_then(|place| place.split_once('[')).ok_or_else(unknown)?;
        let key = self.evaluate(key, completion)?;
        match owner {
            "task.args" => self.amendments.arguments.insert(key, value),
            "task_vars" => self.amendments.variables.insert(key, value),
            _ => return Err(unknown()),
        };
        Ok(())
    }

    /// An expression is Jinja's, where Ansible's is Python's.
    fn evaluate(&self, expression: &str, completion: &Completion) -> Result<Value> {
        let (scope, mut task) = (self.view()?.into_scope(), self.assignment.description());
        let mut arguments = self.assignment.task.arguments.given.clone();
        arguments.update(&self.amendments.arguments);
        // They are shown as they are written, since the fault may be in one of their templates.
        task.insert("args", cbor::decode(&cbor::encode(&arguments.into())).unwrap_or_default());
        let result = completion.result.clone();
        let names = Map::new()
            .with("task", task)
            .with("task_vars", scope.as_mapping("dict"))
            .with("host", self.host.name.clone())
            .with("result", result.clone().with("_result", result));
        let expression = Text::trusted(expression.trim(), Origin::labelled("debugger"));
        Ok(scope.resolve(&scope.with_variables(names).expression(&expression)?)?)
    }
}
