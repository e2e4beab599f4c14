use serde_json::json;

use drover_tests::{Fleet, expect};

#[test]
fn root_and_nobody_share_one_login_and_keep_their_own_caches() {
    let fleet = Fleet::new();
    expect(&fleet.play("become.yml", json!({})), 0, "failed=0");
    assert_eq!(fleet.machine.connections(), 1);
    // Root's agent lasts. Any other ends when a task runs as someone else.
    assert_eq!(
        fleet.machine.shell("grep -o 'USER=[a-z]*' /run/sudo.log"),
        "USER=root\nUSER=nobody\nUSER=nobody"
    );
    let caches = fleet.machine.shell("stat -c '%U %a' /home/deploy/.cache/* /root/.cache/* /var/tmp/*");
    assert_eq!(caches, "deploy 700\nroot 700\nnobody 700");
    fleet.machine.wait_for_agents_to_exit();
}

#[test]
fn root_passes_over_a_cache_that_the_login_user_owns() {
    let fleet = Fleet::new();
    fleet.machine.shell("install -d -o deploy -m 700 /tmp/shared /tmp/shared/drover-0");
    let run = fleet.play("whoami.yml", json!({"ansible_become": true, "ansible_remote_tmp": "/tmp/shared"}));
    expect(&run, 0, "I am root");
    assert_eq!(fleet.machine.shell("ls /tmp/shared/drover-0"), "");
    assert_eq!(fleet.machine.shell("ls /root/.cache"), "drover-0");
}

#[test]
fn sudo_with_a_password_a_wrong_one_and_none() {
    let fleet = Fleet::new();
    let attempt = |user: &str, password: Option<&str>| {
        let mut variables = json!({"ansible_user": user, "ansible_become": true});
        if let Some(password) = password {
            variables["ansible_become_password"] = password.into();
        }
        fleet.play("whoami.yml", variables)
    };
    expect(&attempt("careful", None), 2, "Missing sudo password");
    expect(&attempt("careful", Some("guess")), 2, "Incorrect sudo password");
    expect(&attempt("careful", Some("open sesame")), 0, "I am root");
    expect(&attempt("guest", Some("open sesame")), 2, "guest is not in the sudoers file");
    // A password that sudo never asks for must not reach the shell behind it.
    expect(&attempt("deploy", Some("touch /tmp/leaked")), 0, "I am root");
    assert_eq!(fleet.machine.shell("ls /tmp"), "");
    assert!(!fleet.machine.shell("cat /run/sudo.log").contains("sesame"));
}

#[test]
fn become_flags_can_ask_for_a_login_shell() {
    let fleet = Fleet::new();
    fleet.machine.shell("echo 'echo Good morning' >/root/.profile");
    let variables = json!({
        "ansible_user": "careful",
        "ansible_become": true,
        "ansible_become_flags": "-in",
        "ansible_become_password": "open sesame",
    });
    expect(&fleet.play("whoami.yml", variables), 0, "I am root");
}

#[test]
fn su_and_doas_with_a_password_a_wrong_one_and_none() {
    let fleet = Fleet::new();
    fleet.machine.shell("printf 'permit careful\\npermit nopass deploy\\n' >/etc/doas.conf");
    let attempt = |method: &str, user: &str, password: Option<&str>| {
        let variables = json!({
            "ansible_user": user,
            "ansible_become": true,
            "ansible_become_method": method,
            "ansible_become_user": "guest",
            "ansible_become_password": password,
        });
        fleet.play("whoami.yml", variables)
    };
    for method in ["su", "doas"] {
        expect(&attempt(method, "careful", Some("open sesame")), 0, "I am guest");
        expect(&attempt(method, "careful", Some("guess")), 2, &format!("Incorrect {method} password"));
        expect(&attempt(method, "careful", None), 2, &format!("Missing {method} password"));
    }
    expect(&attempt("doas", "deploy", None), 0, "I am guest");
    expect(&attempt("doas", "deploy", Some("touch /tmp/leaked")), 0, "I am guest");
    assert_eq!(fleet.machine.shell("ls /tmp"), "");
}
