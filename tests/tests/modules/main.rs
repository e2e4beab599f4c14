//! Gives modules the arguments that ansible-core was given, in a throwaway root, and expects the same
//! results and files in check mode, on the first run and on the second.
//!
//! Each folder of `tests/modules` is a case. It is `/case` in the root, and its `bin/` is first on `PATH`.
//!
//! | File | Meaning |
//! | --- | --- |
//! | `steps.yml` | The tasks. `steps.rs` lists the keys. |
//! | `setup.sh` | Runs first. What it leaves running ends with the case. |
//! | `expected.txt` | What ansible-core gave. |
//!
//! `shared` is no case. It has the folders that several of them use.
//!
//! With `DROVER_RECORD` set to the path of `ansible-playbook`, that runs the cases and `expected.txt` is written.

mod steps;
mod transcript;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use drover_tests::{Project, as_root, cache_directory, compare, drover};
use libtest_mimic::{Arguments, Failed, Trial};
use serde_json::Value;
use steps::Case;

const EXPECTED: &str = "expected.txt";
const SHARED: &str = "shared";

fn main() -> ExitCode {
    let tests = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo names the tests' folder"));
    let entries = fs::read_dir(tests.join("modules")).expect("the cases are there");
    let mut folders = Vec::from_iter(entries.flatten().map(|entry| entry.path()));
    folders.retain(|folder| !folder.ends_with(SHARED));
    folders.sort();
    let trials = folders.into_iter().map(|folder| {
        let script = tests.join("tests/modules/root.sh");
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Trial::test(name, move || check(&folder, &script))
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

fn check(folder: &Path, script: &Path) -> Result<(), Failed> {
    let case = Case::read(&folder.join("steps.yml"))?;
    let project = Project::new();
    case.uses.iter().for_each(|name| project.add(&folder.with_file_name(SHARED).join(name)));
    project.add(folder);
    project.write("play.json", case.play().to_string());
    let reference = env::var_os("DROVER_RECORD").map(PathBuf::from);
    let results = run(&project, script, reference.as_deref())?;
    let transcript = transcript::write(&case, &results)?;
    match reference {
        Some(_) => Ok(fs::write(folder.join(EXPECTED), transcript)?),
        None => Ok(compare(&fs::read_to_string(folder.join(EXPECTED))?, &transcript)?),
    }
}

fn run(project: &Project, script: &Path, reference: Option<&Path>) -> Result<Value, Failed> {
    let (scratch, cache) = (project.home().join("root"), cache_directory().with_extension("root"));
    fs::create_dir(&scratch)?;
    let executable = reference.unwrap_or_else(|| drover());
    let mut command = as_root("env");
    command.args(["-i", "ANSIBLE_CONFIG=/case/ansible.cfg", "ANSIBLE_PIPELINING=true"]);
    command.arg(format!("DROVER_CACHE_DIR={}", cache.display()));
    if let Ok(collections) = env::var("ANSIBLE_COLLECTIONS_PATH") {
        command.arg(format!("ANSIBLE_COLLECTIONS_PATH={collections}"));
    }
    command.args(["unshare", "--mount", "--pid", "--net", "--uts", "--ipc", "--fork", "--kill-child", "sh"]);
    command.args([script, &scratch, project.path(), executable.parent().unwrap_or(executable), &cache]);
    command.arg(executable).args(reference.is_none().then_some("playbook"));
    command.args(["-i", "target,", "-c", "local", "-e", "ansible_python_interpreter=/usr/bin/python3"]);
    let run = project.run(command.arg("play.json").stdin(std::process::Stdio::null()));
    Ok(serde_json::from_str(&run.stdout).map_err(|_| format!("the play did not finish\n{run}"))?)
}
