use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use drover_tests::{Fleet, expect};

#[test]
fn tasks_run_inside_the_folder() {
    let fleet = Fleet::new();
    let program = fleet.project.write("enter", "#!/bin/sh\nexec sudo chroot \"$@\"\n").path().join("enter");
    fs::set_permissions(&program, Permissions::from_mode(0o755)).unwrap();
    let variables = json!({
        "ansible_connection": "chroot",
        "ansible_host": fleet.machine.root(),
        "ansible_chroot_exe": program,
    });
    expect(&fleet.play("whoami.yml", variables.clone()), 0, "I am root");
    expect(&fleet.play("agentless.yml", variables), 0, "raw as root, script as root for a b");
    assert_eq!(fleet.machine.shell("ls /root/.cache"), "drover-0");
    assert_eq!(fleet.machine.connections(), 0);
}
