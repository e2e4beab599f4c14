#[macro_use] // For `export!` and `bail!`, and so that `println!` writes to the log.
extern crate drover_sdk;

use drover_sdk::fs::{self, Links};
use drover_sdk::{Call, ModuleResult, Result};
use serde::Deserialize;

#[derive(Deserialize)]
struct Arguments {
    path: String,
    content: String,
}

fn ensure(Arguments { path, content }: Arguments, call: &Call) -> Result<ModuleResult> {
    let before = match fs::find(&path, Links::Follow)? {
        Some(_) => Some(String::from_utf8(fs::read(&path)?)?),
        None => None,
    };
    let changed = before.as_ref() != Some(&content);
    if changed && !call.check_mode {
        fs::replace(&path, content.as_bytes(), 0o644)?;
    }
    let result = ModuleResult::new().changed(changed);
    Ok(if call.diff_mode { result.diff(before.unwrap_or_default(), content) } else { result })
}

export! {
    manifest: "plugin.toml",
    modules: { "my_plugin" => ensure },
}
