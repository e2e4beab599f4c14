//! The `getent`, `iptables` and `known_hosts` modules.

mod getent;
mod iptables;
mod known_hosts;

use drover_files::{Ran, Tool};
use drover_sdk::{Error, Result};
use serde::Deserialize;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Absent,
    Present,
}

impl State {
    fn name(self) -> &'static str {
        if self == Self::Absent { "absent" } else { "present" }
    }
}

/// What a tool prints, if it succeeds.
fn run(tool: &Tool) -> Result<String> {
    let ran = tool.run()?;
    if ran.succeeded() { Ok(ran.stdout) } else { Err(failure(&ran)) }
}

/// As in Ansible, `msg` is the tool's own complaint.
fn failure(ran: &Ran) -> Error {
    ran.failure(ran.stderr.trim_end()).with("cmd", ran.words.clone())
}

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: {
        "getent" => getent::getent,
        "iptables" => iptables::iptables,
        "known_hosts" => known_hosts::known_hosts,
    },
}
