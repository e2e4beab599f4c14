use serde_json::json;

use drover_tests::{Fleet, expect};

#[test]
fn a_password_logs_in_and_a_wrong_one_is_unreachable() {
    let fleet = Fleet::new();
    fleet.machine.shell(": >/run/authorized_keys");
    expect(&fleet.play("whoami.yml", json!({"ansible_password": "open sesame"})), 0, "I am deploy");
    expect(&fleet.play("whoami.yml", json!({"ansible_password": "wrong"})), 4, "Permission denied");
    expect(&fleet.play("whoami.yml", json!({})), 4, "Permission denied");
}

#[test]
fn an_unknown_host_key_is_refused_unless_checking_is_off() {
    let fleet = Fleet::new();
    fleet.project.write("known_hosts", "");
    // With a password, ssh asks drover about the key, and never the terminal that runs the tests.
    let run = fleet.play("whoami.yml", json!({"ansible_password": "open sesame"}));
    expect(&run, 4, "Host key verification failed");
    expect(&fleet.play("whoami.yml", json!({"ansible_host_key_checking": false})), 0, "I am deploy");
}

#[test]
fn reset_connection_logs_in_anew_even_past_a_control_master() {
    let fleet = Fleet::new();
    expect(&fleet.play("reset.yml", json!({})), 0, "failed=0");
    assert_eq!(fleet.machine.connections(), 2);

    fleet.machine.shell("groupdel latecomers");
    let socket = fleet.project.home().join("master");
    let arguments =
        format!("-o ControlMaster=auto -o ControlPersist=600 -o ControlPath={}", socket.display());
    expect(&fleet.play("reset.yml", json!({"ansible_ssh_args": arguments})), 0, "failed=0");
    assert_eq!(fleet.machine.connections(), 4);
    assert!(socket.exists(), "the master outlives the run");
    fleet.machine.wait_for_agents_to_exit();
    fleet.machine.cut_connections();
}

#[test]
fn a_jump_host_comes_from_ssh_config() {
    let fleet = Fleet::new();
    let (port, folder) = (fleet.machine.port, fleet.project.path().display());
    let hosts = format!("IdentityFile {folder}/key\nHost node1\nProxyJump guest@gate:{port}\n");
    fleet.project.write("ssh_config", fleet.project.read("ssh_config") + &hosts);
    expect(&fleet.play("whoami.yml", json!({})), 0, "I am deploy");
    assert_eq!(fleet.machine.connections(), 2);
}

#[test]
fn a_failed_login_is_tried_again() {
    let fleet = Fleet::new();
    expect(
        &fleet.play("whoami.yml", json!({"ansible_user": "stranger", "ansible_ssh_retries": 2})),
        4,
        "denied",
    );
    assert_eq!(fleet.machine.connections(), 3);
}
