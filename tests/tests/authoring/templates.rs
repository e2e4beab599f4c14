//! What `drover plugin new` makes passes its tests, and runs in a playbook over SSH.

use drover_tests::{Fleet, Project, expect};
use serde_json::json;

const KINDS: [(&str, &str); 4] = [
    ("filter", "filter_plugins"),
    ("lookup", "lookup_plugins"),
    ("callback", "callback_plugins"),
    ("module", "library"),
];

const PLAY: &str = r#"
- hosts: all
  gather_facts: false
  tasks:
    - new_module:
        path: ~/greeting
        content: "{{ lookup('new_lookup', inventory_hostname) | new_filter('?') }}"
"#;

pub fn all_kinds_work(language: &str) {
    let fleet = Fleet::new();
    let project = &fleet.project;
    for (kind, _) in KINDS {
        let made = project.author(&["new", &format!("new-{kind}"), "--kind", kind, "--lang", language]);
        expect(&made, 0, &format!("made the {kind} 'new_{kind}'"));
    }
    let packages = match language {
        "python" if std::env::var_os("DROVER_TEST_THOROUGHLY").is_none() => vec![merge_python(project)],
        _ => KINDS.map(|(kind, folder)| (format!("new-{kind}"), folder)).into(),
    };
    for (name, folder) in packages {
        let package = format!("{folder}/{name}.wasm");
        expect(&project.author(&["test", &name]), 0, " passed");
        expect(&project.author(&["build", &name, "-o", &package]), 0, "built");
        expect(&project.author(&["grant", &package]), 0, "granted");
    }
    project.write("ansible.cfg", "[defaults]\ncallbacks_enabled = new_callback\n").write("play.yml", PLAY);
    expect(&fleet.play("play.yml", json!({})), 0, "Changes: 1");
    assert_eq!(fleet.machine.shell("cat /home/deploy/greeting"), "HELLO, NODE1!?");
    expect(&fleet.play("play.yml", json!({})), 0, "Changes: 0");
}

/// Each Python package takes a minute to build and compile, so the four become one.
fn merge_python(project: &Project) -> (String, &'static str) {
    let (mut manifest, mut imports) = (String::new(), String::new());
    for (kind, _) in KINDS {
        let read = |file| project.read(format!("new-{kind}/{file}"));
        manifest += &read("plugin.toml");
        imports += &format!("import new_{kind}\n");
        project.write(format!("merged/new_{kind}.py"), read("plugin.py"));
        project.write(format!("merged/tests/{kind}.yml"), read("tests/cases.yml"));
    }
    project.write("merged/plugin.toml", manifest).write("merged/plugin.py", imports);
    ("merged".into(), "library")
}
