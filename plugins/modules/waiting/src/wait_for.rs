use std::io::Read;
use std::time::Duration;

use drover_files::describe_outcome;
use drover_regex::{Flags, Regex};
use drover_sdk::fs::{self, File, Links};
use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Call, Context, Map, ModuleResult, Result, Value, bail, clock, net};
use serde::{Deserialize, Serialize};

use crate::drain::Drain;
use crate::timer::{Timer, seconds};

/// A file is searched a window at a time, each with this much of the one before.
const OVERLAP: usize = 1 << 20;
const WINDOW: usize = 16 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Absent,
    Drained,
    Present,
    Started,
    Stopped,
}

#[derive(Deserialize)]
pub struct WaitFor {
    host: String,
    port: Option<u16>,
    path: Option<String>,
    state: State,
    search_regex: Option<String>,
    timeout: i64,
    delay: i64,
    sleep: i64,
    connect_timeout: i64,
    active_connection_states: Vec<String>,
    exclude_hosts: Option<Vec<String>>,
    msg: Option<String>,
}

#[derive(Default)]
struct Found {
    groups: Vec<Value>,
    named: Map,
}

pub fn wait_for(wanted: WaitFor, _: &Call) -> Result<ModuleResult> {
    wanted.check()?;
    let timer = Timer::start(seconds(wanted.timeout));
    clock::sleep(seconds(wanted.delay));
    let found = wanted.wait(&timer)?;
    let result = ModuleResult::new().changed(false).with("elapsed", timer.elapsed().as_secs());
    let Some(Found { groups, named }) = found else {
        return Ok(result.failed(wanted.msg.clone().unwrap_or_else(|| wanted.complaint())));
    };
    let mut result = result.with("state", drover_sdk::to_value(&wanted.state)?).with("port", wanted.port);
    result.extend([("search_regex", wanted.search_regex), ("path", wanted.path.clone())]);
    let result = result.with("match_groups", groups).with("match_groupdict", named);
    describe_outcome(&wanted.path.unwrap_or_default(), Ok(result))
}

impl WaitFor {
    fn path(&self) -> Option<&str> {
        self.path.as_deref().filter(|path| !path.is_empty())
    }

    fn check(&self) -> Result<()> {
        match (self.port, self.path(), self.state) {
            (Some(_), Some(_), _) => bail!("port and path parameter can not both be passed to wait_for"),
            (_, Some(_), State::Stopped) => {
                bail!("state=stopped should only be used for checking a port in the wait_for module")
            }
            (_, Some(_), State::Drained) => {
                bail!("state=drained should only be used for checking a port in the wait_for module")
            }
            _ if self.exclude_hosts.is_some() && self.state != State::Drained => {
                bail!("exclude_hosts should only be with state=drained")
            }
            _ => Ok(()),
        }
    }

    fn wait(&self, timer: &Timer) -> Result<Option<Found>> {
        let pattern = self.search_regex.as_deref().map(|pattern| Regex::new(pattern, Flags::MULTILINE));
        let pattern = pattern.transpose().context("Invalid regular expression")?;
        let (pause, holds) = (seconds(self.sleep), |it: bool| Ok(it.then(Found::default)));
        match (self.port, self.path(), self.state) {
            (None, None, _) => {
                clock::sleep(seconds(self.timeout));
                holds(true)
            }
            (_, Some(path), State::Absent) => {
                timer.poll(pause, || holds(fs::find(path, Links::Follow)?.is_none()))
            }
            (_, Some(path), _) => timer.poll(pause, || match (fs::find(path, Links::Follow)?, &pattern) {
                (Some(_), Some(pattern)) => {
                    File::open(path).map_or(Ok(None), |file| search(file, pattern, None))
                }
                (found, _) => holds(found.is_some()),
            }),
            (Some(port), _, State::Drained) => {
                let excluded = self.exclude_hosts.as_deref().unwrap_or_default();
                let drain = Drain::new(&self.host, port, &self.active_connection_states, excluded)?;
                timer.poll(pause, || holds(drain.is_done()?))
            }
            (Some(port), _, State::Absent | State::Stopped) => {
                timer.poll(pause, || holds(self.connect(port, timer).is_none()))
            }
            (Some(port), ..) => timer.poll(pause, || match (self.connect(port, timer), &pattern) {
                (Some(connection), Some(pattern)) => search(connection, pattern, Some(timer)),
                (connection, _) => holds(connection.is_some()),
            }),
        }
    }

    fn connect(&self, port: u16, timer: &Timer) -> Option<net::Connection> {
        let patience = seconds(self.connect_timeout).min(timer.left().max(Duration::from_secs(1)));
        net::connect(&self.host, port, patience).ok()
    }

    fn complaint(&self) -> String {
        let server = format!("{}:{}", self.host, self.port.unwrap_or_default());
        let subject = match (&self.path, self.state, &self.search_regex) {
            (Some(path), State::Absent, _) => format!("{path} to be absent."),
            (None, State::Absent | State::Stopped, _) => format!("{server} to stop."),
            (None, State::Drained, _) => format!("{server} to drain"),
            (path, _, Some(pattern)) => {
                format!("search string {pattern} in {}", path.as_ref().unwrap_or(&server))
            }
            (Some(path), ..) => format!("file {path}"),
            (None, ..) => server,
        };
        format!("Timeout when waiting for {subject}")
    }
}

/// A connection has a `timer`, and is searched as its bytes come.
fn search(mut source: impl Read, pattern: &Regex, timer: Option<&Timer>) -> Result<Option<Found>> {
    let (mut seen, mut chunk) = (Vec::new(), vec![0; OVERLAP]);
    loop {
        let count = match source.read(&mut chunk) {
            Err(error) if error.kind() == std::io::ErrorKind::TimedOut => None,
            outcome => Some(outcome.unwrap_or(0)),
        };
        seen.extend(&chunk[..count.unwrap_or(0)]);
        let is_over = count == Some(0) || timer.is_some_and(|timer| timer.left().is_zero());
        if (is_over || timer.is_some() || seen.len() >= WINDOW)
            && let Some(found) = find(pattern, &decode_os_text(&seen))?
        {
            return Ok(Some(found));
        }
        if is_over {
            return Ok(None);
        }
        if seen.len() >= WINDOW {
            let tail = seen.split_off(seen.len() - OVERLAP);
            seen = tail.into_iter().skip_while(|byte| *byte != b'\n').collect();
        }
    }
}

fn find(pattern: &Regex, text: &str) -> Result<Option<Found>> {
    Ok(pattern.search(text)?.map(|found| Found {
        groups: found.groups().map(Value::from).collect(),
        named: pattern.group_names().map(|(name, number)| (name, found.group(number))).collect(),
    }))
}
