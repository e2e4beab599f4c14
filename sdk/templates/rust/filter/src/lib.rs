#[macro_use] // For `export!` and `bail!`, and so that `println!` writes to the log.
extern crate drover_sdk;

use drover_sdk::Result;

fn shout(text: String, mark: String) -> Result<String> {
    if text.is_empty() {
        bail!("there is nothing to shout");
    }
    Ok(text.to_uppercase() + &mark)
}

export! {
    manifest: "plugin.toml",
    filters: { "my_plugin" => shout(text, mark = "!") },
}
