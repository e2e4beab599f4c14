use std::fs;

use drover_tests::expect;

use crate::{project, run};

const TREE: &str = "callbacks_enabled = tree\n[callback_tree]\ndirectory = out/tree";

#[test]
fn each_host_has_its_latest_result() {
    let play = "all
  tasks:
    - ping: {data: first}
    - {fail: {msg: é}, when: inventory_hostname == 'two'}
    - {ping: , when: false}
    - meta: noop";
    let project = project(TREE, play);
    expect(&run(&project, &[], &[]), 4, "PLAY RECAP");
    assert_eq!(project.read("out/tree/one"), r#"{"changed": false, "ping": "first"}"#);
    assert_eq!(project.read("out/tree/two"), r#"{"changed": false, "msg": "é"}"#);
    assert!(project.read("out/tree/gone").ends_with(r#""unreachable": true}"#));
}

#[test]
fn the_folder_is_in_the_home_unless_the_environment_names_one() {
    let project = project("callbacks_enabled = ansible.builtin.tree", "one\n  tasks: [ping: ]");
    run(&project, &[], &[]);
    run(&project, &[("ANSIBLE_CALLBACK_TREE_DIR", "~/other")], &[]);
    for file in [".ansible/tree/one", "other/one"] {
        assert_eq!(project.read(project.home().join(file)), r#"{"changed": false, "ping": "pong"}"#);
    }
}

#[test]
fn no_name_of_a_host_leads_out_of_the_folder() {
    let play = "one
  tasks:
    - add_host: {name: '{{ item }}', groups: odd}
      loop: ['../beside', '..', '{{ playbook_dir }}/absolute', 'in/side', plain]
- {hosts: odd, gather_facts: false, tasks: [debug: ]}";
    let project = project(TREE, play);
    let run = run(&project, &[], &[]);
    let names = |folder| {
        let entries = fs::read_dir(project.path().join(folder)).unwrap();
        let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name()));
        names.sort();
        names
    };
    assert_eq!(names("out"), ["tree"], "{run}");
    assert_eq!(names("out/tree"), ["one", "plain"], "{run}");
    assert!(!project.path().join("absolute").exists());
    assert_eq!(run.stderr.matches("can't be the name of a file in out/tree").count(), 4, "{run}");
}

#[test]
fn a_file_in_place_of_the_folder_is_reported() {
    let project = project(TREE, "one\n  tasks: [ping: ]");
    let run = run(project.write("out/tree", "a file"), &[], &[]);
    assert!(run.stderr.contains("out/tree is not a folder"), "{run}");
}
