//! A task is under way on `node1` when something ends. Nothing runs twice, and nothing is left running.

use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};

use drover_tests::{Fleet, Run, expect};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use serde_json::json;

fn start(fleet: &Fleet, more: &[&str]) -> Child {
    let mut command = fleet.project.command();
    command.args(["playbook", "-i", "inventory", "hold.yml"]).args(more).process_group(0);
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    fleet.machine.wait_until("grep -qs second /tmp/node2 && [ $(pgrep -cx sleep) = 2 ]");
    child
}

fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code().unwrap_or(-1), stdout, stderr }
}

fn expect_tidy(fleet: &Fleet) {
    fleet.machine.wait_until("! pgrep -r D,R,S,T '^(sleep|agent-.*|exe|sudo|sshd)$' >/dev/null");
    assert_eq!(fleet.machine.shell("cat /tmp/node1 /tmp/node2"), "first\nfirst\nsecond");
}

fn expect_only_node1_lost(run: &Run, cause: &str) {
    expect(run, 4, "fatal: [node1]: UNREACHABLE!");
    expect(run, 4, cause);
    expect(run, 4, "node2                      : ok=2    changed=2    unreachable=0    failed=0");
}

#[test]
fn a_signal_ends_the_run_and_its_programs() {
    for (signal, escalate) in
        [(Signal::INT, "no"), (Signal::INT, "yes"), (Signal::TERM, "no"), (Signal::KILL, "yes")]
    {
        let fleet = Fleet::new();
        let child = start(&fleet, &["-e", &format!("ansible_become={escalate}")]);
        // A terminal signals the whole group.
        let send = if signal == Signal::INT { kill_process_group } else { kill_process };
        send(Pid::from_child(&child), signal).unwrap();
        let run = finish(child);
        assert_eq!(run.code, if signal == Signal::KILL { -1 } else { 99 }, "{run}");
        expect_tidy(&fleet);
    }
}

#[test]
fn a_program_that_ignores_the_request_to_end_is_killed() {
    let fleet = Fleet::new();
    let child = start(&fleet, &["-e", r#"{"then": "trap '' TERM HUP"}"#]);
    fleet.machine.shell("kill $(ps -o ppid= -p $(ps -o ppid= -p $(pgrep -ox sleep)))");
    expect_only_node1_lost(&finish(child), "The ssh connection to the host was lost");
    expect_tidy(&fleet);
}

#[test]
fn an_agent_that_is_killed_takes_its_programs_with_it() {
    let fleet = Fleet::new();
    let run = fleet.play_everywhere("hold.yml", json!({"then": "sleep 1; kill -9 $PPID"}));
    expect_only_node1_lost(&run, "The ssh connection to the host was lost");
    expect_tidy(&fleet);
}

#[test]
fn a_stalled_connection_is_unreachable() {
    let fleet = Fleet::new();
    // The agent's parent is its sshd. It is connected by then, so the short timeout is safe.
    let stall = json!({"then": "kill -STOP $(ps -o ppid= -p $PPID)"});
    fleet.project.write(
        "host_vars/node1.yml",
        "ansible_ssh_timeout: 1\nansible_ssh_extra_args: -o ConnectTimeout=120",
    );
    let run = fleet.play_everywhere("hold.yml", stall);
    expect_only_node1_lost(&run, "The ssh connection to the host stalled: nothing came for 6 seconds");
    fleet.machine.shell("pkill -CONT sshd");
    expect_tidy(&fleet);
}

#[test]
fn a_long_silent_task_is_no_stall() {
    let fleet = Fleet::new();
    fleet.project.write("long.yml", "- {hosts: all, gather_facts: false, tasks: [{command: sleep 15}]}");
    let settings = json!({"ansible_ssh_timeout": 2, "ansible_ssh_extra_args": "-o ConnectTimeout=120"});
    expect(&fleet.play("long.yml", settings), 0, "changed=1");
}

#[test]
fn what_a_finished_task_has_started_goes_on() {
    let fleet = Fleet::new();
    fleet
        .project
        .write("daemon.yml", "- {hosts: all, gather_facts: false, tasks: [{shell: sleep 600 >&- 2>&- &}]}");
    expect(&fleet.play("daemon.yml", json!({})), 0, "changed=1");
    fleet.machine.wait_for_agents_to_exit();
    assert_eq!(fleet.machine.shell("pgrep -cx sleep"), "1");
}

#[test]
fn a_run_goes_on_when_nobody_reads_its_output() {
    let fleet = Fleet::new();
    let mut child = start(&fleet, &[]);
    drop((child.stdout.take(), child.stderr.take()));
    fleet.machine.shell("pkill -x sleep");
    // That fails the task, and saying so is what finds the pipes closed.
    assert_eq!(child.wait().unwrap().code(), Some(2));
    expect_tidy(&fleet);
}
