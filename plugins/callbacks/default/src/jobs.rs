//! The lines for a task with `async`.

use drover_sdk::Value;
use drover_sdk::events::{JobPoll, Status};

pub fn line(JobPoll { outcome, job, finished }: &JobPoll) -> String {
    let host = &outcome.host;
    match outcome.status {
        // A job that runs out of time fails without finishing.
        Status::Failed | Status::Unreachable => format!("ASYNC FAILED on {host}: jid={job}"),
        _ if *finished => format!("ASYNC OK on {host}: jid={job}"),
        _ => {
            let started = outcome.result.get("started").unwrap_or(&Value::Bool(true));
            format!("ASYNC POLL on {host}: jid={job} started={started} finished=False")
        }
    }
}

#[cfg(test)]
mod tests {
    use drover_sdk::events::{Location, Outcome, Task, TaskKind};
    use drover_sdk::map;

    use super::*;

    fn poll(status: Status, finished: bool) -> String {
        let task = Task {
            id: 1,
            name: "wait".into(),
            action: "ansible.builtin.command".into(),
            written_action: "command".into(),
            kind: TaskKind::Action,
            handler: false,
            role: None,
            loop_lookup: None,
            check_mode: false,
            location: Location { path: "play.yml".into(), line: 1, column: 1 },
        };
        let outcome = Outcome {
            host: "web".into(),
            task,
            status,
            delegate: None,
            label: None,
            result: map! { "started" => true },
            looped: false,
            verbose: false,
            ignored: false,
            error: None,
        };
        line(&JobPoll { outcome, job: "j1.2".into(), finished })
    }

    #[test]
    fn a_job_is_running_done_or_failed() {
        assert_eq!(poll(Status::Ok, false), "ASYNC POLL on web: jid=j1.2 started=True finished=False");
        assert_eq!(poll(Status::Changed, true), "ASYNC OK on web: jid=j1.2");
        assert_eq!(poll(Status::Failed, true), "ASYNC FAILED on web: jid=j1.2");
        assert_eq!(poll(Status::Failed, false), "ASYNC FAILED on web: jid=j1.2");
    }
}
