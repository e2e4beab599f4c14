//! `drover doc`, which is the reference for modules.

use std::collections::BTreeMap;

use drover_plugin::Kind;
use drover_tests::{Project, expect};

#[test]
fn modules_are_listed_by_every_full_name() {
    let project = Project::new();
    let run = project.run(project.command().args(["doc", "--list", "--json"]));
    let listed: BTreeMap<String, String> = serde_json::from_str(&run.stdout).unwrap();
    for name in
        ["ansible.builtin.debug", "ansible.builtin.systemd", "ansible.posix.mount", "community.general.ufw"]
    {
        assert!(listed.get(name).is_some_and(|summary| !summary.is_empty()), "{name}");
    }
    expect(&project.run(project.command().args(["doc", "assert"])), 0, "Examples:\n  - assert:");
}

#[test]
fn every_bundled_module_has_notes_and_examples_that_parse() {
    let (project, mut play) = (Project::new(), String::new());
    for package in drover_bundle::packages().unwrap() {
        for module in package.manifest().plugins.iter().filter(|plugin| plugin.kind == Kind::Module) {
            assert!(module.examples.is_some() && !module.notes.is_empty(), "{}", module.name);
            project.write(format!("{}.yml", module.name), module.examples.as_deref().unwrap_or_default());
            play += &format!("- {{hosts: localhost, tasks: [import_tasks: {}.yml]}}\n", module.name);
        }
    }
    expect(
        &project.write("play.yml", play).playbook(&["--syntax-check", "play.yml"]),
        0,
        "playbook: play.yml",
    );
}
