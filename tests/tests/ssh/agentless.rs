use serde_json::json;

use drover_tests::{Fleet, expect};

#[test]
fn raw_and_script_need_no_agent_and_leave_nothing() {
    let fleet = Fleet::new();
    expect(
        &fleet.play("agentless.yml", json!({"ansible_user": "guest"})),
        0,
        "raw as guest, script as guest for a b",
    );
    for method in ["sudo", "su"] {
        let variables = json!({
            "ansible_user": "careful",
            "ansible_become": true,
            "ansible_become_method": method,
            "ansible_become_user": "guest",
            "ansible_become_password": "open sesame",
        });
        expect(&fleet.play("agentless.yml", variables), 0, "raw as guest, script as guest for a b");
    }
    assert_eq!(fleet.machine.shell("find /home /root /tmp /var/tmp -name 'drover*'"), "");
}

#[test]
fn raw_tells_a_refused_login_from_a_refused_password() {
    let fleet = Fleet::new();
    expect(&fleet.play("agentless.yml", json!({"ansible_user": "stranger"})), 4, "UNREACHABLE");
    let variables =
        json!({"ansible_user": "careful", "ansible_become": true, "ansible_become_password": "guess"});
    expect(&fleet.play("agentless.yml", variables), 2, "Incorrect sudo password");
}
