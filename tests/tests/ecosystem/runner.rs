//! ansible-runner, directly and as AWX uses it.
//!
//! `expected.txt` holds the events of ansible-core 2.22. `DROVER_RECORD=PATH/ansible-playbook` with
//! `DROVER_BLESS=1` records them again.

use std::fs;
use std::net::TcpListener;
use std::path::Path;

use drover_tests::{Project, Run, compare_with_file, expect};
use serde_json::{Value, json};

use crate::{checkout, copy_of, tool};

/// The keys of an event's data that are the same in every run.
const STEADY: [&str; 25] = [
    "artifact_data",
    "changed",
    "dark",
    "event_loop",
    "failures",
    "handler",
    "host",
    "ignore_errors",
    "ignored",
    "is_conditional",
    "name",
    "ok",
    "pattern",
    "play",
    "play_pattern",
    "playbook",
    "processed",
    "remote_addr",
    "rescued",
    "role",
    "skipped",
    "task",
    "task_action",
    "task_args",
    "varname",
];
const STEADY_IN_RESULTS: [&str; 6] = ["censored", "changed", "item", "ping", "stdout", "unreachable"];

fn shell(project: &Project, code: &str) -> Run {
    let mut command = project.with_shims("sh");
    command.args(["-ec", &code.replace("ansible-runner", &tool("ansible-runner").to_string_lossy())]);
    if let Some(program) = std::env::var_os("DROVER_RECORD") {
        command.env("PATH", format!("{}:/usr/bin:/bin", Path::new(&program).parent().unwrap().display()));
    }
    project.run(
        command
            .env("ANSIBLE_PYTHON_INTERPRETER", "/usr/bin/python3")
            .env("ANSIBLE_DEPRECATION_WARNINGS", "no"),
    )
}

fn events(artifacts: &Path) -> Vec<Value> {
    let files = fs::read_dir(artifacts.join("job_events")).unwrap();
    let mut events = Vec::from_iter(
        files.map(|file| serde_json::from_slice::<Value>(&fs::read(file.unwrap().path()).unwrap()).unwrap()),
    );
    events.sort_by_key(|event| event["counter"].as_u64());
    events
}

/// A line for each event of the playbook, sorted, since hosts overtake each other.
fn transcript(artifacts: &Path) -> String {
    let all = events(artifacts);
    let pick = |object: &Value, keys: &[&str]| {
        let mut picked =
            Value::from_iter(keys.iter().filter_map(|key| Some((*key, object.get(key)?.clone()))));
        picked.sort_all_objects();
        picked
    };
    let line = |event: &Value| {
        let (data, parent) =
            (&event["event_data"], all.iter().find(|other| other["uuid"] == event["parent_uuid"]));
        let parent = parent.map(|parent| [&parent["event"], &parent["event_data"]["name"]]);
        let text = event["stdout"]
            .as_str()
            .unwrap()
            .lines()
            .find(|line| line.contains(": [") || line.contains("***"));
        let text = text.map(|line| line.split(" => {").next().unwrap().replace("\x1b", ""));
        format!(
            "{} {} {} {} {}\n",
            event["event"],
            pick(data, &STEADY),
            pick(&data["res"], &STEADY_IN_RESULTS),
            json!(parent),
            json!(text)
        )
    };
    let mut lines = Vec::from_iter(
        all.iter()
            .filter(|event| {
                event["event"].as_str().unwrap().contains("_on_") || event["event"] == "runner_retry"
            })
            .map(line),
    );
    lines.sort();
    let [status, code] = ["status", "rc"].map(|name| fs::read_to_string(artifacts.join(name)).unwrap());
    format!("{status} {code}\n{}", lines.concat())
}

fn expect_recorded_events(artifacts: &Path) {
    compare_with_file(&checkout().join("tests/ecosystem/runner/expected.txt"), &transcript(artifacts))
        .unwrap_or_else(|diff| panic!("{diff}"));
}

#[test]
fn a_job_has_ansibles_events_status_and_fact_cache() {
    let project = copy_of("runner");
    expect(&shell(&project, "ansible-runner run . -p site.yml -i job"), 4, "PLAY RECAP");
    let artifacts = project.path().join("artifacts/job");
    expect_recorded_events(&artifacts);
    assert!(!json!(events(&artifacts)).to_string().contains("hunter2"));
    let again = "mkdir artifacts/next && cp -R artifacts/job/fact_cache artifacts/next && ansible-runner run . -p recall.yml -i next";
    expect(&shell(&project, again), 0, "All assertions passed");
}

