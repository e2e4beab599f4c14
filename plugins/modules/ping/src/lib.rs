//! The `ping` module.

use drover_sdk::{Call, ModuleResult, Result};
use serde::Deserialize;

#[derive(Deserialize)]
struct Ping {
    data: String,
}

fn ping(Ping { data }: Ping, _: &Call) -> Result<ModuleResult> {
    if data == "crash" {
        // As when one of Ansible's modules raises an exception, there is no `msg` of its own.
        return Ok(ModuleResult::new().with("failed", true).with("exception", "boom"));
    }
    Ok(ModuleResult::new().with("ping", data))
}

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: { "ping" => ping },
}
