//! `ssh-keygen` says which lines apply to a host, so patterns and hashes mean what they do to `ssh`.

mod entry;

use drover_files::{State as FileState, TextFile, Tool, Writing, describe, path};
use drover_sdk::pytext::encode_os_text;
use drover_sdk::{Call, Context, Map, ModuleResult, Result, bail, error, fs, map};
use serde::Deserialize;

use self::entry::Entry;
use crate::State;

#[derive(Deserialize)]
pub struct Arguments {
    name: Option<String>,
    host: Option<String>,
    key: Option<String>,
    path: String,
    hash_host: bool,
    state: State,
}

enum Plan {
    Keep,
    Write(String),
    /// All the host's keys go.
    Forget,
}

/// `ssh-keygen`, asked about one host.
struct Keygen {
    tool: Tool,
    host: String,
}

pub fn known_hosts(arguments: Arguments, call: &Call) -> Result<ModuleResult> {
    let name =
        arguments.host.as_ref().or(arguments.name.as_ref()).context("missing required arguments: name")?;
    let keygen = Keygen { tool: Tool::require("ssh-keygen")?, host: name.to_lowercase() };
    let file = TextFile::read(&arguments.path, "utf-8")?.with_universal_newlines();
    let plan = plan(&arguments, &file, &keygen)?;
    let result = ModuleResult::new()
        .changed(!matches!(plan, Plan::Keep))
        .with("diff", diff(&arguments.path, &file, &plan));
    if call.check_mode {
        return Ok(result);
    }
    match &plan {
        Plan::Keep => {}
        Plan::Write(text) => write(&arguments.path, &file, text, call)?,
        Plan::Forget => keygen.forget(&arguments.path)?,
    }
    Ok(report(result, arguments))
}

fn plan(arguments: &Arguments, file: &TextFile, keygen: &Keygen) -> Result<Plan> {
    let key = arguments.key.as_deref().filter(|key| !key.is_empty());
    let key = key.map(|key| prepare(key, arguments.hash_host, keygen)).transpose()?;
    match (key, arguments.state) {
        (None, State::Present) => bail!("No key specified when adding a host"),
        (None, State::Absent) if keygen.find(file.text())?.is_empty() => Ok(Plan::Keep),
        (None, State::Absent) => Ok(Plan::Forget),
        (Some(key), state) => edit(file.text(), &keygen.find(file.text())?, &key, state),
    }
}

/// The key as it would be stored.
fn prepare(key: &str, hash_host: bool, keygen: &Keygen) -> Result<String> {
    if keygen.host.contains(',') {
        bail!(
            "Comma separated list of names is not supported. \
             Please pass a single name to lookup in the known_hosts file."
        );
    }
    let key = if key.ends_with('\n') { key.to_owned() } else { format!("{key}\n") };
    if keygen.find(&key)?.is_empty() {
        return Err(error!("Host parameter does not match hashed host field in supplied key")
            .hint(format!("the key must be a whole line, such as `{} ssh-ed25519 AAAA...`", keygen.host))
            .with("rc", 1));
    }
    if hash_host { entry::hash_hosts(&key, &keygen.host) } else { Ok(key) }
}

/// As in Ansible, the first of several entries in `key` stands for all.
fn edit(text: &str, numbers: &[usize], key: &str, state: State) -> Result<Plan> {
    let wanted = key.lines().find_map(Entry::parse).context("The key has no host, type and value")?;
    let mut lines = Vec::from_iter(text.split_inclusive('\n'));
    let mut entries = numbers.iter().filter_map(|number| {
        let index = number.checked_sub(1)?;
        Some((index, Entry::parse(lines.get(index)?)?))
    });
    // A host may have any number of authorities and revoked keys, so those are never superseded.
    let found = entries.find(|(_, entry)| {
        entry.is_same(&wanted) || entry.marker.is_none() && entry.key_type == wanted.key_type
    });
    match (found, state) {
        (Some((_, entry)), State::Present) if entry.is_same(&wanted) => return Ok(Plan::Keep),
        (None, State::Absent) => return Ok(Plan::Keep),
        (Some((index, _)), _) => drop(lines.remove(index)),
        (None, State::Present) => {}
    }
    if state == State::Present {
        if lines.last().is_some_and(|line| !line.ends_with('\n')) {
            lines.push("\n");
        }
        lines.push(key);
    }
    Ok(Plan::Write(lines.concat()))
}

fn write(path: &str, file: &TextFile, text: &str, call: &Call) -> Result<()> {
    let directory = path::parent(path);
    if !directory.is_empty() && FileState::at(directory)? == FileState::Absent {
        return Err(error!("Failed to write to file '{path}'.").hint(format!("create {directory} first")));
    }
    file.save(Some(text), &Writing::default(), call).map(drop)
}

fn diff(path: &str, file: &TextFile, plan: &Plan) -> Map {
    map! {
        "before_header" => if file.exists() { path } else { "/dev/null" },
        "after_header" => path,
        "before" => file.text(),
        "after" => if let Plan::Write(text) = plan { text } else { file.text() },
    }
}

fn report(mut result: ModuleResult, arguments: Arguments) -> ModuleResult {
    let Arguments { name, host, key, path, hash_host, state } = arguments;
    result.extend(host.as_ref().map(|host| ("host", host)));
    result.extend(map! {
        "name" => host.or(name),
        "key" => key,
        "path" => &path,
        "hash_host" => hash_host,
        "state" => state.name(),
    });
    result.extend(describe(&path));
    result
}

impl Keygen {
    /// The numbers of the lines that apply to the host, from 1.
    fn find(&self, text: &str) -> Result<Vec<usize>> {
        let copy = path::join(&fs::scratch_directory()?, "known_hosts");
        fs::write(&copy, &encode_os_text(text), 0o600)?;
        let ran = self.tool.with(["-F", &self.host, "-f", &copy]).run()?;
        if !matches!(ran.status, 0 | 1) {
            return Err(crate::failure(&ran));
        }
        let number = |line: &str| {
            let (_, place) = line.strip_prefix("# Host ")?.rsplit_once(" found: line ")?;
            place.split_whitespace().next()?.parse().ok()
        };
        Ok(ran.stdout.lines().filter_map(number).collect())
    }

    fn forget(&self, path: &str) -> Result<()> {
        let is_link = FileState::at(path)? == FileState::Link;
        let path = if is_link { fs::real_path(path)? } else { path.to_owned() };
        crate::run(&self.tool.with(["-R", &self.host, "-f", &path])).map(drop)
    }
}
