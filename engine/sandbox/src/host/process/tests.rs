use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use rustix::process::{Pid, Signal, kill_process};
use tempfile::tempdir;

use crate::bindings::wit::process::{Command, Host as _, Output};
use crate::bindings::wit::types::ErrorKind;
use crate::host::Environment;
use crate::host::testing::{fatal, host, host_in, reported};
use crate::world::World;

fn command(program: &str, arguments: &[&str]) -> Command {
    let arguments = arguments.iter().map(ToString::to_string).collect();
    Command {
        program: program.into(),
        arguments,
        directory: None,
        environment: vec![],
        stdin: vec![],
        live: false,
    }
}

fn shell(script: &str, stdin: Vec<u8>) -> Output {
    host(World::Module).run(Command { stdin, ..command("sh", &["-c", script]) }).unwrap()
}

fn write_program(path: &Path, text: &str, mode: u32) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

#[test]
fn the_status_is_the_exit_code_or_minus_the_signal() {
    let output = shell("cat; echo out; echo err >&2; exit 3", vec![]);
    assert_eq!((output.status, &output.stdout[..], &output.stderr[..]), (3, &b"out\n"[..], &b"err\n"[..]));
    assert_eq!(shell("kill -9 $$", vec![]).status, -9);
}

#[test]
fn large_input_and_output_flow_at_once() {
    let input = b"0123456789".repeat(300_000);
    let output = shell("head -c 1000000 /dev/zero >&2; cat", input.clone());
    assert!(output.stdout == input);
    assert_eq!(output.stderr.len(), 1_000_000);
    assert_eq!(shell("head -c 2", input).stdout, b"01");
}

#[test]
fn a_daemon_that_holds_the_output_is_left_running() {
    let output = shell("sleep 600 & echo $!", vec![]);
    let daemon = String::from_utf8(output.stdout).unwrap().trim().parse().unwrap();
    kill_process(Pid::from_raw(daemon).unwrap(), Signal::KILL).unwrap();
}

#[test]
fn a_silent_program_is_waited_for() {
    assert_eq!(shell("sleep 1.1; echo late", vec![]).stdout, b"late\n");
}

#[test]
fn endless_output_ends_the_call() {
    let outcome = host(World::Module).run(command("cat", &["/dev/zero"])).map(|output| output.status);
    assert_eq!(fatal(outcome), "a program's output is over the limit of 512 MiB");
}

#[test]
fn a_program_inherits_only_the_standard_descriptors() {
    let _inheritable = rustix::io::dup(tempfile::tempfile().unwrap()).unwrap();
    assert_eq!(String::from_utf8(shell("ls /proc/$$/fd; true", vec![]).stdout).unwrap(), "0\n1\n2\n");
}

#[test]
fn programs_are_found_on_the_tasks_path_from_the_calls_directory() {
    let folder = tempdir().unwrap();
    write_program(&folder.path().join("plain/tool"), "", 0o644);
    write_program(&folder.path().join("bin/tool"), "#!/bin/sh\necho $A $B ${PWD##*/}", 0o755);
    let mut host = host_in(World::Module, folder.path());
    let task = |path: &str| Environment::new(vec![("PATH".into(), path.into()), ("A".into(), "task".into())]);

    host.environment = task("../plain:../bin");
    let environment = vec![("B".into(), "own".into())];
    let within = |program| Command {
        directory: Some("plain".into()),
        environment: environment.clone(),
        ..command(program, &[])
    };
    assert_eq!(host.run(within("tool")).unwrap().stdout, b"task own plain\n");
    assert_eq!(host.run(within("../bin/tool")).unwrap().stdout, b"task own plain\n");

    host.environment = task("plain");
    assert_eq!(reported(host.run(command("tool", &[]))).kind, ErrorKind::PermissionDenied);
    assert_eq!(reported(host.run(command("sh", &[]))).kind, ErrorKind::NotFound);
}

#[test]
fn what_cannot_start_is_an_error_for_the_guest() {
    let folder = tempdir().unwrap();
    write_program(&folder.path().join("bare"), "echo no interpreter line", 0o755);
    let mut host = host_in(World::Module, folder.path());
    assert_eq!(reported(host.run(command("./bare", &[]))).message, "Exec format error");
    assert_eq!(reported(host.run(command("", &[]))).kind, ErrorKind::NotFound);
    assert_eq!(reported(host.run(command("true", &["a\0b"]))).kind, ErrorKind::InvalidInput);
    let misnamed = Command { environment: vec![("A=B".into(), "C".into())], ..command("true", &[]) };
    assert_eq!(reported(host.run(misnamed)).message, "\"A=B\" can't name an environment variable");
}

#[test]
fn a_callback_may_not_run_programs() {
    let refusal = fatal(host(World::Callback).run(command("true", &[])));
    assert_eq!(refusal, "callbacks may not use the 'process' interface");
}
