use drover_tests::expect;

use crate::{project, run};

const PLAY: &str = "one,gone\n  tasks: [shell: 'echo out; echo err >&2; exit 3']";

#[test]
fn minimal_shows_a_failed_command_and_a_lost_host() {
    let run = run(&project("stdout_callback = minimal", PLAY), &[], &[]);
    expect(&run, 4, "one | FAILED | rc=3 >>\nouterrThe command exited with a non-zero return code.\n");
    expect(&run, 4, "gone | UNREACHABLE! => {\n    \"changed\": false,\n    \"msg\": ");
}

#[test]
fn oneline_shows_a_failed_command_and_a_lost_host() {
    let run = run(&project("stdout_callback = oneline", PLAY), &[], &[]);
    expect(
        &run,
        4,
        "one | FAILED | rc=3 | (stdout) out (stderr) err\none | FAILED! => {\"changed\": true,\"cmd\"",
    );
    expect(&run, 4, "\ngone | UNREACHABLE!: ");
    assert_eq!(run.stdout.lines().count(), 3, "{run}");
}
