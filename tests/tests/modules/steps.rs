//! `steps.yml`, and the play that runs it.

use std::path::Path;
use std::sync::Arc;

use drover_document::Loader;
use drover_value::Author;
use libtest_mimic::Failed;
use serde::Deserialize;
use serde_json::{Map, Value, json};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    /// Folders of `shared`, whose files go under the case's own.
    #[serde(default)]
    pub uses: Vec<String>,
    /// For the steps that have none.
    inspect: Option<String>,
    /// Keys of results, at any depth, whose values differ from run to run.
    #[serde(default)]
    pub ignore: Vec<String>,
    /// Patterns for text that does, with `[0-9]` for `\d` and so on. A match reads `…`.
    #[serde(default)]
    pub mask: Vec<String>,
    pub steps: Vec<Step>,
}

/// Steps share one root, and run in order.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub name: String,
    /// Shell code to run first.
    prepare: Option<String>,
    /// A task, with any keywords. It runs with `diff`.
    task: Map<String, Value>,
    /// Shell code that prints the files that the task may change.
    inspect: Option<String>,
    /// An expression for the part of `result` to compare, if not all.
    show: Option<String>,
    /// More keys to leave out.
    #[serde(default)]
    pub ignore: Vec<String>,
    /// The task fails, so it runs just once. Its `failed`, `changed`, `rc` and these keys are compared.
    pub fails: Option<Vec<String>>,
}

impl Case {
    pub fn read(path: &Path) -> Result<Self, Failed> {
        let document = Loader::new(Arc::new(drop)).load(path, &Author::Operator)?;
        Ok(serde_json::from_value(serde_json::to_value(document)?)?)
    }

    /// It writes a map with `STEP_RUN` for each result, and `STEP_RUN_files` for what was inspected after it.
    pub fn play(&self) -> Value {
        let (mut tasks, mut names) = (Vec::new(), Vec::new());
        for (number, step) in self.steps.iter().enumerate() {
            tasks.extend(step.prepare.iter().map(|code| shell(&step.name, &format!("set -e\n{code}"))));
            for run in step.runs() {
                let name = key(number, run);
                tasks.push(step.task_for(run));
                let shown = format!("{{{{ {} }}}}", step.show.as_deref().unwrap_or("result"));
                tasks.push(json!({"set_fact": {&name: shown}}));
                names.push(format!("'{name}': {name}"));
                if let Some(code) = step.inspect.as_ref().or(self.inspect.as_ref()) {
                    let mut task = shell(&step.name, &format!("exec 2>&1\n({code}\n)\ntrue"));
                    task["register"] = format!("{name}_files").into();
                    tasks.push(task);
                    names.push(format!("'{name}_files': {name}_files.stdout"));
                }
            }
        }
        let content = format!("{{{{ {{ {} }} | to_json }}}}", names.join(", "));
        tasks.push(json!({"copy": {"content": content, "dest": "/case/results.json"}}));
        json!([{"hosts": "target", "gather_facts": false, "tasks": tasks}])
    }
}

impl Step {
    pub fn runs(&self) -> &'static [&'static str] {
        if self.fails.is_some() { &["first"] } else { &["check", "first", "second"] }
    }

    fn task_for(&self, run: &str) -> Value {
        let mut task = json!({
            "name": self.name, "check_mode": run == "check", "diff": true, "ignore_errors": true, "register": "result",
        });
        self.task.iter().for_each(|(keyword, value)| task[keyword] = value.clone());
        task
    }
}

pub fn key(step: usize, run: &str) -> String {
    format!("step{step}_{run}")
}

/// The code is in a variable, or `raw` would look for `key=value` in it.
fn shell(name: &str, code: &str) -> Value {
    json!({"name": name, "raw": "{{ code }}", "vars": {"code": code}})
}
