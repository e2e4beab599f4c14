use serde_json::json;

use drover_tests::{Fleet, expect};

#[test]
fn apt_converges_on_a_local_repository() {
    let fleet = Fleet::new();
    let policy = "cat /usr/sbin/policy-rc.d 2>&1 || true";
    let before = fleet.machine.shell(policy);
    expect(&fleet.play("packages.yml", json!({})), 0, "failed=0");
    assert_eq!(fleet.machine.shell("dpkg-query --show toy toy-mailer"), "toy\t1.0\ntoy-mailer\t1.0");
    assert_eq!(fleet.machine.shell(policy), before);
}
