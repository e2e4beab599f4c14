//! The choice between JSON and YAML for results.

use drover_sdk::{Map, Result, Value};
use serde::Deserialize;

use crate::{json, yaml};

const USUAL_INDENT: u8 = 4;

/// The parameter group `result_format`.
#[derive(Deserialize)]
pub struct Format {
    result_format: Language,
    pretty_results: Option<bool>,
    result_indentation: u8,
    result_yaml_line_width: LineWidth,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Language {
    Json,
    Yaml,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum LineWidth {
    Default,
    NoBreak,
    TerminalWidth,
}

impl Format {
    /// What follows `=> `. Unless the user has chosen, JSON is indented only if it is `expanded`.
    pub fn result(&self, result: Map, expanded: bool, screen_width: usize) -> Result<String> {
        self.write(result, expanded, self.result_indentation, screen_width)
    }

    /// On one line, as the recap has custom statistics.
    pub fn squeezed(&self, map: Map, screen_width: usize) -> Result<String> {
        Ok(self.write(map, true, 1, screen_width)?.replace('\n', ""))
    }

    /// A mapping as one side of a diff.
    pub(crate) fn document(&self, map: &Map, screen_width: usize) -> Result<String> {
        match self.result_format {
            Language::Yaml => self.yaml(USUAL_INDENT, screen_width).write(map.clone()),
            Language::Json => Ok(json::Style::DOCUMENT.write(&map.clone().into())),
        }
    }

    fn write(&self, map: Map, expanded: bool, indent: u8, screen_width: usize) -> Result<String> {
        if self.result_format == Language::Yaml {
            return Ok(format!("\n{}", self.yaml(indent, screen_width).write(map)?));
        }
        let indent = self.pretty_results.unwrap_or(expanded).then_some(indent.into());
        Ok(json::Style { indent, ..json::Style::LINE }.write(&Value::Map(map)))
    }

    fn yaml(&self, indent: u8, screen_width: usize) -> yaml::Style {
        let width = match self.result_yaml_line_width {
            LineWidth::Default => None,
            LineWidth::NoBreak => Some(-1),
            LineWidth::TerminalWidth => Some(screen_width as i32),
        };
        let pretty = self.pretty_results.unwrap_or(true);
        yaml::Style { indent, margin: if pretty { indent } else { USUAL_INDENT }, width, pretty }
    }
}
