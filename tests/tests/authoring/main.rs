//! The author's loop in every language, in folders outside the checkout.

mod commands;
mod examples;
mod templates;

use std::process::{Command, ExitCode};

use drover_tests::{Project, WebServer, expect};
use libtest_mimic::{Arguments, Trial};

const LANGUAGES: [&str; 5] = ["python", "rust", "javascript", "go", "c"];

/// Packages whose own cases test more than the conformance suite does.
const SELF_TESTING: [&str; 3] = ["sdk/c/checks", "sdk/javascript/tests", "tests/plugins/libc"];

fn main() -> ExitCode {
    let mut trials = vec![trial("examples", examples::all_work_in_one_playbook), trial("bare", bare)];
    for language in LANGUAGES {
        trials.push(trial(&format!("templates/{language}"), move || templates::all_kinds_work(language)));
        trials.push(trial(&format!("conformance/{language}"), move || conformance(language)));
    }
    trials.extend(SELF_TESTING.map(|folder| trial(folder, move || self_test(folder))));
    trials.extend(commands::ALL.map(|(name, test)| trial(&format!("commands/{name}"), test)));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn trial(name: &str, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        test();
        Ok(())
    })
}

fn conformance(language: &str) {
    let (project, server) = (Project::new(), WebServer::plain());
    project
        .import("sdk/conformance/any", "conformance")
        .import(&format!("sdk/conformance/{language}"), "conformance");
    let run = project
        .run(project.author_command().args(["test", "conformance"]).env("CONFORMANCE_URL", server.url()));
    expect(&run, 0, " passed");
    assert_eq!(server.requests().len(), 1, "the request that was denied was not sent");
}

fn self_test(folder: &str) {
    expect(&Project::new().import(folder, "checks").author(&["test", "checks"]), 0, " passed");
}

/// A component that is built straight from `wit/`.
fn bare() {
    let project = Project::new();
    project.import("tests/plugins/bare", "bare").import("wit", "wit");
    let built =
        project.run(Command::new("sh").args(["build", "../wit"]).current_dir(project.path().join("bare")));
    assert_eq!(built.code, 0, "{built}");
    expect(&project.author(&["test", "bare"]), 0, " passed");
}