#[test]
fn a_job_goes_through_transmit_worker_and_process() {
    let project = copy_of("runner");
    let run = shell(
        &project,
        "ansible-runner transmit . -p site.yml -i job | ansible-runner worker | ansible-runner process -i job ../back",
    );
    expect(&run, run.code, "PLAY RECAP");
    expect_recorded_events(&project.home().join("back/artifacts/job"));
    assert_eq!(fs::read_dir(project.home().join("back/artifacts/job/fact_cache")).unwrap().count(), 2);
}

#[test]
fn a_job_is_sliced_across_two_workers() {
    let project = copy_of("runner");
    let slices = "for slice in 0 1; do
        ansible-runner transmit . -p simple.yml -i job --limit web[$slice] | ansible-runner worker | ansible-runner process -i job ../slice$slice &
    done; wait";
    assert_eq!(shell(&project, slices).code, 0);
    expect_a_host_in_each_slice(&project);
}

/// As AWX runs it: a control node submits each slice to an execution node.
#[test]
fn a_sliced_job_crosses_a_receptor_mesh() {
    let (project, port) =
        (copy_of("runner"), TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port());
    let receptor = drover_bundle::toolchains().join("receptor/usr/bin/receptor");
    let mesh = format!(
        r#"ctl() {{ {} --socket ../control.sock "$@"; }}
        node() {{ name=$1; shift; {} --node id=$name datadir="$HOME/nodes" "$@" >../$name.log 2>&1 & nodes="$nodes $!"; }}
        trap 'kill $nodes' EXIT
        node control --control-service filename=../control.sock --tcp-listener bindaddr=127.0.0.1 port={port}
        for slice in 0 1; do
            node worker$slice --control-service --tcp-peer address=127.0.0.1:{port} \
                --work-command worktype=job command=ansible-runner params=worker
        done
        for slice in 0 1; do
            until ctl ping worker$slice --count 1 2>/dev/null | grep -q Reply; do kill -0 $nodes; sleep 0.2; done
            ansible-runner transmit . -p simple.yml -i job --limit web[$slice] |
                ctl work submit --node worker$slice --follow --payload - job | ansible-runner process -i job ../slice$slice
        done"#,
        tool("receptorctl").display(),
        receptor.display()
    );
    expect(&shell(&project, &mesh), 0, "PLAY RECAP");
    expect_a_host_in_each_slice(&project);
}

fn expect_a_host_in_each_slice(project: &Project) {
    for (slice, host) in [("slice0", "one"), ("slice1", "two")] {
        let events = events(&project.home().join(slice).join("artifacts/job"));
        assert_eq!(events.last().unwrap()["event_data"]["ok"], json!({host: 1}));
    }
}

#[test]
fn passwords_answer_the_prompts() {
    let project = copy_of("runner");
    project.write("project/sealed.yml", "sealed: opened").write("key", "vault-key");
    project.write("env/cmdline", "--ask-pass --ask-become-pass --ask-vault-pass");
    // These are AWX's patterns.
    let answers = json!({
        r"SSH password:\s*?$": "ssh-key", r"BECOME password.*:\s*?$": "become-key", r"Vault password:\s*?$": "vault-key", "Word: $": "swordfish",
    });
    project.write("env/passwords", answers.to_string());
    let run = shell(
        &project,
        "ansible-vault encrypt --vault-password-file key project/sealed.yml; ansible-runner run . -p prompts.yml -i job",
    );
    expect(&run, 0, "All assertions passed");
    assert_eq!(project.read("project/became"), "become-key\n");
    assert!(
        events(&project.path().join("artifacts/job"))
            .iter()
            .any(|event| event["event_data"]["varname"] == "word")
    );
}

#[test]
fn an_ad_hoc_job_and_another_callback_have_events_too() {
    let project = copy_of("runner");
    let ad_hoc = "AD_HOC_COMMAND_ID=7 ansible-runner run . --hosts one -m ping -i first";
    let other = "ANSIBLE_STDOUT_CALLBACK=oneline ansible-runner run . -p recall.yml --cmdline '-e kept=one' -i second";
    assert_eq!(shell(&project, &format!("{ad_hoc}; {other}")).code, 0);
    let result = |job: &str| {
        events(&project.path().join("artifacts").join(job))
            .into_iter()
            .find(|event| event["event"] == "runner_on_ok")
            .unwrap()
    };
    assert_eq!(
        (&result("first")["ad_hoc_command_id"], &result("first")["event_data"]["res"]["ping"]),
        (&json!(7), &json!("pong"))
    );
    assert!(
        ["first", "second"]
            .iter()
            .all(|job| result(job)["stdout"].as_str().unwrap().contains("one | SUCCESS => {"))
    );
}
