use drover_tests::Run;
use serde_json::{Value, json};

use crate::{masked, project, run};

const TASKS: &str = "
  tasks:
    - {name: say, debug: {msg: é}, changed_when: true, notify: tell}
    - {name: stop, ansible.builtin.fail: {msg: why}, when: inventory_hostname == 'two'}
    - {name: rest, meta: noop}
  handlers:
    - {name: tell, ping: }
- {hosts: nobody}";

const STATS: &str =
    "one\n  tasks: [set_stats: {data: {all: 1}}, set_stats: {data: {own: 2}, per_host: true}]";

/// Each document on stdout, with times and ids masked.
fn documents(run: &Run) -> Vec<Value> {
    let text = masked(&run.stdout, r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}Z", "TIME");
    let text = masked(&text, r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", "ID");
    let documents = serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<_, _>>();
    documents.unwrap_or_else(|error| panic!("{error}\n{run}"))
}

fn heading(name: &str, line: u32, has_ended: bool) -> Value {
    let duration = if has_ended { json!({"start": "TIME", "end": "TIME"}) } else { json!({"start": "TIME"}) };
    json!({"id": "ID", "name": name, "path": format!("<case>/site.yml:{line}"), "duration": duration})
}

fn hosts(entry: &Value) -> String {
    let hosts = entry["hosts"].as_object().into_iter().flat_map(|hosts| hosts.keys());
    hosts.map(|host| format!(" {host}")).collect()
}

#[test]
fn json_has_every_result_and_the_recap() {
    let run = run(&project("stdout_callback = ansible.posix.json", &format!("one,two{TASKS}")), &[], &[]);
    let said = json!({"action": "debug", "changed": true, "changed_when_result": true, "msg": "é"});
    let skipped = json!({
        "action": "ansible.builtin.fail", "changed": false, "skipped": true,
        "skip_reason": "Conditional result was False", "false_condition": "inventory_hostname == 'two'",
    });
    let failed = json!({
        "action": "ansible.builtin.fail", "changed": false, "failed": true,
        "msg": "why", "exception": "(traceback unavailable)",
    });
    let tasks = json!([
        {"task": heading("say", 4, true), "hosts": {"one": said, "two": said}},
        {"task": heading("stop", 5, true), "hosts": {"one": skipped, "two": failed}},
        {"task": heading("rest", 6, false), "hosts": {}},
        {"task": heading("tell", 8, true), "hosts": {"one": {"action": "ping", "changed": false, "ping": "pong"}}},
    ]);
    let expected = json!({
        "plays": [{"play": heading("one,two", 1, true), "tasks": tasks}, {"play": heading("nobody", 9, false), "tasks": []}],
        "stats": {
            "one": {"ok": 2, "changed": 1, "failures": 0, "skipped": 1, "unreachable": 0, "rescued": 0, "ignored": 0},
            "two": {"ok": 1, "changed": 1, "failures": 1, "skipped": 0, "unreachable": 0, "rescued": 0, "ignored": 0},
        },
        "custom_stats": {},
        "global_custom_stats": {},
    });
    assert_eq!(documents(&run), [expected]);
    assert!(run.stdout.is_ascii() && run.stderr.contains("Could not match supplied host pattern"), "{run}");
}

#[test]
fn without_lockstep_each_host_has_its_own_entry() {
    let play = "one,two\n  strategy: free\n  tasks: [{name: only, ping: }, meta: noop]";
    let project = project("stdout_callback = json", play);
    let document = &documents(&run(&project, &[], &[]))[0];
    let mut entries = Vec::from_iter(document["plays"][0]["tasks"].as_array().unwrap().iter().map(hosts));
    entries.sort();
    assert_eq!(entries, [" one", " two"]);

    let lines = documents(&run(&project, &[("ANSIBLE_STDOUT_CALLBACK", "jsonl")], &[]));
    let count = |event| lines.iter().filter(|line| line["_event"] == event).count();
    assert_eq!(["v2_runner_on_start", "v2_runner_on_ok", "v2_playbook_on_task_start"].map(count), [2, 2, 0]);
}

#[test]
fn jsonl_has_a_line_for_each_event() {
    let run = run(&project("stdout_callback = ansible.posix.jsonl", &format!("one,two{TASKS}")), &[], &[]);
    let lines = documents(&run);
    let outline = lines.iter().map(|line| line["_event"].as_str().unwrap().to_owned() + &hosts(line));
    let expected = [
        "v2_playbook_on_play_start",
        "v2_playbook_on_task_start",
        "v2_runner_on_ok one",
        "v2_runner_on_ok two",
        "v2_playbook_on_task_start",
        "v2_runner_on_skipped one",
        "v2_runner_on_failed two",
        "v2_playbook_on_task_start",
        "v2_playbook_on_handler_task_start",
        "v2_runner_on_ok one",
        "v2_playbook_on_play_start",
        "v2_playbook_on_stats",
    ];
    assert_eq!(Vec::from_iter(outline), expected);
    assert_eq!(run.stdout.lines().count(), expected.len());
    let pinged = json!({"one": {"action": "ping", "changed": false, "ping": "pong"}});
    let task = heading("tell", 8, true);
    assert_eq!(
        lines[9],
        json!({"_event": "v2_runner_on_ok", "_timestamp": "TIME", "task": task, "hosts": pinged})
    );
    assert_eq!(lines[11]["stats"]["two"]["failures"], 1);
}

#[test]
fn a_lost_host_is_marked_even_under_no_log() {
    let lines = documents(&run(
        &project("stdout_callback = jsonl", "gone\n  tasks: [{ping: , no_log: true}]"),
        &[],
        &[],
    ));
    assert_eq!(lines[2]["_event"], "v2_runner_on_unreachable");
    assert_eq!(lines[2]["hosts"]["gone"]["unreachable"], true);
}

#[test]
fn custom_stats_come_when_asked_for() {
    for callback in ["json", "jsonl"] {
        let project = project(&format!("stdout_callback = {callback}\nshow_custom_stats = true"), STATS);
        let custom = |environment| {
            let last = documents(&run(&project, environment, &[])).pop().unwrap();
            json!([last["global_custom_stats"], last["custom_stats"]])
        };
        assert_eq!(custom(&[]), json!([{"all": 1}, {"one": {"own": 2}}]));
        assert_eq!(custom(&[("ANSIBLE_SHOW_CUSTOM_STATS", "no")]), json!([{}, {}]));
    }
}

#[test]
fn json_indent_sets_the_layout() {
    for (settings, environment, start) in [
        ("stdout_callback = json", &[][..], "{\n    \"custom_stats\": {},\n    \"global"),
        ("stdout_callback = json\njson_indent = 1", &[], "{\n \"custom_stats\": {},\n \"global"),
        ("stdout_callback = json", &[("ANSIBLE_JSON_INDENT", "-1")], "{\"custom_stats\": {}, \"global"),
        ("stdout_callback = jsonl", &[], "{\"_event\":\"v2_playbook_on_play_start\",\"_timestamp\""),
        ("stdout_callback = jsonl\njson_indent = 2", &[], "{\n  \"_event\":\"v2_playbook_on_play_start\",\n"),
    ] {
        let run = run(&project(settings, STATS), environment, &[]);
        assert!(run.stdout.starts_with(start), "{settings}\n{run}");
    }
}
