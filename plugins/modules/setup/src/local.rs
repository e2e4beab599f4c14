//! `ansible_local`: the `*.fact` files that an administrator leaves on the machine.

mod ini;

use drover_files::{path, wildcard};
use drover_sdk::fs::{self, Links};
use drover_sdk::process::Command;
use drover_sdk::pytext::repr_str;
use drover_sdk::{Context, Map, Result, Value, bail, error, log, map};

use crate::Gathering;

pub fn gather(gathering: &Gathering) -> Result<Map> {
    let directory = &gathering.arguments.fact_path;
    let files = if directory.is_empty() { Vec::new() } else { wildcard::find(directory, "*.fact") };
    let facts = files.iter().map(|file| {
        // As in Ansible, a broken file is a warning, and its fact is the complaint.
        let value = load(file).unwrap_or_else(|error| {
            log::warning(error.message());
            error.message().into()
        });
        (path::file_name(file).replace(".fact", ""), value)
    });
    Ok(map! { "local" => Map::from_iter(facts) })
}

fn load(file: &str) -> Result<Value> {
    let metadata = fs::stat(file, Links::Follow).map_err(|cause| {
        error!("Could not stat fact ({file}): [Errno {}] {}: {}", cause.errno, cause.message, repr_str(file))
    })?;
    let bytes = if metadata.mode & 0o100 == 0 { fs::read(file)? } else { run(file)? };
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches('\u{feff}').trim();
    if let Ok(value) = drover_json::read(text) {
        return Ok(value);
    }
    let sections = ini::parse(text)
        .with_context(|| format!("error loading facts as JSON or ini - please check content: {file}"))?;
    let facts = ini::interpolate(&sections)
        .map_err(|cause| error!("error loading facts as ini - please check content: {file} ({cause})"))?;
    Ok(facts.into())
}

fn run(file: &str) -> Result<Vec<u8>> {
    let output =
        Command::new(file).run().with_context(|| format!("Could not execute fact script ({file})"))?;
    if !output.succeeded() {
        let errors = String::from_utf8_lossy(&output.stderr);
        bail!("Failure executing fact script ({file}), rc: {}, err: {errors}", output.status);
    }
    Ok(output.stdout)
}
