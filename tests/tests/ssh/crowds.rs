//! Many hosts, or many runs, at once.

use std::process::Stdio;

use drover_tests::{Fleet, drover, expect};
use serde_json::json;

fn fleet_of(count: usize) -> Fleet {
    let fleet = Fleet::new();
    // They share a home, so one upload serves them all.
    expect(&fleet.play("whoami.yml", json!({})), 0, "I am deploy");
    fleet.project.write("crowd", format!("node[1:{count}]"));
    fleet
}

#[test]
fn two_hundred_hosts_are_in_one_task_at_once() {
    let fleet = fleet_of(200);
    let run = fleet.project.playbook(&[
        "-i",
        "inventory",
        "-i",
        "crowd",
        "-f",
        "200",
        "-e",
        "count=200",
        "meet.yml",
    ]);
    expect(&run, 0, "PLAY RECAP");
    assert_eq!(run.stdout.matches("ok=1    changed=1    unreachable=0").count(), 200, "{run}");
    assert_eq!(fleet.machine.shell("cat /tmp/here/* | wc -l"), "200");
    assert_eq!(fleet.machine.connections(), 201);
    fleet.machine.wait_for_agents_to_exit();
}

#[test]
fn with_few_descriptors_hosts_take_turns() {
    let fleet = fleet_of(16);
    let mut shell = fleet.project.program("sh");
    shell.args([
        "-c",
        r#"ulimit -n 56 && exec "$0" playbook -i inventory -i crowd -f 16 -e count=1 meet.yml meet.yml"#,
    ]);
    let run = fleet.project.run(shell.arg(drover()));
    assert_eq!(
        (run.code, run.stdout.matches("ok=2    changed=2    unreachable=0").count()),
        (0, 16),
        "{run}"
    );
    assert_eq!(fleet.machine.shell("cat /tmp/here/* | wc -l"), "32");
    fleet.machine.wait_for_agents_to_exit();
}

#[test]
fn two_runs_fill_both_caches_at_once() {
    let fleet = Fleet::new();
    let start = |host| {
        let mut command = fleet.project.command();
        command
            .args(["playbook", "-i", "inventory", "-l", host, "-e", "count=2", "meet.yml"])
            .stdout(Stdio::null());
        command.env("DROVER_CACHE_DIR", fleet.project.home().join("cache")).spawn().unwrap()
    };
    assert!(["node1", "node2"].map(start).iter_mut().all(|run| run.wait().unwrap().success()));
    assert_eq!(fleet.machine.shell("cat /tmp/here/*"), "once\nonce");
    assert!(!fleet.machine.shell("ls /home/deploy/.cache/*").contains("part-"));
}
