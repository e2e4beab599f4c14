use std::path::Path;
use std::process::Command;

use crate::{Machine, Project, Run};

/// The plays, with an inventory whose hosts, `node1` and `node2`, are both one machine.
pub struct Fleet {
    pub project: Project,
    pub machine: Machine,
}

impl Default for Fleet {
    fn default() -> Self {
        Self::new()
    }
}

impl Fleet {
    pub fn new() -> Self {
        let project = Project::copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/ssh/plays"));
        let folder = project.path().display();
        let mut keygen = Command::new("ssh-keygen");
        assert!(
            keygen
                .args(["-q", "-t", "ed25519", "-N", "", "-f", &format!("{folder}/key")])
                .status()
                .unwrap()
                .success()
        );
        let machine = Machine::start(project.read("key.pub").trim());

        project.write("known_hosts", format!("target {}\n", machine.shell("cat /run/host_key.pub")));
        project.write(
            "ssh_config",
            format!(
                "HostName 127.0.0.1\nHostKeyAlias target\nUserKnownHostsFile {folder}/known_hosts\n\
                 IdentitiesOnly yes\nUpdateHostKeys no\n"
            ),
        );
        project.write(
            "inventory",
            format!(
                "node1 address=192.0.2.1\nnode2 address=192.0.2.2\n[all:vars]\nansible_user=deploy\n\
                 ansible_port={}\nansible_ssh_private_key_file={folder}/key\n\
                 ansible_ssh_common_args='-F {folder}/ssh_config'\nansible_ssh_timeout=120\n",
                machine.port
            ),
        );
        Self { project, machine }
    }

    /// Runs a play on both hosts.
    pub fn play_everywhere(&self, play: &str, variables: serde_json::Value) -> Run {
        self.project.playbook(&["-i", "inventory", "-e", &variables.to_string(), play])
    }

    /// Runs a play on `node1`.
    pub fn play(&self, play: &str, variables: serde_json::Value) -> Run {
        self.project.playbook(&["-i", "inventory", "-l", "node1", "-e", &variables.to_string(), play])
    }
}

#[track_caller]
pub fn expect(run: &Run, code: i32, text: &str) {
    assert!(run.code == code && run.stdout.contains(text), "expected exit {code} and {text:?}:\n{run}");
}
