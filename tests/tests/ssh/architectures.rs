//! Targets that are not like the controller.

use drover_tests::{Fleet, expect};
use serde_json::json;

const OTHER: &str = if cfg!(target_arch = "aarch64") { "x86_64" } else { "aarch64" };

/// Only `node1` says that it is such a machine. Its login starts the agent through qemu, as the kernel would.
fn fleet_with(machine: &str) -> Fleet {
    let fleet = Fleet::new();
    fleet.machine.shell(&format!(
        r#"mkdir /opt/foreign && cd /opt/foreign
        printf '#!/bin/sh\necho Linux {machine}\n' >uname
        cat >login <<'END'
PATH=/opt/foreign:$PATH
eval "$(printf %s "$SSH_ORIGINAL_COMMAND" | sed 's|exec "\./|exec qemu-{machine} "./|')"
END
        chmod 755 uname
        printf 'Match User guest\nForceCommand sh /opt/foreign/login\n' >>/run/sshd_config"#
    ));
    fleet.project.write("host_vars/node1.yml", "ansible_user: guest");
    fleet
}

#[test]
fn one_run_manages_both_architectures() {
    let fleet = fleet_with(OTHER);
    let run = fleet.play_everywhere("foreign.yml", json!({}));
    expect(&run, run.code, &format!("node2 is {}", std::env::consts::ARCH));
    // `scripts/setup` goes on where rustup can't fetch the other target.
    if !drover_bundle::AGENTS.iter().any(|agent| agent.target.starts_with(OTHER)) {
        return expect(&run, 2, "and this drover has an agent only for");
    }
    expect(&run, 0, &format!("node1 is {OTHER}"));
    assert_eq!(fleet.machine.shell("cat /home/guest/a /home/guest/b"), "ab");
}

#[test]
fn a_target_with_no_agent_says_so_and_others_go_on() {
    let run = fleet_with("sparc64").play_everywhere("whoami.yml", json!({}));
    expect(&run, 2, "fatal: [node1]: FAILED!");
    expect(&run, 2, r#"the target is \"Linux sparc64\", and this drover has an agent only for Linux on "#);
    expect(&run, 2, "I am deploy");
}

#[test]
fn a_target_with_little_address_space_gets_code_of_its_own() {
    let fleet = Fleet::new();
    fleet.machine.shell(
        r#"printf 'Match User guest\nForceCommand ulimit -v 1000000; eval "$SSH_ORIGINAL_COMMAND"\n' >>/run/sshd_config"#,
    );
    fleet.project.write("host_vars/node1.yml", "ansible_user: guest");
    let run = fleet.play_everywhere("whoami.yml", json!({}));
    expect(&run, 0, "I am guest");
    assert_eq!(fleet.machine.shell("basename -a /home/*/.cache/*/package-* | sort -u | wc -l"), "2");
}
