//! What a third party's callback is told, and when.

#[path = "../plugins/built.rs"]
mod built;

use drover_tests::{Project, Run, WebServer, expect};

const JOURNAL: &str = "callbacks_enabled = journal";

fn project(settings: &str, play: &str) -> Project {
    let project = Project::new();
    project.write("library/sampler.wasm", std::fs::read(built::package("sampler")).unwrap());
    project.write("ansible.cfg", format!("[defaults]\n{settings}\n")).write("out/made", "");
    project.write("site.yml", format!("- hosts: localhost\n  gather_facts: false{play}"));
    project
}

fn run(project: &Project, flags: &[&str]) -> Run {
    project.playbook(
        &[&["-i", "localhost,", "-c", "local", "--trust", "journal,get", "site.yml"], flags].concat(),
    )
}

#[test]
fn every_kind_of_event_comes_in_order() {
    let play = r#"
  name: all
  tasks:
    - {name: write, copy: {content: x, dest: out/file}, notify: tell, tags: [files]}
    - {name: each, debug: {msg: "{{ item }}"}, loop: [a, b]}
    - {name: again, command: echo no, args: {chdir: out}, register: said, until: said.attempts > 1, retries: 2, delay: 0}
    - {name: bring, include_tasks: more.yml}
    - {name: flush, meta: flush_handlers}
    - {name: pry, debug: {msg: "{{ lookup('variable', 'ansible_forks') }}"}, ignore_errors: true}
    - {name: hide, debug: {msg: "{{ lookup('variable', 'hunter2') }}"}, ignore_errors: true, no_log: true}
    - {name: pick, action: "{{ 'get' }} url=nowhere token=hunter3", ignore_errors: true}
    - {name: send, get: {url: nowhere, token: hunter2}}
  handlers:
    - {name: tell, ansible.builtin.ping: }
- hosts: nobody
"#;
    let project = project(JOURNAL, play);
    project.write("more.yml", "- {name: skip, ping: , when: false}");
    let run = run(&project, &["--diff"]);
    let expected = r#"playbook site.yml
play all ["localhost"] ["localhost"]
task write TaskKind::Action copy {'content': 'x', 'dest': 'out/file'} ["files"]
start localhost
diff localhost
result Status::Changed localhost
task each TaskKind::Action debug {'msg': '{{ item }}'} []
start localhost
item a
item b
result Status::Ok localhost
task again TaskKind::Action command {'chdir': 'out', '_raw_params': 'echo no'} []
start localhost
output localhost Pipe::Stdout "no\n"
retry 1
output localhost Pipe::Stdout "no\n"
result Status::Changed localhost
task bring TaskKind::Inclusion include_tasks {'_raw_params': 'more.yml'} []
start localhost
result Status::Ok localhost
included ["localhost"]
task skip TaskKind::Action ping {} []
start localhost
result Status::Skipped localhost
task flush TaskKind::Meta meta {'_raw_params': 'flush_handlers'} []
start localhost
result Status::Ok localhost
notified tell
handler tell TaskKind::Action ansible.builtin.ping {} []
start localhost
result Status::Ok localhost
task pry TaskKind::Action debug {'msg': "{{ lookup('variable', 'ansible_forks') }}"} []
start localhost
denial Some("localhost") Some("pry") variable vars ansible_forks
result Status::Failed localhost
task hide TaskKind::Action debug {} []
start localhost
denial Some("localhost") Some("hide") variable vars (censored due to no_log)
result Status::Failed localhost
task pick TaskKind::Action {{ 'get' }} {'url': '$REDACTED$', 'token': '$REDACTED$'} []
start localhost
result Status::Failed localhost
task send TaskKind::Action get {'url': 'nowhere', 'token': '$REDACTED$'} []
start localhost
result Status::Failed localhost
stats 1
RunEnd(2)
"#;
    drover_tests::compare(expected, &project.read("out/journal"))
        .unwrap_or_else(|diff| panic!("{diff}\n{run}"));
    assert_eq!(run.stderr, "[WARNING]: the journal is written\n", "what it says at the very end is shown");
}

