use std::fs;
use std::path::Path;

use drover_tests::Project;

use crate::{assert_same, masked, project, run};

const JUNIT: &str = "callbacks_enabled = junit";

/// The one file in the folder, without its times.
fn written(project: &Project, folder: &Path) -> String {
    let files = Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    let [file] = &files[..] else { panic!("{files:?}") };
    assert_eq!(masked(file.file_name().unwrap().to_str().unwrap(), r"\d+", "N"), "site-N.N.xml");
    let text = project.read(file).replace(project.path().to_str().unwrap(), "");
    masked(&text, r#" time="\d+\.\d{6}""#, "")
}

fn report(project: &Project, environment: &[(&str, &str)]) -> String {
    let folder = tempfile::tempdir().unwrap();
    run(project, &[environment, &[("JUNIT_OUTPUT_DIR", folder.path().to_str().unwrap())]].concat(), &[]);
    written(project, folder.path())
}

/// For each case, what `pick` makes of `$class`, `$name` and `$verdict`.
fn cases(report: &str, pick: &str) -> Vec<String> {
    let pattern = r#"(?s)^ classname="(?<class>[^"]*)" name="(?<name>[^"]*)">[\n\t]*<(?<verdict>[a-z-]+).*"#;
    report.split("<testcase").skip(1).map(|case| masked(case, pattern, pick)).collect()
}

#[test]
fn the_file_is_valid_whatever_hosts_return() {
    let play = r#"one
  tasks:
    - {name: pass, ping: {data: "<&]]>\"\e\uFFFF"}}
    - {name: skip, ping: , when: false}
    - {name: hide, fail: {msg: hunter2}, no_log: true, ignore_errors: true}
    - {name: bring, include_tasks: more.yml}"#;
    let project = project(JUNIT, play);
    project.write("more.yml", r#"- {name: TOGGLE RESULT, debug: {msg: "a\nb\0"}}"#);
    run(&project, &[], &[]);
    let expected = r#"<?xml version="1.0" ?>
<testsuites disabled="0" errors="0" failures="1" tests="6">
	<testsuite disabled="0" errors="0" failures="1" name="site" skipped="1" tests="6">
		<testcase classname="/site.yml:4" name="[one] one: pass data=&lt;&amp;]]&gt;&quot;\u001b\uffff">
			<system-out>{
"changed": false,
"ping": "&lt;&amp;]]&gt;\"\u001b\uffff"
}</system-out>
		</testcase>
		<testcase classname="/site.yml:5" name="[one] one: skip">
			<skipped>Conditional result was False</skipped>
		</testcase>
		<testcase classname="/site.yml:6" name="[one] one: hide">
			<system-out>{
"censored": "the output has been hidden due to the fact that 'no_log: true' was specified for this result",
"changed": false
}</system-out>
		</testcase>
		<testcase classname="/site.yml:7" name="[one] one: bring _raw_params=more.yml">
			<system-out>{
"changed": false
}</system-out>
		</testcase>
		<testcase classname="/site.yml:7" name="[include] one: bring _raw_params=more.yml">
			<system-out>/more.yml: [one]</system-out>
		</testcase>
		<testcase classname="/more.yml:1" name="[one] one: TOGGLE RESULT msg=a&#10;b\u0000">
			<failure message="a&#10;b\u0000" type="failure">{
    "changed": false,
    "msg": "a\nb\u0000"
}</failure>
		</testcase>
	</testsuite>
</testsuites>
"#;
    assert_same(expected, &written(&project, &project.home().join(".ansible.log")));
}

#[test]
fn options_and_names_decide_the_verdicts() {
    let play = "one
  ignore_errors: true
  tasks:
    - {name: change, ping: , changed_when: true}
    - {name: ignored, fail: }
    - {name: looped, fail: , loop: [1]}
    - {name: an EXPECTED FAILURE, fail: }
    - {name: TOGGLE RESULT, fail: }";
    let project = project(JUNIT, play);
    let verdicts = |environment| cases(&report(&project, environment), "$verdict").join(" ");
    assert_eq!(verdicts(&[]), "system-out system-out system-out system-out error");
    assert_eq!(
        verdicts(&[("JUNIT_FAIL_ON_CHANGE", "true")]),
        "failure system-out system-out system-out error"
    );
    assert_eq!(
        verdicts(&[("JUNIT_FAIL_ON_IGNORE", "True")]),
        "system-out error failure system-out system-out"
    );
}

#[test]
fn failed_and_lost_hosts_are_errors() {
    let play = "one,gone\n  tasks: [{name: EXPECTED FAILURE, ping: }, {name: last, fail: {msg: why}}]";
    let report = report(&project(JUNIT, play), &[("JUNIT_HIDE_TASK_ARGUMENTS", "true")]);
    let expected = [
        "[one] one,gone: EXPECTED FAILURE system-out",
        "[gone] one,gone: EXPECTED FAILURE error",
        "[one] one,gone: last error",
    ];
    assert_eq!(cases(&report, "$name $verdict"), expected);
    assert!(report.contains(r#"<error message="Task failed: Action failed: why" type="error">"#), "{report}");
    assert!(report.contains(r#"<testsuites disabled="0" errors="2" failures="0" tests="3">"#), "{report}");
}

#[test]
fn options_choose_the_cases() {
    let play = "one
  tasks:
    - {name: facts, setup: {gather_subset: '!all,!min'}}
    - {name: test it, ping: }
    - {name: last, fail: }";
    let project = project(JUNIT, play);
    let names =
        |environment| cases(&report(&project, environment), "$name").join("; ").replace("[one] one: ", "");
    assert_eq!(names(&[]), "facts gather_subset=!all,!min; test it; last");
    assert_eq!(names(&[("JUNIT_INCLUDE_SETUP_TASKS_IN_REPORT", "false")]), "test it; last");
    assert_eq!(names(&[("JUNIT_TEST_CASE_PREFIX", "test")]), "test it; last");
    assert_eq!(names(&[("JUNIT_TEST_CASE_PREFIX", "it")]), "last");
}

#[test]
fn options_shape_the_classes() {
    let project = project(JUNIT, "one\n  tasks: [ping: , import_tasks: tasks/deep/more.yaml]");
    project.write("tasks/deep/more.yaml", "- ping:");
    let classes = |environment: &[_]| cases(&report(&project, environment), "$class");
    let relative = ("JUNIT_TASK_RELATIVE_PATH", "tasks");
    assert_eq!(classes(&[("JUNIT_TASK_CLASS", "true")]), ["/site", "/tasks/deep/more"]);
    assert_eq!(classes(&[relative]), ["../site.yml:3", "deep/more.yaml:1"]);
    assert_eq!(
        classes(&[("JUNIT_TASK_RELATIVE_PATH", "~")]),
        ["case/site.yml:3", "case/tasks/deep/more.yaml:1"]
    );
    let replaced = classes(&[relative, ("JUNIT_REPLACE_OUT_OF_TREE_PATH", "elsewhere/")]);
    assert_eq!(replaced, ["elsewhere/site.yml:3", "deep/more.yaml:1"]);
}
