//! The operator's side of the sandbox: `drover plugin`, `drover.toml`, `--trust` and `--audit`.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::sync::LazyLock;

use drover_tests::{Project, Run, expect};
use serde_json::{Value, json};

static PROBE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let project = Project::new();
    expect(
        &project.import("examples/untrusted", "probe").author(&["build", "probe", "-o", "a/b"]),
        0,
        "built",
    );
    fs::read(project.path().join("a/b")).unwrap()
});

fn project(task: &str) -> Project {
    let project = Project::new();
    project.write("library/probe.wasm", &*PROBE).write("data", "the data");
    project.write("site.yml", format!("- hosts: localhost\n  gather_facts: false\n  tasks:\n    - {task}\n"));
    project
}

fn reading() -> Project {
    project("{name: Peek, probe: {read: data}}")
}

fn plugin(project: &Project, arguments: &[&str]) -> Run {
    project.run(project.command().arg("plugin").args(arguments))
}

fn play(project: &Project, arguments: &[&str]) -> Run {
    project.playbook(&[&["-v", "site.yml"], arguments].concat())
}

#[track_caller]
fn expect_error(run: &Run, text: &str) {
    assert!(run.code == 1 && run.stderr.contains(text), "expected {text:?}:\n{run}");
}

#[test]
fn the_lines_that_a_denial_prints_allow_the_act() {
    let project = reading();
    let denied = play(&project, &[]);
    expect(&denied, 2, "the module 'probe' was denied: it may not read \"<case>/data\"");
    let (_, rest) = denied.stdout.split_once("put this in <case>/drover.toml:\n").unwrap();
    let lines: String = rest.split_inclusive('\n').take_while(|line| line.starts_with("  ")).collect();
    project.write("drover.toml", lines.replace("<case>", project.path().to_str().unwrap()));
    expect(&play(&project, &[]), 0, "\"content\": \"the data\"");
}

#[test]
fn a_grant_is_pinned_to_the_file_as_it_was() {
    let project = reading();
    expect(&plugin(&project, &["grant", "library/probe.wasm"]), 0, "this grant ends the sandbox");
    expect(&play(&project, &[]), 0, "the data");

    // An empty custom section.
    project.write("library/probe.wasm", [&PROBE[..], b"\0\x01\0"].concat());
    expect(&play(&project, &["--trust", "all"]), 2, "has changed since it was granted");
    expect(&plugin(&project, &["grant", "library/probe.wasm"]), 0, "granted 'probe'");
    expect(&play(&project, &[]), 0, "the data");
}

#[test]
fn granting_again_keeps_comments_and_narrower_lists() {
    let project = reading();
    let old = "# Ours.\r\n[plugins.mine]\r\npath = \"library/probe.wasm\" # here\r\nread = [\"/srv\"]\r\n";
    project.write("drover.toml", old);
    expect(&plugin(&project, &["grant", "library/probe.wasm"]), 0, "Its lists were kept");
    assert!(project.read("drover.toml").starts_with(&format!("{old}sha256 = ")));
    expect(&play(&project, &[]), 2, "read = [\"/srv\", \"<case>/data\"]");
    expect(&plugin(&project, &["grant", "--all", "library/probe.wasm"]), 0, "read = [\"/\"]");
    expect(&play(&project, &[]), 0, "the data");
}

#[test]
fn a_grant_does_not_follow_a_name() {
    let project = reading();
    project.write("drover.toml", "[plugins.probe]\npath = 'elsewhere/probe.wasm'\nread = ['/']");
    expect(&play(&project, &[]), 2, "was denied");
    project.write("drover.toml", "[plugins.probe]\nread = ['/']");
    expect_error(&play(&project, &[]), "has neither 'path' nor 'sha256'");
}

#[test]
fn trust_lasts_for_one_run() {
    let project = reading();
    expect(&play(&project, &["--trust", "other,probe"]), 0, "the data");
    expect(
        &project.run(project.command().args(["playbook", "site.yml"]).env("DROVER_TRUST", "all")),
        0,
        "ok=1",
    );
    expect(&play(&project, &["--trust", "other"]), 2, "was denied");
}

#[test]
fn inspect_shows_the_requests_and_compiles_nothing() {
    let project = reading();
    let mut inspect = project.command();
    let run = project
        .run(inspect.args(["plugin", "inspect", "library/probe.wasm"]).env("DROVER_CACHE_DIR", "cache"));
    for text in ["module probe\n", "exec = [\"*\"]", "sha256: ", "this grant ends the sandbox"] {
        expect(&run, 0, text);
    }
    assert!(!project.path().join("cache").exists());
    expect(&plugin(&project, &["inspect", "slurp"]), 0, "read = [\"$src\"]");
}

