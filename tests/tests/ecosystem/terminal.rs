//! What only a terminal gets. `script` provides one.

use std::io::Read;
use std::process::Stdio;

use drover_tests::{Project, drover};

const PLAY: &str = "
- hosts: all
  gather_facts: false
  tasks:
    - name: Wait
      shell: '{{ wait }}'
";
const HOSTS: &str = "
quick wait=true
broken wait=false
slow wait='until [ -e go ]; do sleep 0.1; done'
[all:vars]
ansible_connection=local
";

/// The slow host is let go once the terminal has shown `awaited`.
fn on_terminal(environment: &str, awaited: &str) -> String {
    let project = Project::new();
    project.write("site.yml", PLAY).write("hosts", HOSTS);
    let line =
        format!("stty cols 100; TERM=xterm {environment} {} playbook -i hosts site.yml", drover().display());
    let mut script = project.program("script");
    let mut child = script
        .args(["-qc", &line, "/dev/null"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut output, mut shown, mut buffer) = (child.stdout.take().unwrap(), String::new(), [0; 4096]);
    while let count @ 1.. = output.read(&mut buffer).unwrap() {
        shown += &String::from_utf8_lossy(&buffer[..count]);
        if shown.contains(awaited) {
            project.write("go", "");
        }
    }
    child.wait().unwrap();
    shown
}

#[test]
fn a_long_run_shows_its_progress_and_then_erases_it() {
    let shown = on_terminal("", "1/3 done, 1 running, 1 failed; slowest: slow (");
    let (during, after) = shown.rsplit_once(" s) in Wait").unwrap();
    assert!(
        during.contains("\x1b[0;33mchanged: [quick]")
            && after.contains("\x1b[J")
            && shown.contains("PLAY RECAP"),
        "{shown:?}"
    );
}

#[test]
fn no_color_may_hold_any_text() {
    let shown = on_terminal("NO_COLOR=please DROVER_PROGRESS=no", "fatal: [broken]");
    assert!(
        shown.contains("changed: [slow]") && !shown.contains('\x1b') && !shown.contains("WARNING"),
        "{shown:?}"
    );
}
