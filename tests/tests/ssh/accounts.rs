use serde_json::json;

use drover_tests::{Fleet, expect};

#[test]
fn users_and_groups_converge() {
    let fleet = Fleet::new();
    let before = fleet.machine.shell("cat /etc/passwd /etc/group");
    let checked = fleet.play("accounts.yml", json!({"groups_of_ada": [], "dry": true}));
    expect(&checked, 0, "changed=3");
    assert_eq!(fleet.machine.shell("cat /etc/passwd /etc/group"), before);

    expect(&fleet.play("accounts.yml", json!({"groups_of_ada": ["crew"]})), 0, "changed=3");
    expect(&fleet.play("accounts.yml", json!({"groups_of_ada": "4000"})), 0, "changed=0");
    assert_eq!(fleet.machine.shell("getent passwd ada | cut -d: -f3,5-"), "4001:$(id) -x:/home/ada:/bin/sh");
    assert_eq!(fleet.machine.shell("id -Gn ada; ls /home"), "ada crew\nada\ncareful\ndeploy");
    assert_eq!(
        fleet.machine.shell("stat -c '%U %a' /home/ada/.ssh /home/ada/.ssh/id_ed25519"),
        "ada 700\nada 600"
    );
    let login = json!({"ansible_user": "ada", "ansible_password": "open sesame", "ansible_ssh_extra_args": "-o PubkeyAuthentication=no"});
    expect(&fleet.play("whoami.yml", login), 0, "I am ada");

    expect(&fleet.play("accounts.yml", json!({"groups_of_ada": ["nobody-knows"]})), 2, "does not exist");
    expect(&fleet.play("accounts.yml", json!({"groups_of_ada": []})), 0, "changed=1");
    assert_eq!(fleet.machine.shell("id -Gn ada"), "ada");
}

#[test]
fn a_user_that_was_become_gets_new_groups_and_can_be_removed() {
    expect(&Fleet::new().play("regroup.yml", json!({})), 0, "was in guest careful");
}
