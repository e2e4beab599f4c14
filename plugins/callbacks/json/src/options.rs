use drover_output::json::Style;
use serde::Deserialize;

/// `plugin.toml` describes each.
#[derive(Deserialize)]
pub struct Options {
    json_indent: i16,
    pub show_custom_stats: bool,
}

impl Options {
    pub fn style(&self) -> Style {
        Style {
            indent: usize::try_from(self.json_indent).ok().filter(|&spaces| spaces > 0),
            ..Style::DOCUMENT
        }
    }
}
