//! A throwaway machine with a real `sshd` on a loopback port.

use std::io::{BufRead, BufReader};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

pub struct Machine {
    pub port: u16,
    init: Child,
    door: Door,
    connections: Arc<Mutex<Vec<TcpStream>>>,
    _folder: TempDir,
}

/// A way to run programs in the machine.
#[derive(Clone)]
struct Door {
    pid: String,
    root: PathBuf,
}

impl Machine {
    pub fn start(public_key: &str) -> Self {
        let folder = TempDir::with_prefix("drover-machine-").unwrap();
        let mut unshare = as_root("unshare");
        unshare.args(["--mount", "--pid", "--uts", "--ipc", "--fork", "--kill-child", "sh"]);
        unshare.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/machine.sh"));
        unshare.arg(folder.path()).arg(public_key).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut init = unshare.spawn().expect("unshare starts");
        let pid = BufReader::new(init.stdout.take().unwrap()).lines().next();
        let pid = pid.expect("the ssh tests need root or sudo, and the right to make namespaces").unwrap();
        let door = Door { pid, root: folder.path().join("root") };

        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let connections = Arc::default();
        let (server_door, accepted) = (door.clone(), Arc::clone(&connections));
        thread::spawn(move || serve(&listener, &server_door, &accepted));
        Self { port, init, door, connections, _folder: folder }
    }

    /// Runs shell code as root, and gives what it prints.
    pub fn shell(&self, code: &str) -> String {
        let output = self.door.command().args(["sh", "-ec", code]).output().unwrap();
        assert!(output.status.success(), "{code}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim_end().to_owned()
    }

    /// Its `/`, as root sees it from outside.
    pub fn root(&self) -> String {
        format!("/proc/{}/root{}", self.door.pid, self.door.root.display())
    }

    /// Waits until a shell condition holds. The limit is only to end a hang.
    pub fn wait_until(&self, condition: &str) {
        for _ in 0..3000 {
            if self.shell(&format!("if {condition}; then echo yes; fi")) == "yes" {
                return;
            }
            thread::sleep(Duration::from_millis(100));
        }
        panic!("it never came true: {condition}");
    }

    pub fn wait_for_agents_to_exit(&self) {
        self.wait_until("! grep -qs '^agent-' /proc/[0-9]*/comm");
    }

    /// How many times anyone has connected.
    pub fn connections(&self) -> usize {
        self.connections.lock().unwrap().len()
    }

    pub fn cut_connections(&self) {
        for connection in self.connections.lock().unwrap().iter() {
            connection.shutdown(Shutdown::Both).ok();
        }
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        // Waiting closes its stdin first.
        self.init.wait().ok();
    }
}

impl Door {
    fn command(&self) -> Command {
        let mut command = as_root("nsenter");
        command.args(["--target", &self.pid, "--mount", "--pid", "--uts", "--ipc", "chroot"]).arg(&self.root);
        command
    }
}

/// The test owns the port and hands each connection to `sshd`, so that it can count and cut them.
fn serve(listener: &TcpListener, door: &Door, accepted: &Mutex<Vec<TcpStream>>) {
    for connection in listener.incoming().flatten() {
        let socket = || OwnedFd::from(connection.try_clone().unwrap());
        let mut sshd = door.command();
        sshd.args(["/usr/sbin/sshd", "-i", "-f", "/run/sshd_config"]).stdin(socket()).stdout(socket());
        accepted.lock().unwrap().push(socket().into());
        thread::spawn(move || {
            sshd.status().expect("sshd starts");
            connection.shutdown(Shutdown::Both).ok();
        });
    }
}

pub fn as_root(program: &str) -> Command {
    if rustix::process::geteuid().is_root() {
        return Command::new(program);
    }
    let mut sudo = Command::new("sudo");
    sudo.args(["--non-interactive", program]);
    sudo
}
