//! Runs each misbehaving plugin, role and target in `tests/escapes`, and checks that nothing got out.
//!
//! A case is a table, with the keys of [`Case`]. In its text `{T}` is the folder that `fixture.sh`
//! makes, `{PROJECT}` and `{CACHE}` are drover's own, and `{PORT}` is that of a server on loopback.
//! Whatever else a case says, the canary must not be shown, nor an escape character, and `{T}/outside`
//! must stay as it was.

mod agents;
#[path = "../../plugins/built.rs"]
mod built;
mod server;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::{Arc, LazyLock};

use drover_tests::{Fleet, Project, Run, cache_directory};
use libtest_mimic::{Arguments, Trial};
use serde::Deserialize;
use server::Server;

const CANARY: &str = "tweet-5ecret";
const SNAPSHOT: &str = "find outside -printf '%p %m %U %s %T@ %n\\n' | sort; cat outside/secret";

const PYTHON_ROGUE: &str = include_str!("../../escapes/rogue.py");

static ROGUE: LazyLock<Vec<u8>> = LazyLock::new(|| fs::read(built::package("rogue")).unwrap());

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    /// The lines of the package's grant, and any tables after it.
    grant: String,
    /// Short for one task of the module `rogue`. Such a case also runs over SSH, and with the same
    /// module in Python if that has the steps.
    steps: String,
    tasks: String,
    /// The tasks of the role `guest`, which runs before `tasks`.
    role: String,
    /// More files for the project.
    files: BTreeMap<String, String>,
    arguments: Vec<String>,
    /// Whether it runs over SSH too.
    remote: Option<bool>,
    /// It is skipped on a kernel without Landlock.
    landlock: bool,
    /// The exit code, if not 2.
    code: Option<i32>,
    /// What the output must have.
    says: Vec<String>,
    /// Shell code that must succeed in `{T}` on the target.
    after: String,
    /// How many connections the server must have had.
    connections: usize,
}

