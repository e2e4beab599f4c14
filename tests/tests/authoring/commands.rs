//! What `new`, `build`, `test` and `doc` say when something is wrong. C builds fastest, so it is used.

use drover_tests::{Project, Run, compare, expect};

pub const ALL: [(&str, fn()); 8] = [
    ("new_overwrites_nothing", new_overwrites_nothing),
    ("a_missing_toolchain_is_named", a_missing_toolchain_is_named),
    ("a_failed_build_keeps_the_old_package", a_failed_build_keeps_the_old_package),
    ("two_rust_plugins_of_one_name_stay_apart", two_rust_plugins_of_one_name_stay_apart),
    ("wrong_results_fail_their_cases", wrong_results_fail_their_cases),
    ("invalid_cases_are_refused", invalid_cases_are_refused),
    ("another_version_is_a_plain_message", another_version_is_a_plain_message),
    ("doc_renders_a_manifest", doc_renders_a_manifest),
];

fn with_new(kind: &str, language: &str) -> Project {
    let project = Project::new();
    expect(&project.author(&["new", "demo", "--kind", kind, "--lang", language]), 0, "made");
    project
}

#[track_caller]
fn refused(run: &Run, text: &str) {
    assert!(run.code == 1 && run.stderr.contains(text), "expected {text:?}:\n{run}");
}

fn replace(project: &Project, file: &str, old: &str, new: &str) {
    assert!(project.read(file).contains(old), "{file} has no {old:?}");
    project.write(file, project.read(file).replace(old, new));
}

fn new_overwrites_nothing() {
    let project = Project::new();
    project.write("demo/plugin.c", "mine");
    let new = |folder| project.author(&["new", folder, "--kind", "filter", "--lang", "c"]);
    refused(&new("demo"), "demo already exists");
    refused(&new("2 words"), "can't be called \"2 words\"");
    assert_eq!(
        (project.read("demo/plugin.c").as_str(), project.path().join("2 words").exists()),
        ("mine", false)
    );
}

fn a_missing_toolchain_is_named() {
    let setup = include_str!("../../../scripts/setup");
    let toolchains = [
        ("rust", "Rust", "rustup target add"),
        ("python", "Python", "componentize-py==0.25.1"),
        ("javascript", "JavaScript", "componentize-qjs@0.5.0 esbuild@0.28.2"),
        ("go", "Go", "go-nocgo=1.26"),
        ("c", "C", "clang lld wasi-libc libclang-rt-dev-wasm32"),
    ];
    for (language, title, packages) in toolchains {
        let project = with_new("filter", language);
        let run =
            project.run(project.command().args(["plugin", "build", "demo"]).env("PATH", project.home()));
        refused(&run, &format!("the {title} toolchain is missing"));
        refused(&run, packages);
        assert!(setup.contains(packages), "scripts/setup installs the same: {packages}");
    }
}

fn a_failed_build_keeps_the_old_package() {
    let project = with_new("filter", "c");
    project.write("demo.wasm", "old");
    replace(&project, "demo/plugin.c", "return", "retrun");
    refused(&project.author(&["build", "demo"]), "plugin.c:");
    replace(&project, "demo/plugin.toml", "description", "descripton");
    refused(&project.author(&["build", "demo"]), "demo/plugin.toml:2:1");
    refused(&project.author(&["build", "demo", "-o", "demo/component.wasm"]), "the name of a source");
    refused(&project.author(&["build", "."]), "has no plugin.toml");
    assert_eq!(project.read("demo.wasm"), "old");
}

/// They share a build folder, and the second's files are the older.
fn two_rust_plugins_of_one_name_stay_apart() {
    let (second, first) = (with_new("filter", "rust"), with_new("filter", "rust"));
    replace(&first, "demo/src/lib.rs", "to_uppercase", "to_lowercase");
    expect(&first.author(&["test", "demo"]), 1, "but got: 'hello!'");
    expect(&second.author(&["test", "demo"]), 0, "3 passed");
}

const CARELESS_MODULE: &str = r#"
#include <drover.h>
#include <string.h>

static drover_value *careless(drover_value *arguments, const drover_call *call) {
    const char *fault = drover_as_string(drover_get(arguments, "content"));
    bool ignores_check_mode = !strcmp(fault, "writes in check mode");
    unsigned long long fresh;
    drover_random(&fresh, sizeof fresh);
    if (ignores_check_mode || (!strcmp(fault, "appends") && !call->check_mode))
        drover_replace_file("file", drover_as_text(drover_string(drover_format("%llu", fresh))), 0600);
    drover_value *result = drover_map();
    bool changed = !strcmp(fault, "always changes") || (!strcmp(fault, "misreports") && call->check_mode);
    drover_set(result, "changed", drover_bool(changed));
    drover_set(result, "count", drover_int(1));
    return result;
}

DROVER_MODULE("demo", careless);
"#;

