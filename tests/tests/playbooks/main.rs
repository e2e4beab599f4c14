//! Runs every folder under `tests/playbooks` that has a `play.yml`, with `-c local`, in a copy.
//! A folder may have a `run.sh` instead, in which drover answers to its own name and to Ansible's.
//!
//! | File | Meaning |
//! | --- | --- |
//! | `inventory`, `inventory.yml` | Passed with `-i`. |
//! | `args` | More arguments, quoted as for a shell. |
//! | `env` | Environment variables: `NAME=value`, quoted as for a shell. |
//! | `ansible.cfg` | The only configuration that is read. |
//! | `expected.json` | The outcome that ansible-core gave, reduced as in `outcome.rs`. |
//! | `expected.txt` | The exit code and the exact output. `DROVER_BLESS=1` writes it. |

mod outcome;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use drover_tests::{Project, Run, compare, compare_with_file};
use libtest_mimic::{Arguments, Failed, Trial};

const RECORDED: &str = "expected.json";
const SCRIPT: &str = "run.sh";
const EXACT: &str = "expected.txt";

fn main() -> ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("playbooks");
    let trials = cases(&root).into_iter().map(|case| {
        let name = case.strip_prefix(&root).expect("cases are below the root").display().to_string();
        Trial::test(name, move || check(&case))
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

fn cases(folder: &Path) -> Vec<PathBuf> {
    if folder.join("play.yml").exists() || folder.join(SCRIPT).exists() {
        return vec![folder.to_owned()];
    }
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut folders: Vec<_> =
        entries.flatten().map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    folders.sort();
    folders.iter().flat_map(|folder| cases(folder)).collect()
}

fn check(case: &Path) -> Result<(), Failed> {
    let run = run(case)?;
    let is_recorded = case.join(RECORDED).exists();
    if is_recorded {
        let expected = outcome::render(serde_json::from_slice(&fs::read(case.join(RECORDED))?)?);
        compare(&expected, &outcome::render(outcome::reduce(&run)))
            .map_err(|diff| format!("{diff}\n{run}"))?;
    }
    if !is_recorded || case.join(EXACT).exists() {
        compare_with_file(&case.join(EXACT), &run.to_string())?;
    }
    Ok(())
}

fn run(case: &Path) -> Result<Run, Failed> {
    let project = Project::copy_of(case);
    for expectation in [RECORDED, EXACT].into_iter().filter(|name| case.join(name).exists()) {
        fs::remove_file(project.path().join(expectation))?;
    }
    if case.join(SCRIPT).exists() {
        return run_script(&project);
    }
    let mut command = project.command();
    // No case may reach another machine.
    command.args(["playbook", "-c", "local"]).env("ANSIBLE_SSH_EXECUTABLE", "false");
    for inventory in ["inventory", "inventory.yml"].into_iter().filter(|name| case.join(name).exists()) {
        command.args(["-i", inventory]);
    }
    for setting in words(&case.join("env"))? {
        let (name, value) = setting.split_once('=').ok_or(format!("env: '{setting}' is not NAME=value"))?;
        command.env(name, value);
    }
    Ok(project.run(command.args(words(&case.join("args"))?).arg("play.yml")))
}

fn run_script(project: &Project) -> Result<Run, Failed> {
    let mut shell = project.with_shims("sh");
    shell
        .env("ANSIBLE_SSH_EXECUTABLE", "false")
        .env("ANSIBLE_INVENTORY", "/dev/null")
        .env("ANSIBLE_LOCALHOST_WARNING", "false");
    Ok(project.run(shell.args(["-e", SCRIPT])))
}

fn words(path: &Path) -> Result<Vec<String>, Failed> {
    if !path.is_file() {
        return Ok(Vec::new());
    }
    Ok(shlex::split(&fs::read_to_string(path)?)
        .ok_or(format!("{}: a quote is not closed", path.display()))?)
}
