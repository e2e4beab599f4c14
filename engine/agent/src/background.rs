//! Jobs: calls that run in an agent of their own, and leave their result in a file as Ansible's do.

use std::fs::{DirBuilder, File};
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use drover_protocol::{Background, Call, Reply, frame};
use drover_value::{Diagnostic, Map, Result, Value, cbor};
use parking_lot::Mutex;
use rustix::process::{Signal, kill_current_process_group, setsid};

use crate::exchange::{Input, Output};
use crate::workers::STACK_BYTES;
use crate::{Agent, module};

/// The shell ends at once, so that the job is nobody's child. It would give the job no stdin unasked.
const DETACH: &str = r#"exec 3<&0; "$@" <&3 3<&- &"#;

pub fn start(agent: &Agent, call: &Call, background: &Background) -> Result<Reply> {
    let id = format!("j{}.{}", fastrand::u64(..1_000_000_000_000), std::process::id());
    let file = agent.directory.join(in_home(&background.directory)).join(&id);
    let started = Map::new()
        .with("started", true)
        .with("finished", false)
        .with("ansible_job_id", id)
        .with("results_file", file.to_string_lossy().into_owned());
    let begun = save(&file, &started).and_then(|()| detach(agent, call, &file));
    begun.map_err(|error| {
        Diagnostic::new(error).during(format_args!("could not start a job in {}", background.directory))
    })?;
    Ok(Reply::Result(cbor::encode(&started.with("changed", true).into())))
}

fn in_home(path: &str) -> PathBuf {
    let rest = ["~/", "$HOME/"].iter().find_map(|home| path.strip_prefix(home));
    rest.zip(std::env::home_dir()).map_or(path.into(), |(rest, home)| home.join(rest))
}

fn detach(agent: &Agent, call: &Call, file: &Path) -> io::Result<()> {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", DETACH, "sh"]).args(std::env::args_os().next()).args([&agent.directory, file]);
    // SAFETY: between the fork and the exec it makes one system call, and allocates nothing.
    unsafe { shell.pre_exec(|| Ok(setsid().map(drop)?)) };
    let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let frame = frame::encode(0, call).map_err(io::Error::other)?;
    child.stdin.take().expect("stdin is piped").write_all(&frame)?;
    child.wait().map(drop)
}

/// The whole life of a job's process. `nowhere` takes what a controller would have heard.
pub fn run(agent: Agent, mut input: File, nowhere: File, file: &Path) -> Result<()> {
    let (_, mut call): (_, Call) = frame::read(&mut input).map_err(Diagnostic::new)?;
    let limit = Duration::from_secs(call.background.take().map_or(0, |background| background.seconds));
    let (sender, outcome) = mpsc::channel();
    let work = move || {
        let output = Output::new(0, &Arc::new(Mutex::new(nowhere)));
        sender.send(module::run(&agent, call, &mut Input::new(mpsc::channel().1), &output))
    };
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work).map_err(Diagnostic::new)?;
    let Ok(reply) = outcome.recv_timeout(limit) else {
        let saved = save(file, &failure("Timeout exceeded").with("child_pid", std::process::id()));
        kill_current_process_group(Signal::KILL).map_err(Diagnostic::new)?;
        return saved.map_err(Diagnostic::new);
    };
    let result = match reply {
        Ok(Reply::Result(bytes)) => cbor::decode(&bytes)
            .ok()
            .and_then(|result| result.as_map().cloned())
            .unwrap_or_else(|| failure("the module's result is malformed")),
        Ok(_) => failure("the module is not in the target's cache, which a job needs"),
        Err(cause) => failure(cause),
    };
    save(file, &result)
        .or_else(|error| {
            save(file, &failure(format!("the module ran, but its result can't be saved: {error}")))
        })
        .map_err(Diagnostic::new)
}

fn failure(message: impl ToString) -> Map {
    Map::new().with("failed", true).with("msg", message.to_string())
}

/// All at once, since it is being polled.
fn save(file: &Path, result: &Map) -> io::Result<()> {
    let folder = file.with_file_name("");
    DirBuilder::new().recursive(true).mode(0o700).create(&folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(&serde_json::to_vec(&Value::from(result.clone()))?)?;
    draft.persist(file).map(drop).map_err(io::Error::from)
}
