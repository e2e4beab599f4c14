//! The files, and the program, that list mounts.

use drover_files::Tool;
use drover_sdk::{Result, Value, bail, error, fs, log};

use super::Arguments;
use crate::mounts::table::Mount;
use crate::{deadline, machine};

const DYNAMIC: [&str; 2] = ["/etc/mtab", "/proc/mounts"];
const STATIC: [&str; 1] = ["/etc/fstab"];
/// The source that stands for `mount_binary`.
const PROGRAM: &str = "mount";

pub struct Source {
    pub name: String,
    text: String,
}

impl Source {
    /// As in Ansible, one malformed line discredits the whole source.
    pub fn mounts(&self) -> Vec<Mount<'_>> {
        let parse = if self.name == PROGRAM { Mount::from_listing } else { Mount::from_table };
        let lines =
            self.text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        let mounts: Result<_, _> = lines.map(|line| parse(line).ok_or(line)).collect();
        mounts.unwrap_or_else(|line| {
            let device = line.split_whitespace().next().unwrap_or_default();
            log::warning(&format!(
                "mount_facts: {} is left out, as its line for {device} is malformed.",
                self.name
            ));
            Vec::new()
        })
    }
}

pub fn read(arguments: &Arguments) -> Result<Vec<Source>> {
    if arguments.sources.iter().any(String::is_empty) {
        bail!("sources contains an empty string");
    }
    let program = program(arguments)?;
    let mut names = expand(&arguments.sources);
    let wants_dynamic = names.iter().any(|name| DYNAMIC.contains(name));
    if wants_dynamic && program.is_some() && !DYNAMIC.into_iter().any(machine::exists) {
        names.push(PROGRAM);
    }
    let (mut sources, mut seen) = (Vec::new(), Vec::new());
    for name in names {
        let identity = if name == PROGRAM { None } else { fs::real_path(name).ok() };
        if seen.contains(&identity) {
            continue;
        }
        seen.push(identity);
        let text = if name == PROGRAM { list_mounts(program, arguments)? } else { machine::read(name) };
        sources.extend(text.map(|text| Source { name: name.to_owned(), text }));
    }
    Ok(sources)
}

fn expand(given: &[String]) -> Vec<&str> {
    let all = || [DYNAMIC.as_slice(), &STATIC].concat();
    if given.is_empty() {
        return all();
    }
    let expanded = given.iter().flat_map(|name| match name.as_str() {
        "all" => all(),
        "dynamic" => DYNAMIC.to_vec(),
        "static" => STATIC.to_vec(),
        name => vec![name],
    });
    expanded.collect()
}

fn program(arguments: &Arguments) -> Result<Option<&str>> {
    match &arguments.mount_binary {
        None | Some(Value::Null) => Ok(None),
        Some(Value::Str(name)) => Ok(Some(name.as_str()).filter(|name| !name.is_empty())),
        Some(other) => bail!("argument 'mount_binary' must be a string or null, not {other}"),
    }
}

fn list_mounts(program: Option<&str>, arguments: &Arguments) -> Result<Option<String>> {
    let Some(program) = program else { bail!("The source 'mount' needs a mount_binary") };
    let tool = Tool::require(program)?;
    let path = tool.path();
    match deadline::run(path, &[], arguments.timeout) {
        Ok(Some(ran)) if ran.succeeded() => Ok(Some(ran.stdout)),
        Ok(Some(ran)) => {
            bail!(
                "Failed to execute {program}: Command '{path}' returned non-zero exit status {}.",
                ran.status
            )
        }
        Ok(None) => Err(error!("Failed to execute {program}").hint("mount_binary must name a program")),
        Err(_) => arguments.timed_out(&format!("Command '{path}' timed out")).map(|()| None),
    }
}
