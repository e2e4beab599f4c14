//! The `ping` module.

use drover_sdk::{Call, ModuleResult, Result, bail};
use serde::Deserialize;

#[derive(Deserialize)]
struct Ping {
    data: String,
}

fn ping(Ping { data }: Ping, _: &Call) -> Result<ModuleResult> {
    if data == "crash" {
        bail!("boom");
    }
    Ok(ModuleResult::new().with("ping", data))
}

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: { "ping" => ping },
}
