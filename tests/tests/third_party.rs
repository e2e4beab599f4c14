//! A third party's package, dropped where Ansible looks for plugins.

#[path = "../plugins/built.rs"]
mod built;

use drover_tests::{Project, Run};

fn project_with_sampler_in(folder: &str) -> Project {
    let project = Project::new();
    project.write(format!("{folder}/sampler.wasm"), std::fs::read(built::package("sampler")).unwrap());
    project.write("hosts", "[all]\none\ntwo\n[all:vars]\nansible_connection=local\n");
    project
}

/// Runs tasks on two hosts, and expects the play to succeed.
fn run(project: &Project, tasks: &str) -> Run {
    project.write("site.yml", format!("- hosts: all\n  gather_facts: false\n  tasks:{tasks}"));
    let run = project.playbook(&["-i", "hosts", "--trust", "sampler", "site.yml"]);
    assert_eq!(run.code, 0, "{run}");
    run
}

#[test]
fn filters_and_tests_load_from_filter_plugins() {
    let tasks = r#"
    - assert:
        that:
          - "[1, {'a': none}] | echo == [1, {'a': none}]"
          - "'HI' is shouting and 'hi' is not shouting"
          - hostvars | entry('two') | entry('inventory_hostname') == 'two'
    - set_fact: {counts: "{{ [0 | count_calls, 0 | count_calls] }}"}
    - assert: {that: "counts == [1, 2]"}
    "#;
    let run = run(&project_with_sampler_in("filter_plugins"), tasks);
    assert_eq!(run.stdout.matches("ok=3").count(), 2, "{run}");
}

#[test]
fn lookups_load_from_lookup_plugins() {
    let project = project_with_sampler_in("lookup_plugins");
    project.write("templates/greeting.j2", "hello {{ lookup('variable', 'inventory_hostname') | echo }}");
    let run = run(&project, "\n    - {debug: {msg: '{{ item }}'}, with_rendered: [greeting.j2]}");
    for host in ["one", "two"] {
        assert!(run.stdout.contains(&format!(r#""msg": "hello {host}""#)), "{run}");
    }
}

#[test]
fn callbacks_load_from_callback_plugins() {
    let project = project_with_sampler_in("callback_plugins");
    project.write("ansible.cfg", "[defaults]\ncallbacks_enabled = tally\n");
    let run = run(&project, "\n    - ping:\n    - ping:");
    assert!(run.stdout.contains("results: 4\n") && run.stdout.contains("PLAY RECAP"), "{run}");
}

#[test]
fn both_halves_of_a_module_load_from_library() {
    let project = project_with_sampler_in("library");
    let tasks = r#"
    - note: {path: "~/case/$WHO.txt", text: "from {{ inventory_hostname }}"}
      environment: {WHO: "{{ inventory_hostname }}"}
    "#;
    run(&project, tasks);
    assert_eq!([project.read("one.txt"), project.read("two.txt")], ["FROM ONE", "FROM TWO"]);
}

#[test]
fn a_crash_fails_its_task_and_nothing_else() {
    let tasks = r#"
    - {misbehave: {how: panic}, ignore_errors: true}
    - {misbehave: {how: recurse}, ignore_errors: true}
    - {debug: {msg: "{{ 'vars' | misbehave }}"}, ignore_errors: true}
    - ping:
    "#;
    let run = run(&project_with_sampler_in("library"), tasks);
    let causes = [
        "the module 'misbehave' crashed: panicked at",
        "the module 'misbehave' crashed: call stack exhausted",
        "the filter 'misbehave' in <case>/library/sampler.wasm was denied: filters and tests may not use",
    ];
    for cause in causes {
        assert!(run.stdout.contains(cause), "{cause}\n{run}");
    }
    assert_eq!(run.stdout.matches("ignored=3").count(), 2, "{run}");
}

/// The static agent starts programs differently from a test's own process.
#[test]
fn a_file_with_no_interpreter_line_is_not_run_in_any_directory() {
    let project = project_with_sampler_in("library");
    let tasks = r#"
    - copy: {content: "true", dest: "~/{{ inventory_hostname }}", mode: "0755"}
    - {command: "./{{ inventory_hostname }} chdir=~", register: bare, failed_when: bare.rc != 8}
    "#;
    assert_eq!(run(&project, tasks).stdout.matches("ok=2").count(), 2);
}

#[test]
fn a_template_that_renders_itself_is_an_error() {
    let project = project_with_sampler_in("lookup_plugins");
    project.write("templates/loop.j2", "{{ lookup('rendered', 'loop.j2') }}");
    let run =
        run(&project, "\n    - {debug: {msg: \"{{ lookup('rendered', 'loop.j2') }}\"}, ignore_errors: true}");
    assert!(run.stdout.contains("Recursive loop detected in template"), "{run}");
}
