//! The bundled callbacks whose output has times in it, or goes to files. The rest are in `playbooks/callbacks`.

mod brief;
mod json;
mod junit;
mod timing;
mod tree;

use drover_tests::{Project, Run};
use fancy_regex::Regex;

/// `gone` is unreachable without a packet being sent, since its `ssh` is `false`.
const INVENTORY: &str = "one ansible_connection=local\ntwo ansible_connection=local\ngone\n";

/// `play` is what follows `hosts:` in the playbook.
fn project(settings: &str, play: &str) -> Project {
    let project = Project::new();
    project
        .write("ansible.cfg", format!("[defaults]\nforks = 1\n{settings}\n"))
        .write("inventory", INVENTORY);
    project.write("site.yml", format!("- gather_facts: false\n  hosts: {play}"));
    project
}

fn run(project: &Project, environment: &[(&str, &str)], flags: &[&str]) -> Run {
    let mut command = project.command();
    command.args(["playbook", "-i", "inventory", "site.yml"]).args(flags);
    project.run(command.env("ANSIBLE_SSH_EXECUTABLE", "false").envs(environment.iter().copied()))
}

fn masked(text: &str, pattern: &str, mask: &str) -> String {
    Regex::new(pattern).unwrap().replace_all(text, mask).into_owned()
}

fn assert_same(expected: &str, actual: &str) {
    drover_tests::compare(expected, actual).unwrap_or_else(|diff| panic!("{diff}"));
}
