//! The facts of Puppet's `facter` and Chef's `ohai`, where those are installed.

use drover_files::Tool;
use drover_sdk::{Map, Result, log};

use crate::{Gathering, machine};

const PUPPET_FACTER: &str = "/opt/puppetlabs/bin/facter";

pub fn facter(_: &Gathering) -> Result<Map> {
    let name = if machine::exists(PUPPET_FACTER) { PUPPET_FACTER } else { "facter" };
    let Some(facter) = Tool::find(name) else { return Ok(Map::new()) };
    // `--puppet` adds Puppet's own facts, and fails without Puppet.
    let output = machine::output_of(&facter, &["--puppet", "--json"])
        .or_else(|| machine::output_of(&facter, &["--json"]));
    Ok(parse(output, "Failed to parse facter facts"))
}

pub fn ohai(_: &Gathering) -> Result<Map> {
    Ok(parse(machine::output("ohai", &[]), "Failed to gather ohai facts"))
}

fn parse(output: Option<String>, warning: &str) -> Map {
    let Some(output) = output else { return Map::new() };
    drover_json::read(&output)
        .and_then(drover_sdk::from_value)
        .inspect_err(|_| log::warning(warning))
        .unwrap_or_default()
}
