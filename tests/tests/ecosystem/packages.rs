//! Each way to install drover, and then the example from outside the checkout.

use std::path::Path;
use std::process::Command;

use drover_tests::{Project, drover, expect};

use crate::{checkout, tool};

fn succeed(project: &Project, command: &mut Command) {
    let run = project.run(command);
    assert_eq!(run.code, 0, "{run}");
}

fn expect_it_works(installed: &Path) {
    let project = Project::copy_of(&checkout().join("examples/hello"));
    succeed(&project, project.program(installed).args(["shims", "../shims"]));
    expect(
        &project.run(project.program(project.home().join("shims/ansible-playbook")).arg("site.yml")),
        0,
        "changed=3",
    );
    assert!(project.read("hello-site/about.html").contains("About us"));
}

#[test]
fn the_tarball_and_the_wheel_install() {
    let project = Project::new();
    succeed(&project, Command::new(checkout().join("scripts/package")).arg(project.path()).arg(drover()));
    let install = format!(
        "sha256sum --check *.sha256 && tar -xzf *.tar.gz && mv drover-*-linux unpacked
        python3 -m venv pip && pip/bin/pip install --no-index *.whl
        UV_TOOL_BIN_DIR=$PWD/uv/bin {} tool install --offline --python pip/bin/python *.whl
        bash -c '. unpacked/share/bash-completion/completions/drover && complete -p drover'
        grep -q 'ask.*vault.*pass' pip/share/man/man1/drover-playbook.1
        grep -q 'Apache License' unpacked/share/doc/drover/THIRD-PARTY.txt",
        tool("uv").display()
    );
    succeed(&project, project.program("sh").args(["-ec", &install]));
    for prefix in ["unpacked", "pip", "uv"] {
        expect_it_works(&project.path().join(prefix).join("bin/drover"));
    }
}

#[test]
#[ignore = "it builds the last commit from nothing, so the release workflow runs it and CI doesn't"]
fn cargo_installs_from_git() {
    let (project, mut cargo) = (Project::new(), Command::new(env!("CARGO")));
    cargo
        .args(["install", "--locked", "--debug", "--root", ".", "drover-cli", "--git"])
        .arg(format!("file://{}", checkout().display()));
    cargo
        .current_dir(project.path())
        .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("install"));
    assert!(cargo.status().unwrap().success());
    expect_it_works(&project.path().join("bin/drover"));
}

#[test]
fn shims_spare_ansibles_own_commands() {
    let project = Project::new();
    project.write("bin/ansible-vault", "Ansible's");
    let shims = |more: &[&str]| project.run(project.command().args(["shims", "bin"]).args(more));
    assert_eq!((shims(&[]).code, project.path().join("bin").read_dir().unwrap().count()), (1, 1));
    assert_eq!((shims(&["--force"]).code, shims(&[]).code), (0, 0));
    expect(
        &project.run(project.program("bin/ansible-galaxy").arg("--version")),
        0,
        "ansible-galaxy [core 2.22",
    );
}
