use std::thread;

use serde_json::json;

use drover_tests::{Fleet, expect};

/// It stands in for the real one. Logins are refused until the test has brought the machine up again.
const SHUTDOWN: &str = r#"
echo first >/run/boot
printf '#!/bin/sh\necho "$@" >/run/going-down\necho DenyUsers deploy >>/run/sshd_config\n' >/usr/local/bin/shutdown
chmod +x /usr/local/bin/shutdown
"#;

const COME_UP: &str = "echo second >/run/boot; sed -i /DenyUsers/d /run/sshd_config";

/// Lets logins in again after some have been refused.
fn come_up(fleet: &Fleet) {
    let before = fleet.machine.connections();
    while fleet.machine.connections() < before + 2 {
        fleet.machine.shell("sleep 0.1");
    }
    fleet.machine.shell(COME_UP);
}

#[test]
fn reboot_waits_for_a_new_boot() {
    let fleet = Fleet::new();
    fleet.machine.shell(SHUTDOWN);
    let run = thread::scope(|scope| {
        let play = scope.spawn(|| fleet.play("reboot.yml", json!({})));
        fleet.machine.wait_until("[ -e /run/going-down ]");
        fleet.machine.cut_connections();
        come_up(&fleet);
        play.join().unwrap()
    });
    expect(&run, 0, "rebooted into second");
    assert_eq!(fleet.machine.shell("cat /run/going-down"), "-r -- 1 -k is just text");

    let stuck = fleet.play("reboot.yml", json!({"patience": 2}));
    expect(&stuck, 2, "Timed out waiting for last boot time check (timeout=2)");
}

#[test]
fn wait_for_connection_fails_or_outlasts_a_host_that_is_down() {
    let fleet = Fleet::new();
    fleet.machine.shell("echo DenyUsers deploy >>/run/sshd_config");
    expect(&fleet.play("await.yml", json!({"patience": 1})), 2, "unreachable=0    failed=1");
    let run = thread::scope(|scope| {
        let play = scope.spawn(|| fleet.play("await.yml", json!({"patience": 600})));
        come_up(&fleet);
        play.join().unwrap()
    });
    expect(&run, 0, "ok=2");
}
