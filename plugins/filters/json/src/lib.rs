//! JSON as Python reads and writes it, which `serde_json` doesn't: with `NaN` and `Infinity`,
//! integers beyond 64 bits, and Python's floats, separators and escapes.

mod read;
mod write;

drover_sdk::export! {
    manifest: "plugin.toml",
    filters: {
        "from_json" => read::from_json(a, profile = None, strict = true),
        "to_json" => write::to_json(a, **options),
        "to_nice_json" => write::to_nice_json(a, indent = 4, sort_keys = true, **options),
    },
}

fn check_profile(profile: Option<&str>) -> drover_sdk::Result<()> {
    match profile {
        None | Some("tagless") => Ok(()),
        Some(other) => Err(drover_sdk::error!("the profile '{other}' is not supported").hint("leave it out")),
    }
}
