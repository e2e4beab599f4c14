use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::process::Command;
use std::sync::Arc;

use drover_transport::AgentImage;

use crate::target::{CONTENT, Target, agent, agent_that, failure, file_replies, unreachable};

/// A login that has these programs and no others.
fn login_with_only(programs: &str) -> String {
    format!(
        r#"mkdir -p bin; for name in {programs}; do ln -sf "$(command -v $name)" bin; done; PATH=$PWD/bin; "#
    )
}

#[tokio::test]
async fn each_shell_uploads_the_agent_once() {
    let busybox = "mkdir -p bin; busybox --install -s bin 2>/dev/null; PATH=$PWD/bin; run sh";
    let busybox = Command::new("busybox").output().is_ok().then_some(busybox);
    for login in ["run sh", "run bash", "run bash --posix"].into_iter().chain(busybox) {
        let target = Target::new(login);
        assert_eq!(target.fetch(agent()).await.unwrap(), CONTENT, "{login}");
        let cached = target.cache().join("agent-0123");
        assert_eq!(fs::read(&cached).unwrap(), agent().bytes);
        assert_eq!(target.cache().metadata().unwrap().mode() & 0o777, 0o700);
        let inode = cached.metadata().unwrap().ino();

        assert_eq!(target.fetch(agent()).await.unwrap(), CONTENT, "{login}");
        assert_eq!(cached.metadata().unwrap().ino(), inode);
        assert_eq!(target.cached_names(), ["agent-0123"]);
        assert_eq!(target.commands().len(), 2);
    }
}

#[tokio::test]
async fn a_target_without_gzip_gets_the_agent_uncompressed() {
    let target = Target::new(&(login_with_only("id ls mkdir chmod uname head wc mv rm cat") + "run /bin/sh"));
    assert_eq!(target.fetch(agent()).await.unwrap(), CONTENT);
}

#[tokio::test]
async fn a_missing_tool_is_named() {
    let target = Target::new(&(login_with_only("id ls mkdir chmod uname wc mv rm") + "run /bin/sh"));
    let message = failure(target.fetch(agent()).await);
    assert!(message.starts_with("could not start the agent") && message.contains("head"), "{message}");
}

#[tokio::test]
async fn noise_before_the_shell_is_skipped() {
    let target = Target::new(r"seq 20000; seq 20000 >&2; printf 'start new\n\0\377no line end'; run sh -x");
    assert_eq!(target.fetch(agent()).await.unwrap(), CONTENT);
}

#[tokio::test]
async fn endless_noise_is_an_error() {
    for login in ["exec yes", "exec cat /dev/zero"] {
        let message = failure(Target::new(login).fetch(agent()).await);
        assert_eq!(message, "the login printed over 1 MiB before the agent could start");
    }
}

#[tokio::test]
async fn a_login_without_a_shell_is_quoted() {
    let message =
        unreachable(Target::new("echo 'This account is not available.'; exit 1").fetch(agent()).await);
    assert_eq!(
        message,
        "could not start /bin/sh on the target (exit status: 1): This account is not available."
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn first_contacts_can_overlap() {
    let target = Arc::new(Target::new("run sh"));
    let mut contacts = tokio::task::JoinSet::new();
    for _ in 0..10 {
        let target = Arc::clone(&target);
        contacts.spawn(async move { target.fetch(agent()).await.unwrap() });
    }
    assert_eq!(contacts.join_all().await, [CONTENT; 10]);
    assert_eq!(target.cached_names(), ["agent-0123"]);
}

#[tokio::test]
async fn an_upload_that_is_cut_short_leaves_nothing() {
    for programs in ["id ls mkdir chmod uname wc mv rm gzip", "id ls mkdir chmod uname wc mv rm"] {
        let short_head = r#"printf '#!/bin/sh\nexec /usr/bin/head -c 999' >bin/head; chmod +x bin/head; "#;
        let target = Target::new(&(login_with_only(programs) + short_head + "run /bin/sh"));
        assert!(failure(target.fetch(agent()).await).starts_with("could not start the agent"));
        assert_eq!(target.cached_names(), [""; 0]);
    }
}

#[tokio::test]
async fn a_damaged_agent_is_replaced() {
    let target = Target::new("run sh");
    target.fetch(agent()).await.unwrap();
    for damaged in [&b""[..], b"\x7fELF\0\0"] {
        fs::write(target.cache().join("agent-0123"), damaged).unwrap();
        assert_eq!(target.fetch(agent()).await.unwrap(), CONTENT);
    }
}

#[tokio::test]
async fn another_architecture_is_refused_before_the_upload() {
    let target = Target::new("run sh");
    let message = failure(target.fetch(AgentImage { target: "s390x-unknown-linux-gnu", ..agent() }).await);
    let machine = std::env::consts::ARCH;
    let expected =
        format!("the target is \"Linux {machine}\", and this drover has an agent only for Linux on s390x");
    assert_eq!(message, expected);
}

#[tokio::test]
async fn remote_tmp_is_a_path_and_never_code() {
    let odd = "a b'\"$(touch ran)`touch ran`;*\n!";
    for (setting, place) in [("~/tmp", "home/tmp"), ("$HOME/x/y", "home/x/y"), ("~", "home"), (odd, odd)] {
        let mut target = Target::new("run sh");
        target.remote_tmp = Some(setting.into());
        target.fetch(agent()).await.unwrap();
        assert!(target.cache_under(place).join("agent-0123").exists(), "{setting}");
        assert!(!target.path("ran").exists());
    }
}

#[tokio::test]
async fn a_cache_that_is_shared_or_a_link_is_passed_over() {
    let mut target = Target::new("run sh");
    for (place, mode) in [("shared", 0o770), ("public", 0o707), ("linked", 0o700)] {
        let cache = target.cache_under(place);
        fs::create_dir(target.path(place)).unwrap();
        match place {
            "linked" => {
                fs::create_dir(target.path("other")).and_then(|()| symlink("../other", &cache)).unwrap()
            }
            _ => fs::create_dir(&cache).unwrap(),
        }
        fs::set_permissions(&cache, Permissions::from_mode(mode)).unwrap();
        target.remote_tmp = Some(place.into());
        target.fetch(agent()).await.unwrap();
        assert_eq!(fs::read_dir(cache).unwrap().count(), 0, "{place}");
    }
    assert_eq!(target.cached_names(), ["agent-0123"]);
}

#[tokio::test]
async fn the_agent_inherits_the_logins_umask_and_learns_its_directory() {
    let target = Target::new("umask 027; run sh");
    let report = r#"echo "$(umask) $1" >"$1/seen"; env | grep ^drover_ >>"$1/seen""#;
    target.fetch(agent_that(&format!("{report}\n{}", file_replies(1)))).await.unwrap();
    let expected = format!("0027 {}\n", target.path("home").parent().unwrap().display());
    assert_eq!(fs::read_to_string(target.path("seen")).unwrap(), expected);
}
