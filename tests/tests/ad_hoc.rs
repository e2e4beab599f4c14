//! `drover run`, and the names of Ansible's commands. The outputs are those that ansible-core 2.22 gave.

use std::os::unix::process::CommandExt;

use drover_tests::{Project, Run, expect};

fn run_in(project: &Project, arguments: &[&str]) -> Run {
    project.run(project.command().args(["run", "-i", "web,db,", "-c", "local"]).args(arguments))
}

fn run(arguments: &[&str]) -> Run {
    run_in(&Project::new(), arguments)
}

#[track_caller]
fn assert_prints(run: &Run, code: i32, stdout: &str) {
    assert_eq!((run.code, run.stdout.as_str()), (code, stdout), "{run}");
}

#[test]
fn the_default_module_is_command_and_its_arguments_are_templates() {
    assert_prints(&run(&["web", "-a", "echo {{ inventory_hostname }}"]), 0, "web | CHANGED | rc=0 >>\nweb\n");
}

#[test]
fn arguments_are_pairs_or_json() {
    for arguments in ["msg='a b'", r#"{"msg": "a b"}"#] {
        let shown = "web | SUCCESS => {\n    \"msg\": \"a b\"\n}\n";
        assert_prints(&run(&["web", "-m", "debug", "-a", arguments]), 0, shown);
    }
}

#[test]
fn a_failure_exits_with_2() {
    expect(&run(&["web", "-m", "shell", "-a", "exit 3"]), 2, "web | FAILED | rc=3 >>");
}

#[test]
fn check_mode_runs_no_command() {
    let project = Project::new();
    assert_prints(&run_in(&project, &["web", "-C", "-a", "touch made"]), 0, "web | SKIPPED\n");
    assert!(!project.path().join("made").exists());
}

#[test]
fn results_can_take_one_line_and_be_saved() {
    let project = Project::new();
    let run = run_in(&project, &["all", "-l", "db", "-o", "-t", "saved", "-a", "echo hi"]);
    assert_prints(&run, 0, "db | CHANGED | rc=0 | (stdout) hi\n");
    let saved: serde_json::Value = serde_json::from_str(&project.read("saved/db")).unwrap();
    assert_eq!(saved["stdout"], "hi");
}

#[test]
fn hosts_can_be_listed() {
    assert_prints(&run(&["all", "--list-hosts"]), 0, "  hosts (2):\n    web\n    db\n");
}

#[test]
fn variables_are_found_in_the_playbook_folder() {
    let project = Project::new();
    project.write("site/group_vars/all.yml", "word: found");
    expect(&run_in(&project, &["web", "--playbook-dir", "site", "-a", "echo {{ word }}"]), 0, ">>\nfound\n");
}

#[test]
fn the_configured_callback_is_used_only_if_asked_for() {
    let project = Project::new();
    project.write("ansible.cfg", "[defaults]\nstdout_callback = default\n");
    expect(&run_in(&project, &["web", "-m", "ping"]), 0, "web | SUCCESS");
    project.write("ansible.cfg", "[defaults]\nstdout_callback = default\nbin_ansible_callbacks = true\n");
    expect(&run_in(&project, &["web", "-m", "ping"]), 0, "PLAY [Ansible Ad-Hoc]");
}

#[test]
fn a_task_can_time_out() {
    expect(&run(&["web", "--task-timeout", "1", "-a", "sleep 600"]), 2, "Timed out after 1 second");
}

#[test]
fn a_playbook_in_place_of_hosts_gets_a_hint() {
    let run = run(&["site.yml"]);
    assert!(run.code == 5 && run.stderr.contains("use `drover playbook`"), "{run}");
}

#[test]
fn a_background_job_is_started_and_left() {
    let run = run(&["web", "-B", "10", "-P", "0", "-m", "ping"]);
    assert!(run.code == 0 && run.stdout.contains(r#""finished": false"#), "{run}");
}

#[test]
fn it_answers_to_ansibles_names() {
    let project = Project::new();
    project.write("site.yml", "- {hosts: localhost, gather_facts: false, tasks: [ping:]}");
    expect(&project.run(project.command().arg0("bin/ansible-playbook").arg("site.yml")), 0, "ok=1");
    let ad_hoc = project.run(project.command().arg0("ansible").args(["localhost", "-m", "ping"]));
    expect(&ad_hoc, 0, "localhost | SUCCESS");
}
