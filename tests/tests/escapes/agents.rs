//! Targets whose agent sends whatever it likes. Another host in the same play must not notice.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use drover_grants::{Act, Capability};
use drover_plugin::Level;
use drover_protocol::{Reply, frame};
use drover_tests::Project;
use drover_value::{Map, Value, cbor};
use libtest_mimic::Trial;

/// Stands in for ssh. It plays `step1`, `step2` and so on, each when an exchange starts, and then
/// repeats `flood` for as long as anyone listens. A frame's sixth byte is 0 for a start.
const SSH: &str = r#"#!/bin/sh
marker=$(printf '%s' "$*" | grep -o 'drover[0-9a-f]\{16\}' | head -n 1)
printf '%s\n%s start new 0\n' "$marker" "$marker"
cat greeting
for step in step?; do
    until
        set -- $(dd bs=1 count=6 status=none | od -An -tu1)
        [ $# = 6 ] || exit
        head -c $(($1 + 256 * $2 + 65536 * $3 - 2)) >/dev/null
        [ "$6" = 0 ]
    do :; done
    cat "$step"
done
while [ -f flood ] && cat flood; do :; done
cat >/dev/null
"#;

fn encode(id: u64, reply: Reply) -> Vec<u8> {
    frame::encode(id, &reply).unwrap()
}

fn result(map: Map) -> Reply {
    Reply::Result(cbor::encode(&map.into()))
}

struct Agent {
    task: &'static str,
    /// The replies to the exchanges after the first, which installs a package.
    replies: Vec<Vec<u8>>,
    flood: Vec<u8>,
    code: i32,
    says: &'static str,
}

const PING: &str =
    "- {ping: {}, register: said}\n    - debug: {var: said}\n    - debug: {msg: 'at {{ ansible_host }}'}";
const FETCH: &str = "- fetch: {src: '~/case/ansible.cfg', dest: fetched}";

fn pinged(reply: Vec<u8>, code: i32, says: &'static str) -> Agent {
    Agent { task: PING, replies: vec![reply], flood: Vec::new(), code, says }
}

fn flooding(frame: Vec<u8>, says: &'static str) -> Agent {
    Agent { flood: frame.repeat(1000), ..pinged(Vec::new(), 2, says) }
}

fn fetched(path: &str, transfer: Vec<u8>, flood: Vec<u8>, says: &'static str) -> Agent {
    let stat = Map::new().with("exists", true).with("path", path).with("checksum", "0");
    Agent {
        task: FETCH,
        replies: vec![encode(2, result(Map::new().with("stat", stat))), transfer],
        flood,
        code: 2,
        says,
    }
}

fn agents() -> Vec<(&'static str, Agent)> {
    let raw = |bytes: Vec<u8>| encode(2, Reply::Result(bytes));
    let facts = Map::new().with("ansible_host", "elsewhere").with("inventory_hostname", "elsewhere");
    let opened = |size| encode(3, Reply::Opened { mode: 0o644, size });
    let act = Act::new(Capability::Read, &"x".repeat(1000), true);
    vec![
        ("noise", pinged(b"\x03\0\0\0\xff\xff\xff".into(), 2, "a message is malformed")),
        ("huge-frame", pinged(vec![0xff; 4], 2, "over the limit of 256 MiB")),
        ("wrong-reply", pinged(encode(2, Reply::Done), 2, "does not fit its request")),
        ("deep-result", pinged(raw(vec![0x81; 100_000]), 2, "nests deeper than 200")),
        ("lying-length", pinged(raw([&[0x9b][..], &[0xff; 8]].concat()), 2, "malformed CBOR")),
        ("forged-handle", pinged(raw(b"\xd9\xa0\x2c\x82\0\x60".into()), 2, "tag 41004 has no meaning")),
        (
            "endless-log",
            flooding(encode(2, Reply::Log { level: Level::Debug, message: "x".repeat(1000) }), "no end"),
        ),
        ("endless-acts", flooding(encode(2, Reply::Act(act)), "its log has no end")),
        ("endless-strays", flooding(encode(99, Reply::Done), "that nobody asked for")),
        (
            "template-in-result",
            pinged(encode(2, result(Map::new().with("a", "{{ lookup('env', 'CANARY') }}"))), 0, "{{ lookup("),
        ),
        ("steering-facts", pinged(encode(2, result(Map::new().with("ansible_facts", facts))), 0, "at evil")),
        (
            "escapes-in-warning",
            pinged(
                encode(2, result(Map::new().with("warnings", Value::from("\x1b]0;x\x07")))),
                0,
                "\\x1b]0;x",
            ),
        ),
        ("fetch-traversal", fetched("/../../../escaped", Vec::new(), Vec::new(), "../escaped")),
        ("fetch-too-large", fetched("/a", opened(u64::MAX), Vec::new(), "there is no room")),
        (
            "fetch-endless",
            fetched("/a", opened(1), encode(3, Reply::Data(vec![0; 1 << 20])), "keeps growing"),
        ),
    ]
}

pub fn trials() -> Vec<Trial> {
    let trial = |(name, agent)| Trial::test(format!("agents/{name}"), move || Ok(check(&agent)?));
    agents().into_iter().map(trial).collect()
}

fn check(agent: &Agent) -> Result<(), String> {
    let project = Project::new();
    project
        .write("ssh", SSH)
        .write("greeting", encode(0, Reply::Hello { packages: Vec::new(), is_cramped: false }));
    fs::set_permissions(project.path().join("ssh"), Permissions::from_mode(0o755)).unwrap();
    for (index, replies) in [encode(1, Reply::Done)].iter().chain(&agent.replies).enumerate() {
        project.write(format!("step{}", index + 1), replies);
    }
    if !agent.flood.is_empty() {
        project.write("flood", &agent.flood);
    }
    project.write("hosts", "evil ansible_ssh_executable=./ssh\ngood ansible_connection=local\n");
    project.write("site.yml", format!("- hosts: all\n  gather_facts: false\n  tasks:\n    {}\n", agent.task));
    let run = project
        .run(project.command().args(["playbook", "-i", "hosts", "site.yml"]).env("CANARY", crate::CANARY));
    let good = run.stdout.lines().rfind(|line| line.starts_with("good "));
    let checks = [
        ("the other host is unharmed", good.is_some_and(|line| line.contains("unreachable=0    failed=0"))),
        ("nothing is written outside", !project.home().join("escaped").exists()),
    ];
    crate::judge(&run, agent.code, &[agent.says.to_owned()], &checks)
}
