//! The stdout callbacks that show results and nothing else.

mod command;
mod minimal;
mod oneline;

use drover_sdk::Map;
use drover_sdk::display::Color;

drover_sdk::export! {
    manifest: "plugin.toml",
    callbacks: { "minimal" => minimal::Minimal, "oneline" => oneline::Oneline },
}

/// The word for a result that succeeded.
fn success(result: &Map) -> (&'static str, Color) {
    if result.is_set("changed") { ("CHANGED", Color::Yellow) } else { ("SUCCESS", Color::Green) }
}
