//! The result of running a program, which is shown as its output and not as data.

use drover_sdk::Value;
use drover_sdk::events::Outcome;

const ACTIONS: [&str; 3] = ["ansible.builtin.command", "ansible.builtin.shell", "ansible.builtin.raw"];

pub struct Command {
    /// -1 where the result has none, as for a loop or under `no_log`.
    pub code: String,
    pub stdout: String,
    pub stderr: String,
    pub message: String,
}

impl Command {
    pub fn of(Outcome { task, result, .. }: &Outcome) -> Option<Self> {
        let text = |key| result.get(key).map(Value::to_string);
        ACTIONS.contains(&task.action.as_str()).then(|| Self {
            code: text("rc").unwrap_or_else(|| "-1".into()),
            stdout: text("stdout").unwrap_or_default(),
            stderr: text("stderr").unwrap_or_default(),
            message: text("msg").unwrap_or_default(),
        })
    }
}
