use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use tempfile::{TempDir, tempdir};

use super::*;

/// Knows one user that `/etc` lacks, and notes each question.
const GETENT: &str = r#"#!/bin/sh
echo "$*" >> "${0%/*}/asked"
[ "$2" = remote ] || exit 2
echo 'remote:*:5000:5000:From LDAP:/home/remote:/bin/sh'
"#;

fn machine(switch: &str, has_getent: bool) -> (TempDir, Accounts) {
    let etc = tempdir().unwrap();
    let write = |name, text| fs::write(etc.path().join(name), text).unwrap();
    write("nsswitch.conf", switch);
    write("passwd", "#old:x:7:7::/:\n\nada:x:7:8:Ada:/home/ada:/bin/sh\r\n1234:x:9:9::/:\n");
    write("group", "staff:x:8:ada,bob\nempty:x:9:\n");
    if has_getent {
        write("getent", GETENT);
        fs::set_permissions(etc.path().join("getent"), Permissions::from_mode(0o755)).unwrap();
    }
    let folder: &str = etc.path().to_str().unwrap().to_owned().leak();
    (etc, Accounts { etc: Path::new(folder), getent_path: folder, remembered: HashMap::new() })
}

fn uid(accounts: &mut Accounts, name: &str) -> Option<u32> {
    accounts.user(&Account::Name(name.into())).unwrap().map(|user| user.uid)
}

fn asked(etc: &TempDir) -> String {
    fs::read_to_string(etc.path().join("asked")).unwrap_or_default()
}

#[test]
fn the_files_answer_where_there_is_no_getent() {
    let (_etc, mut accounts) = machine("", false);
    let ada = accounts.user(&Account::Id(7)).unwrap().unwrap();
    assert_eq!([ada.name, ada.gecos, ada.home, ada.shell], ["ada", "Ada", "/home/ada", "/bin/sh"]);
    assert_eq!(accounts.group(&Account::Name("staff".into())).unwrap().unwrap().members, ["ada", "bob"]);
    assert!(accounts.group(&Account::Id(9)).unwrap().unwrap().members.is_empty());
    assert_eq!(uid(&mut accounts, "remote"), None);
}

#[test]
fn getent_is_asked_once_and_only_for_what_the_file_lacks() {
    let (etc, mut accounts) = machine("passwd: files ldap\n", true);
    for _ in 0..2 {
        assert_eq!(
            ["ada", "remote", "absent"].map(|name| uid(&mut accounts, name)),
            [Some(7), Some(5000), None]
        );
    }
    accounts.forget();
    uid(&mut accounts, "absent");
    assert_eq!(asked(&etc), "passwd remote\npasswd absent\npasswd absent\n");
}

#[test]
fn getent_decides_where_the_file_does_not() {
    for switch in ["passwd: sss files\n", "passwd: files [SUCCESS=continue] ldap\n", ""] {
        let (etc, mut accounts) = machine(switch, true);
        assert_eq!(uid(&mut accounts, "ada"), None);
        assert_eq!(asked(&etc), "passwd ada\n");
    }
}

#[test]
fn a_name_is_never_taken_for_a_number_or_an_option() {
    let (etc, mut accounts) = machine("", true);
    assert_eq!(uid(&mut accounts, "1234"), Some(9));
    for name in ["7", "+7", " 7", "--help", "", "a\0b"] {
        assert_eq!(uid(&mut accounts, name), None);
    }
    assert_eq!(asked(&etc), "");
}

#[test]
fn this_machine_has_root() {
    assert_eq!(uid(&mut Accounts::default(), "root"), Some(0));
    assert_eq!(uid(&mut Accounts::default(), "drover-no-such-user"), None);
}