fn wrong_results_fail_their_cases() {
    let project = with_new("module", "c");
    let cases = [
        ("always changes", "", "on a second run it reported 'changed', not 'ok'"),
        ("appends", "", "on a second run it changed ./file"),
        ("writes in check mode", "", "in check mode it failed"),
        ("misreports", "", "in check mode it reported 'changed', not 'ok'"),
        ("fine", "expect: {count: 1.0}", "expected count: 1.0\n     but got count: 1\n"),
        ("fine", "expect: {other: 1}", "expected other: 1, but the result is"),
        ("fine", "error: boom", "expected the error \"boom\", but it succeeded"),
        ("fine", "expect_files: {file: x}", "can't read file"),
        ("fine", "expect_output: [PLAY RECAP, TASK]", "expected \"TASK\" after the texts before it"),
    ];
    let case = |(content, more, _)| {
        format!("- {{name: a, module: demo, args: {{path: file, content: {content}}}, {more}}}\n")
    };
    let exempt = case(("always changes", "idempotent: false", ""));
    project
        .write("demo/plugin.c", CARELESS_MODULE)
        .write("demo/tests/cases.yml", cases.map(case).concat() + &exempt);
    let run = project.author(&["test", "demo"]);
    refused(&run, "9 of 10 cases failed");
    for (report, (_, _, problem)) in run.stdout.split("FAILED").skip(1).zip(cases) {
        assert!(report.contains(problem), "{problem}\n{run}");
    }
}

fn invalid_cases_are_refused() {
    let project = with_new("filter", "c");
    let files = [
        ("- {name: a, template: x, expct: 1}", "a case with 'template' has no key 'expct'"),
        ("- {name: a, template: x}", "it needs 'expect' or 'error'"),
        ("- {name: a}", "it needs 'template', 'module' or 'callback'"),
        ("- {name: a, template: x, expect: x, files: {../a: x}}", "is not a file inside the case's folder"),
        ("- {name: a, callback: demo, tasks: []}", "the package has no callback 'demo'"),
        ("name: a", "must be a list of mappings"),
        ("[]", "there is no case to run"),
    ];
    for (cases, message) in files {
        refused(&project.write("demo/tests/cases.yml", cases).author(&["test", "demo"]), message);
    }
}

fn another_version_is_a_plain_message() {
    let project = with_new("filter", "c");
    expect(&project.author(&["build", "demo"]), 0, "built demo.wasm");
    let mut package = std::fs::read(project.path().join("demo.wasm")).unwrap();
    let mut relabel = |old: &[u8], new: &[u8]| {
        while let Some(start) = package.windows(old.len()).position(|window| window == old) {
            package[start..start + old.len()].copy_from_slice(new);
        }
        project.write("filter_plugins/demo.wasm", &package);
        let run = project.playbook(&["site.yml"]);
        run.stdout + &run.stderr
    };
    project.write(
        "site.yml",
        "- {hosts: localhost, gather_facts: false, tasks: [debug: {msg: '{{ 1 | demo }}'}]}",
    );
    // The second is as if that version's manifests had a new key too.
    for output in [relabel(b"@0.1.0", b"@3.0.0"), relabel(b"description =", b"new_feature =")] {
        assert!(
            output.contains("built for version 3.0.0 of the plugin contract, and this drover speaks 0.1.0"),
            "{output}"
        );
        assert!(output.contains("upgrade drover, or rebuild it with this drover"), "{output}");
    }
}

fn doc_renders_a_manifest() {
    let project = with_new("module", "c");
    let more = "state = { choices = ['on', 'off'], default = 'on', aliases = ['status'] }\nkey = { secret = true }\n";
    let rule = "check_mode = true\nrequired_by = { key = ['state'] }";
    project.write(
        "demo/plugin.toml",
        project.read("demo/plugin.toml").replace("check_mode = true", rule) + more,
    );
    expect(&project.author(&["build", "demo", "-o", "library/demo.wasm"]), 0, "built");
    let doc = |arguments: &[&str]| project.run(project.command().arg("doc").args(arguments));
    let page = "\
module demo (<case>/library/demo.wasm)
  Makes a file hold some text.
  It supports check mode.

Parameters:
  path (path, required)
      The file to write.
  content (str, required)
      The text that it must hold.
  state (str, default 'on')
      choices: 'on', 'off'
      aliases: status
  key (str, secret)

Rules:
  With key, all of: state

Needs:
  requests, on the target unless it says controller:
    write = [\"$path\"]
";
    compare(page, &doc(&["demo"]).stdout).unwrap_or_else(|diff| panic!("{diff}"));
    expect(&doc(&["library/demo.wasm"]), 0, "Makes a file hold some text.");
    expect(&doc(&["-t", "lookup", "file"]), 0, "lookup ansible.builtin.file (bundled)");
    expect(&doc(&["--list"]), 0, "module    demo");
    refused(&doc(&["demoo"]), "did you mean 'demo'?");
}