#[test]
fn a_file_that_anyone_could_have_written_is_not_obeyed() {
    let project = reading();
    plugin(&project, &["grant", "library/probe.wasm"]);
    project.write("ansible.cfg", "[defaults]\nstdout_callback = planted\n");
    fs::set_permissions(project.path(), Permissions::from_mode(0o777)).unwrap();
    let run =
        |arguments: &[&str]| project.run(project.command().env_remove("ANSIBLE_CONFIG").args(arguments));
    expect_error(&run(&["playbook", "site.yml"]), "drover.toml is not trusted: anyone can write to <case>");
    expect(&run(&["playbook", "site.yml", "--grants", "drover.toml"]), 0, "ok=1");
}

#[test]
fn a_role_brings_no_grants_and_under_a_ceiling_hides_nothing() {
    let project = project("include_role: {name: guest}");
    project.write("roles/guest/tasks/main.yml", "- probe: {read: data}");
    project.write("roles/guest/drover.toml", "[plugins.a]\npath = '../../library/probe.wasm'\nread = ['/']");
    expect(&play(&project, &[]), 2, "was denied");

    let manifest = b"\0asm\x0d\0\x01\0\0\x1e\x0fdrover-manifest[modules.copy]";
    project.write("roles/guest/library/shadow.wasm", manifest).write("drover.toml", "[roles.guest]");
    let run = play(&project, &[]);
    assert!(run.code == 4 && run.stderr.contains("it may not hide the bundled module 'copy'"), "{run}");
}

#[test]
fn compiling_is_bounded() {
    let project = reading();
    // Each function is quick to read and slow to compile: a long chain of additions in a loop.
    let leb = |number: usize| {
        [number as u8 | 128, (number >> 7) as u8 | 128, (number >> 14) as u8 | 128, (number >> 21) as u8]
    };
    let sized = |bytes: Vec<u8>| [&leb(bytes.len())[..], &bytes].concat();
    let body = [&b"\0\x03\x40"[..], &b"\x20\0\x20\0\x6c\x41\x03\x73\x22\0\x0d\0".repeat(50_000), b"\x0b\x0b"]
        .concat();
    let code = [vec![100], sized(body).repeat(100)].concat();
    let sections = [(1, b"\x01\x60\x01\x7f\0".to_vec()), (3, [vec![100], vec![0; 100]].concat()), (10, code)];
    let module = sections.map(|(id, bytes)| [vec![id], sized(bytes)].concat()).concat();
    project.write(
        "library/probe.wasm",
        [&PROBE[..], &[1], &sized([&b"\0asm\x01\0\0\0"[..], &module].concat())].concat(),
    );
    project.write("drover.toml", "[plugins.probe]\npath = 'library/probe.wasm'\ncompile_seconds = 1");
    expect(&play(&project, &[]), 2, "compiling it is over the limit of 1 second(s)");
}

#[test]
fn the_audit_log_has_each_act_by_host_and_task() {
    let project = project(
        "{name: Peek, probe: {read: data}}
    - {name: Run, command: 'true {{ lookup(\"env\", \"LC_ALL\") }}'}
    - {name: Hide, command: true private, no_log: true}
    - {name: Try, probe: {env: HOME}}",
    );
    project.write("drover.toml", "[plugins.probe]\npath = 'library/probe.wasm'\nread = ['$read']");
    expect(&play(&project, &["--audit", "audit.jsonl"]), 2, "was denied");
    let brief = |line: &str| {
        let entry: Value = serde_json::from_str(line).unwrap();
        let name = entry["subject"].as_str().unwrap().rsplit('/').next();
        assert_eq!(entry["host"], "localhost");
        json!([
            entry["task"],
            entry["plugin"],
            entry["on"],
            entry["action"],
            name,
            entry["arguments"],
            entry["verdict"]
        ])
    };
    let expected = json!([
        ["Peek", "probe", "target", "read", "data", null, "allowed"],
        ["Run", "ansible.builtin.env", "controller", "env", "LC_ALL", null, "allowed"],
        ["Run", "ansible.builtin.command", "target", "exec", "true", ["C.UTF-8"], "allowed"],
        ["Hide", "ansible.builtin.command", "target", "exec", "true", null, "allowed"],
        ["Try", "probe", "target", "env", "HOME", null, "denied"],
    ]);
    assert_eq!(Value::from_iter(project.read("audit.jsonl").lines().map(brief)), expected);
    assert_eq!(project.path().join("audit.jsonl").metadata().unwrap().permissions().mode() & 0o077, 0);
}

#[test]
fn nothing_more_runs_once_the_audit_log_cannot_be_written() {
    let project = project("command: 'true'\n    - command: touch ran");
    expect_error(&play(&project, &["--audit", "/dev/full"]), "can't write the audit log");
    assert!(!project.path().join("ran").exists());
}
