//! Runs a case as a playbook on localhost, and keeps all that comes of it.

use std::sync::Arc;

use clap::{Args, FromArgMatches};
use drover_plugin::event::{Event, Outcome, Timed, Topic, Topics};
use drover_plugin::{Callback, Channel, Color, Console};
use drover_runner::Exit;
use drover_value::{Diagnostic, Map, Result, Value};
use parking_lot::Mutex;
use serde_json::json;

use super::case::{Case, Subject};
use crate::playbook::{self, Flags, Harness};

const PLAYBOOK: &str = ".case.json";

pub struct Trial {
    /// stdout and stderr.
    pub output: String,
    /// One for each task, in order.
    pub outcomes: Vec<Outcome>,
}

#[derive(Default)]
struct Record {
    output: Mutex<String>,
    outcomes: Mutex<Vec<Outcome>>,
}

impl Trial {
    /// For a template or a module, the first task is the subject and the second evaluates `expect`.
    pub fn run(case: &Case, check_mode: bool) -> Result<Self> {
        let fact = |name| json!({"set_fact": {"value": format!("{{{{ {name} }}}}")}, "ignore_errors": true});
        let (tasks, subject) = match &case.subject {
            Subject::Template(template) => {
                (json!([fact("case_subject"), fact("case_expect")]), template.clone())
            }
            Subject::Module { name, arguments, .. } => {
                let task = json!({name: {}, "args": "{{ case_subject }}", "ignore_errors": true});
                (json!([task, fact("case_expect")]), arguments.clone().into())
            }
            Subject::Callback { tasks, .. } => {
                (to_json(tasks).map_err(|cause| cause.at(&case.origin))?, Value::Null)
            }
        };
        let play = json!([{"name": "test", "hosts": "localhost", "gather_facts": false, "tasks": tasks}]);
        std::fs::write(PLAYBOOK, format!("{play:#}")).map_err(Diagnostic::new)?;

        let record = Arc::<Record>::default();
        let own = Map::new().with("case_subject", subject).with("case_expect", case.expect.clone());
        let mut harness =
            Harness { console: record.clone(), variables: own, observer: Box::new(Observer(record.clone())) };
        harness.variables.update(&case.variables);
        let exit = playbook::run(&flags(case, check_mode)?, Some(harness));
        let (output, outcomes) = (record.output.lock().clone(), record.outcomes.lock().clone());
        match exit {
            Exit::Success | Exit::Failed => Ok(Self { output, outcomes }),
            _ => Err(Diagnostic::new(output.trim())),
        }
    }
}

fn to_json(value: &Value) -> Result<serde_json::Value> {
    let entry = |(key, item): (&Value, &Value)| {
        Ok((key.as_str().ok_or_else(|| not_json(key))?.to_owned(), to_json(item)?))
    };
    match value {
        Value::Null => Ok(json!(null)),
        Value::Bool(flag) => Ok(json!(flag)),
        Value::Int(_) | Value::Huge(_) | Value::Float(_) => {
            value.to_string().parse().map_err(|_| not_json(value))
        }
        Value::Str(text) if text.origin().is_some() || !text.contains('{') => Ok(json!(text.as_str())),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Map(map) => map.iter().map(entry).collect::<Result<_>>().map(serde_json::Value::Object),
        _ => Err(not_json(value)),
    }
}

fn not_json(value: &Value) -> Diagnostic {
    Diagnostic::new(format!("'tasks' can hold only what JSON can, and not {value:?}"))
        .hint("put it in 'vars'")
}

fn flags(case: &Case, check_mode: bool) -> Result<Flags> {
    let mut words = vec!["playbook", PLAYBOOK, "--inventory=localhost,", "--connection=local", "--diff"];
    words.extend(check_mode.then_some("--check").into_iter().chain(case.trusted.then_some("--trust=all")));
    words.extend(std::iter::repeat_n("--verbose", case.verbosity.into()));
    let matches = Flags::augment_args(clap::Command::new("playbook")).try_get_matches_from(words);
    matches.and_then(|matches| Flags::from_arg_matches(&matches)).map_err(Diagnostic::new)
}

impl Console for Record {
    fn write(&self, _: Channel, text: &str, _: Option<Color>) {
        self.output.lock().push_str(text);
    }

    fn flush(&self) {}

    fn columns(&self) -> Option<u32> {
        None
    }

    fn colored(&self) -> bool {
        false
    }
}

struct Observer(Arc<Record>);

impl Callback for Observer {
    fn topics(&self) -> Option<Topics> {
        Some(Topics::from_iter([Topic::HostResult]))
    }

    fn handle(&mut self, events: &[Arc<Timed>]) -> Result<()> {
        for timed in events {
            if let Event::HostResult(outcome) = &timed.event {
                self.0.outcomes.lock().push(outcome.clone());
            }
        }
        Ok(())
    }
}