/// The callback takes no event until the last task has run.
#[test]
fn a_slow_callback_holds_up_neither_hosts_nor_output_and_misses_nothing() {
    let play = r#"
  tasks:
    - {set_fact: {last: "{{ item }}"}, loop: "{{ range(5000) | list }}"}
    - shell: until grep -q item=4999 ~/stdout; do sleep 0.05; done; touch out/gate
"#;
    let project = project(&format!("{JOURNAL}\n[callback_journal]\nwaits = true"), play);
    project.write("drover.toml", "[plugins.sampler]\npath = 'library/sampler.wasm'\nseconds = 600\n");
    expect(&run(&project, &[]), 0, "ok=2");
    let journal = project.read("out/journal");
    let items = journal.lines().filter_map(|line| line.strip_prefix("item ")?.parse::<i32>().ok());
    assert!(items.eq(0..5000), "{journal}");
}

/// It sleeps for twice its limit in all.
#[test]
fn a_backlog_does_not_count_against_the_time_limit() {
    let play = "\n  tasks: [{set_fact: {last: 1}, loop: '{{ range(100) | list }}'}]\n";
    let project = project(&format!("{JOURNAL}\n[callback_journal]\nnaps = true"), play);
    project.write("drover.toml", "[plugins.sampler]\npath = 'library/sampler.wasm'\nseconds = 1\n");
    expect(&run(&project, &[]), 0, "ok=1");
    assert_eq!(project.read("out/journal").matches("\nitem ").count(), 100);
}

/// The command ends only once the callback has had its first line.
#[test]
fn output_comes_while_the_command_runs_and_keeps_secrets() {
    let play = r#"
  tasks:
    - shell: echo one; until [ -e out/heard ]; do sleep 0.05; done; printf two >&2
    - {get: {url: nowhere, token: hunter2}, ignore_errors: true}
    - shell: printf hunt; sleep 0.2; echo er2
    - {shell: echo private, no_log: true}
"#;
    let project = project(JOURNAL, play);
    let run = run(&project, &["--live"]);
    let journal = project.read("out/journal");
    let output =
        Vec::from_iter(journal.lines().filter_map(|line| line.strip_prefix("output localhost Pipe::")));
    assert_eq!(output, [r#"Stdout "one\n""#, r#"Stderr "two""#, r#"Stdout "$REDACTED$\n""#], "{run}");
    expect(&run, 0, "localhost | one\nlocalhost | two\nchanged: [localhost]");
    assert!(!self::run(&project, &[]).stdout.contains("localhost | one"));
}

#[test]
fn the_host_shows_what_the_stdout_callback_does_not_want() {
    let play = "\n  tasks:\n    - command: echo live\n- hosts: nobody\n- hosts: '{{ missing }}'\n";
    let run = run(&project("stdout_callback = mute", play), &["--live"]);
    let starts = ["localhost | live", "[WARNING]: Could not match supplied host pattern", "[ERROR]: "];
    assert!(starts.iter().all(|start| run.stderr.lines().any(|line| line.starts_with(start))), "{run}");
    assert_eq!(run.stdout, "");
}

#[test]
fn callbacks_display_in_step_unless_they_are_in_the_background() {
    let play = "\n  tasks: [ping: ]\n";
    let project = project("callbacks_enabled = tally, intruder, tally", play);
    let run = run(&project, &["site.yml"]);
    let is_marker = |line: &&str| line.starts_with("PLAY") || line.starts_with("results");
    let markers =
        Vec::from_iter(run.stdout.lines().filter(is_marker).map(|line| line.trim_end_matches(['*', ' '])));
    let playbook = |tally| ["PLAY [localhost]", "PLAY RECAP", tally];
    assert_eq!(markers, [playbook("results: 1"), playbook("results: 2")].concat(), "{run}");
    assert!(run.stderr.contains("a callback in the background may not use the 'display' interface"), "{run}");
}

/// In the agent, which is static and must look the name up in its own way.
#[test]
fn tls_needs_a_trusted_certificate_for_the_name() {
    let project = project("", "\n  tasks: [get: {url: '{{ url }}'}]\n");
    let server = WebServer::secure(project.path());
    let get = |host: &str, authorities: &str| {
        let mut command = project.command();
        command.args(["playbook", "--trust", "get", "-v", "site.yml", "-e"]);
        project.run(
            command
                .arg(format!("url=https://{host}:{}/", server.port))
                .env("SSL_CERT_FILE", project.path().join(authorities)),
        )
    };
    WebServer::secure(&project.path().join("out"));
    expect(&get("localhost", "out/server.pem"), 2, "invalid peer certificate");
    expect(&get("127.0.0.1", "server.pem"), 2, "invalid peer certificate");
    assert!(server.requests().is_empty());
    expect(&get("localhost", "server.pem"), 0, r#""status": 201"#);
}
