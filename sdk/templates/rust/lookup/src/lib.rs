#[macro_use] // For `export!` and `bail!`, and so that `println!` writes to the log.
extern crate drover_sdk;

use drover_sdk::Result;
use serde::Deserialize;

#[derive(Deserialize)]
struct Options {
    greeting: String,
}

fn greet(names: Vec<String>, options: Options) -> Result<Vec<String>> {
    Ok(names.iter().map(|name| format!("{}, {name}!", options.greeting)).collect())
}

export! {
    manifest: "plugin.toml",
    lookups: { "my_plugin" => greet },
}
