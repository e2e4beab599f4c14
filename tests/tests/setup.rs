//! `scripts/setup`, on a `PATH` of stand-ins that install nothing.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use drover_tests::{Project, Run};

const RUSTC: &str = r#"echo "$HOME/guest-libraries""#;
const ADD_TARGET: &str = r#"mkdir "$HOME/guest-libraries""#;
const CREATE_TOOLCHAIN: &str = r#"mkdir -p "$5/bin" && cp "$HOME/case/private-rustc" "$5/bin/rustc""#;

struct Machine(Project);

impl Machine {
    fn new() -> Self {
        let machine = Self(Project::new());
        machine.0.write("calls", "");
        for (name, body) in [("cargo", ""), ("cc", ""), ("sshd", ""), ("rustc", RUSTC), ("id", "echo 0")] {
            machine.script(&format!("bin/{name}"), body);
        }
        machine.script("private-rustc", "echo /");
        for tool in ["cat", "cp", "dirname", "env", "find", "mkdir", "rm", "uname", "uniq"] {
            let real = ["/usr/bin", "/bin"].map(|folder| Path::new(folder).join(tool));
            symlink(real.iter().find(|path| path.exists()).unwrap(), machine.0.path().join("bin").join(tool))
                .unwrap();
        }
        machine
    }

    fn script(&self, name: &str, body: &str) {
        self.0.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.0.path().join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// Adds a program whose calls are recorded.
    fn with(self, name: &str, body: &str) -> Self {
        self.script(&format!("bin/{name}"), &format!("echo {name} \"$@\" >>\"$HOME/case/calls\"\n{body}"));
        self
    }

    fn set_up(&self, arguments: &[&str]) -> Run {
        let mut command = Command::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("../scripts/setup"));
        command.args(arguments).env_clear().env("HOME", self.0.home()).env("PATH", self.0.path().join("bin"));
        self.0.run(&mut command)
    }

    fn calls(&self) -> String {
        self.0.read("calls").replace(self.0.home().to_str().unwrap(), "~")
    }
}

/// One test, since a script that one thread is writing can't be run while another thread forks.
#[test]
fn setup_installs_what_is_missing_once() {
    rustup_comes_first();
    micromamba_steps_in();
    nothing_can_install_the_target();
    apt_installs_test_programs();
    test_programs_are_named_without_apt();
    each_toolchain_is_installed_once();
    an_interrupted_install_is_tried_again();
    the_other_agent_is_listed_once_it_can_be_built();
}

fn rustup_comes_first() {
    let machine = Machine::new().with("rustup", ADD_TARGET).with("micromamba", "");
    assert_eq!((machine.set_up(&[]).code, machine.set_up(&[]).code), (0, 0));
    assert_eq!(machine.calls(), "rustup target add wasm32-unknown-unknown\n");
}

fn micromamba_steps_in() {
    let machine = Machine::new().with("rustup", "exit 1").with("micromamba", CREATE_TOOLCHAIN);
    assert_eq!((machine.set_up(&[]).code, machine.set_up(&[]).code), (0, 0));
    let expected = "rustup target add wasm32-unknown-unknown\n\
        micromamba create --yes --quiet --prefix ~/.local/share/drover/toolchains/rust --override-channels \
        --channel conda-forge rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0\n";
    assert_eq!(machine.calls(), expected);
}

fn nothing_can_install_the_target() {
    let run = Machine::new().with("rustup", "exit 1").set_up(&[]);
    assert!(run.code == 1 && run.stderr.contains("or install micromamba"), "{run}");
}

fn apt_installs_test_programs() {
    let machine = with_installers();
    assert_eq!(machine.set_up(&["--tests"]).code, 0);
    let expected = "apt-get update -qq\napt-get install -qq --yes --no-install-recommends openssh-client sudo opendoas openssl ";
    assert!(
        machine.calls().contains(expected) && machine.calls().contains("go-nocgo"),
        "{}",
        machine.calls()
    );
}

fn with_installers() -> Machine {
    let machine =
        Machine::new().with("rustup", ADD_TARGET).with("micromamba", r#"mkdir "$5""#).with("npm", "");
    machine.script("bin/node", "");
    machine.script("bin/clang", r#"[ -e "$HOME/wasi" ]"#);
    machine.script("pip", r#"echo pip "$@" >>"$HOME/case/calls"; [ "$6" != --target ] || mkdir "$7""#);
    machine
        .script("bin/python3", r#"[ "$1" = -c ] || { mkdir -p "$3/bin" && cp "$HOME/case/pip" "$3/bin"; }"#);
    machine.with("apt-get", r#"case $* in *wasi-libc*) mkdir "$HOME/wasi" ;; esac"#)
}

fn each_toolchain_is_installed_once() {
    let machine = with_installers();
    assert_eq!((machine.set_up(&["--all"]).code, machine.set_up(&["--all"]).code), (0, 0));
    let calls = machine.calls();
    let programs = Vec::from_iter(calls.lines().filter_map(|line| line.split(' ').next()));
    assert_eq!(programs, ["rustup", "pip", "pip", "npm", "micromamba", "apt-get", "apt-get"], "{calls}");
    assert!(calls.contains("npm install --prefix ~/.local/share/drover/toolchains/javascript "), "{calls}");
}

fn an_interrupted_install_is_tried_again() {
    let machine = with_installers().with("npm", "exit 1");
    let run = machine.set_up(&["--all"]);
    assert!(run.code == 1 && run.stderr.contains("could not install componentize-qjs"), "{run}");
    let machine = machine.with("npm", "");
    assert_eq!((machine.set_up(&["--all"]).code, machine.calls().matches("npm install").count()), (0, 2));
}

fn test_programs_are_named_without_apt() {
    let run = Machine::new().with("rustup", ADD_TARGET).set_up(&["--tests"]);
    assert!(
        run.code == 1 && run.stderr.contains("Debian names: openssh-client sudo opendoas openssl "),
        "{run}"
    );
}

fn the_other_agent_is_listed_once_it_can_be_built() {
    let list = |machine: &Machine| {
        fs::read_to_string(machine.0.home().join(".local/share/drover/toolchains/agents")).unwrap()
    };
    let machine = with_installers().with("apt-get", "exit 1");
    assert_eq!((machine.set_up(&["--package"]).code, list(&machine)), (1, String::new()));
    let machine = machine.with("apt-get", "");
    assert_eq!(machine.set_up(&["--package"]).code, 0);
    assert_eq!(list(&machine), if cfg!(target_arch = "aarch64") { "x86_64\n" } else { "aarch64\n" });
}