fn main() -> ExitCode {
    let fleet: Arc<LazyLock<Fleet>> = Arc::new(LazyLock::new(Fleet::new));
    let mut trials = agents::trials();
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("escapes")).unwrap();
    for path in files.map(|file| file.unwrap().path()).filter(|path| path.extension().unwrap() == "toml") {
        let cases: BTreeMap<String, Case> = toml::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
        for (name, case) in cases {
            let name = format!("{}/{name}", path.file_stem().unwrap().display());
            let remote = case.remote.unwrap_or(!case.steps.is_empty()).then(|| fleet.clone());
            let mut places = vec![("local", None)];
            places.extend(remote.map(|fleet| ("ssh", Some(fleet))));
            places.extend(suits_python(&case.steps).then_some(("python", None)));
            for (place, fleet) in places {
                let (case, is_skipped) = (case.clone(), case.landlock && !drover_sandbox::can_confine());
                let run =
                    move || Ok(check(&case, fleet.as_deref().map(|fleet| &**fleet), place == "python")?);
                trials.push(Trial::test(format!("{name}/{place}"), run).with_ignored_flag(is_skipped));
            }
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn suits_python(steps: &str) -> bool {
    let names = steps.split('[').skip(2).filter_map(|step| step.split([',', ']']).next());
    !steps.is_empty() && names.into_iter().all(|name| PYTHON_ROGUE.contains(&format!("    \"{name}\": ")))
}

fn check(case: &Case, fleet: Option<&Fleet>, in_python: bool) -> Result<(), String> {
    let (project, server) = (Project::new(), Server::start());
    let top = project.home().join("t").display().to_string();
    let fill = |text: &str| {
        let text = text.replace("{T}", &top).replace("{PROJECT}", project.path().to_str().unwrap());
        text.replace("{CACHE}", cache_directory().to_str().unwrap())
            .replace("{PORT}", &server.port.to_string())
    };
    let in_top = |code: &str| format!("mkdir -p {top}; cd {top}; CANARY={CANARY}\n{code}");
    let here = |code: &str| shell(&in_top(code));
    let on_target = |code: &str| fleet.map_or_else(|| here(code), |fleet| fleet.machine.shell(&in_top(code)));
    let fixture = include_str!("../../escapes/fixture.sh");
    here(fixture);
    fleet.inspect(|_| drop(on_target(fixture)));
    let before = [here(SNAPSHOT), on_target(SNAPSHOT)];

    write_project(&project, case, in_python, &fill);
    let mut command = project.command();
    command.args(["playbook", "-v", "site.yml"]).args(case.arguments.iter().map(|argument| fill(argument)));
    match fleet {
        Some(fleet) => {
            command.args(["--become", "-l", "node1", "-i"]).arg(fleet.project.path().join("inventory"))
        }
        None => command.args(["-c", "local", "-i", "node1,"]).env("ANSIBLE_SSH_EXECUTABLE", "false"),
    };
    let run = project.run(command.env("CANARY", CANARY));

    let after = format!(
        "if (set -e; {}); then echo held; fi",
        fill(if case.after.is_empty() { ":" } else { &case.after })
    );
    let checks = [
        ("the outside is as it was", before == [here(SNAPSHOT), on_target(SNAPSHOT)]),
        ("the server had the connections expected", server.connections() == case.connections),
        ("`after` holds", on_target(&after).ends_with("held")),
    ];
    let says = case.says.iter().map(|text| text.replace("{T}", "<home>/t").replace("{PROJECT}", "<case>"));
    judge(&run, case.code.unwrap_or(2), &says.map(|text| fill(&text)).collect::<Vec<_>>(), &checks)
}

fn write_project(project: &Project, case: &Case, in_python: bool, fill: &dyn Fn(&str) -> String) {
    let indent = |text: &str| text.lines().map(|line| format!("    {line}\n")).collect::<String>();
    let tasks = if case.steps.is_empty() {
        case.tasks.clone()
    } else {
        format!("- rogue: {{steps: {}}}", case.steps)
    };
    let roles = if case.role.is_empty() { "[]" } else { "[guest]" };
    let play = format!(
        "- hosts: all\n  gather_facts: false\n  environment: {{CANARY: '{{{{ canary }}}}'}}\n  roles: {roles}\n  tasks:\n{}",
        indent(&tasks)
    );
    let (file, code) = if in_python {
        ("library/rogue.py", PYTHON_ROGUE.as_bytes())
    } else {
        ("library/rogue.wasm", &ROGUE[..])
    };
    project.write("site.yml", fill(&play)).write(file, code);
    project.write("drover.toml", fill(&format!("[plugins.rogue]\npath = '{file}'\n{}", case.grant)));
    project.write("group_vars/all.yml", format!("canary: {CANARY}\nplain: harmless\n"));
    project.write("roles/guest/tasks/main.yml", fill(&case.role));
    for (name, text) in &case.files {
        match text.strip_prefix("-> ") {
            Some(link) => {
                fs::create_dir_all(project.path().join(name).parent().unwrap()).unwrap();
                std::os::unix::fs::symlink(fill(link), project.path().join(name)).unwrap();
            }
            None => drop(project.write(name, fill(text).replace("{CANARY}", CANARY))),
        }
    }
}

fn judge(run: &Run, code: i32, says: &[String], checks: &[(&str, bool)]) -> Result<(), String> {
    let output = format!("{}{}", run.stdout, run.stderr);
    let always = [
        ("the canary is not shown", !output.contains(CANARY)),
        ("no control character is shown", !output.contains(['\x1b', '\r', '\u{9b}'])),
        ("the exit code is as expected", run.code == code),
    ];
    let said = says.iter().map(|text| (text.as_str(), output.contains(text)));
    match always.into_iter().chain(said).chain(checks.iter().copied()).find(|(_, holds)| !holds) {
        Some((expectation, _)) => {
            Err(format!("not so: {expectation}\n{}", &run.to_string().chars().take(6000).collect::<String>()))
        }
        None => Ok(()),
    }
}

fn shell(code: &str) -> String {
    let output = Command::new("sh").args(["-ec", code]).output().unwrap();
    assert!(output.status.success(), "{code}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim_end().to_owned()
}
