//! A second process, which ends the programs of unfinished tasks however the agent itself ends.
//!
//! It is started with the first program. What a finished task has left running is never touched.

use std::collections::HashSet;
use std::io::{self, BufRead, Write};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use drover_sandbox::with_descendants;
use parking_lot::Mutex;
use rustix::process::{Pid, Signal, kill_process};

/// The one argument that makes this executable a warden.
pub const FLAG: &str = "--warden";

/// How long a program may take to tidy up.
const GRACE: Duration = Duration::from_secs(2);

static WARDEN: Mutex<Option<Child>> = Mutex::new(None);

/// A task must run even where no warden can.
pub fn report(id: u32, is_running: bool) {
    let mut warden = WARDEN.lock();
    if warden.is_none() && is_running {
        let mut command = Command::new(own_executable());
        // In a group of its own, it is spared by a signal that is meant for the agent's.
        command.arg0("drover-warden").arg(FLAG).process_group(0);
        *warden = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok();
    }
    if let Some(pipe) = warden.as_mut().and_then(|warden| warden.stdin.as_mut()) {
        pipe.write_all(format!("{id} {is_running}\n").as_bytes()).ok();
    }
}

/// Waits for it, since `userdel` refuses a user who still has a process.
pub fn dismiss() {
    let warden = WARDEN.lock().take();
    warden.and_then(|mut warden| warden.wait().ok());
}

/// The whole life of the warden's process.
pub fn run() {
    let mut running = HashSet::new();
    for line in io::stdin().lock().lines().map_while(Result::ok) {
        let Some((id, is_running)) = line.split_once(' ') else { continue };
        let Some(id) = id.parse().ok().and_then(Pid::from_raw) else { continue };
        match is_running {
            "true" => running.insert(id),
            _ => running.remove(&id),
        };
    }
    if !running.is_empty() {
        end(&Vec::from_iter(running));
    }
}

fn end(programs: &[Pid]) {
    // A process may have ended, or belong to another user.
    let signal =
        |all: &[Pid], signal| all.iter().for_each(|id| kill_process(*id, signal).unwrap_or_default());
    let (mut left, deadline) = (with_descendants(programs), Instant::now() + GRACE);
    signal(&left, Signal::TERM);
    while !left.is_empty() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(20));
        left = with_descendants(&left);
    }
    signal(&left, Signal::KILL);
}

/// On Linux it is found even after the cache has been removed.
fn own_executable() -> PathBuf {
    if cfg!(target_os = "linux") {
        "/proc/self/exe".into()
    } else {
        std::env::current_exe().unwrap_or_default()
    }
}
