use std::fs;
use std::os::unix::fs::MetadataExt;

use drover_protocol::Reply;

use crate::target::{CONTENT, Target, agent, agent_that, failure, file_replies, reply, unreachable};

#[tokio::test]
async fn bad_frames_are_errors() {
    let cases = [
        (
            r"printf '\377\377\377\377'".to_owned(),
            "a message of 4294967295 bytes is over the limit of 256 MiB",
        ),
        (r"printf '\2\0\0\0\1\177'".to_owned(), "a message is malformed"),
        ("echo late noise".to_owned(), "over the limit"),
        (reply(1, Reply::Done), "a reply does not fit its request"),
    ];
    for (code, cause) in cases {
        let message =
            failure(Target::new("run sh").fetch(agent_that(&format!("{code}\ncat >/dev/null"))).await);
        assert!(
            message.starts_with("the target broke the agent's protocol") && message.contains(cause),
            "{message}"
        );
    }
}

#[tokio::test]
async fn a_broken_transfer_leaves_the_destination_alone() {
    let target = Target::new("run sh");
    fs::create_dir(target.path("into")).unwrap();
    fs::write(target.path("into/file"), "old").unwrap();
    let half = reply(1, Reply::Opened { mode: 0o644, size: 8 }) + &reply(1, Reply::Data(b"half".into()));
    let connections = target.connections(agent_that(&format!("{half}echo 'Broken pipe' >&2; exit 255")));
    let outcome = target.receive(&connections, &target.route(), "into/file").await;
    assert_eq!(
        unreachable(outcome.map(|()| String::new())),
        "The ssh connection to the host was lost: Broken pipe"
    );
    assert_eq!(fs::read_to_string(target.path("into/file")).unwrap(), "old");
    assert_eq!(fs::read_dir(target.path("into")).unwrap().count(), 1);
}

#[tokio::test]
async fn a_private_file_stays_private() {
    let target = Target::new("run sh");
    target.fetch(agent()).await.unwrap();
    assert_eq!(target.path("fetched").metadata().unwrap().mode() & 0o777, 0o600);
}

#[tokio::test]
async fn a_call_that_dies_is_not_repeated_and_the_next_reconnects() {
    let target = Target::new("run sh");
    let code = format!("mkdir died 2>/dev/null && echo crashed >&2 && exit 3\n{}", file_replies(1));
    let connections = target.connections(agent_that(&code));
    let message = failure(target.fetch_through(&connections).await);
    assert_eq!(message, "the agent ended unexpectedly (exit status: 3): crashed");
    assert_eq!(target.commands().len(), 1);
    assert_eq!(target.fetch_through(&connections).await.unwrap(), CONTENT);
    assert_eq!(target.commands().len(), 2);
}

#[tokio::test]
async fn concurrent_calls_share_a_login_and_are_answered_in_any_order() {
    let target = Target::new("run sh");
    // The requests are of one length, so the second has begun to arrive by then.
    let code = format!("head -c 20 >/dev/null\n{}{}cat >/dev/null", file_replies(2), file_replies(1));
    let connections = target.connections(agent_that(&code));
    let (first, second) =
        tokio::join!(target.fetch_through(&connections), target.fetch_through(&connections));
    assert_eq!([first.unwrap(), second.unwrap()], [CONTENT; 2]);
    assert_eq!(target.commands().len(), 1);
}

#[tokio::test]
async fn concurrent_calls_share_a_failure_and_a_later_one_tries_again() {
    let target = Target::new("echo 'No route to host' >&2; exit 255");
    let connections = target.connections(agent());
    let (first, second) =
        tokio::join!(target.fetch_through(&connections), target.fetch_through(&connections));
    assert_eq!(
        [unreachable(first), unreachable(second)],
        ["Failed to connect to the host via ssh: No route to host"; 2]
    );
    assert_eq!(target.commands().len(), 1);
    target.set_login("run sh");
    assert_eq!(target.fetch_through(&connections).await.unwrap(), CONTENT);
}

#[tokio::test]
async fn a_reset_stops_any_master_and_logs_in_again() {
    let target = Target::new("run sh");
    let connections = target.connections(agent());
    target.fetch_through(&connections).await.unwrap();
    connections.reset(&target.route().endpoint).await;
    assert_eq!(target.fetch_through(&connections).await.unwrap(), CONTENT);
    let stops: Vec<bool> =
        target.commands().iter().map(|command| command.ends_with("-O stop -- host")).collect();
    assert_eq!(stops, [false, true, false]);
}

#[tokio::test]
async fn a_master_that_keeps_stderr_open_does_not_hang_a_failure() {
    // The background `cat` lasts until the test opens the FIFO.
    let target = Target::new("mkfifo release; cat release >/dev/null & echo refused >&2; exit 255");
    let message = unreachable(target.fetch(agent()).await);
    fs::write(target.path("release"), "").unwrap();
    assert_eq!(message, "Failed to connect to the host via ssh: refused");
}
