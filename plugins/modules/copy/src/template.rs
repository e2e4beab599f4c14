//! `template`, which has only a controller half.

use drover_files::source::{self, Contents};
use drover_files::{Encoding, path};
use drover_sdk::fs::{self, Links};
use drover_sdk::project::{self, Delimiters, Newline, RenderOptions};
use drover_sdk::{Call, Context, ModuleResult, Result, Value, bail, map};
use serde::Deserialize;

use crate::arguments::Placing;
use crate::send::{Company, send};

#[derive(Deserialize)]
pub struct Template {
    #[serde(default)]
    src: String,
    newline_sequence: String,
    output_encoding: String,
    trim_blocks: bool,
    lstrip_blocks: bool,
    block_start_string: Option<String>,
    block_end_string: Option<String>,
    variable_start_string: Option<String>,
    variable_end_string: Option<String>,
    comment_start_string: Option<String>,
    comment_end_string: Option<String>,
    #[serde(flatten)]
    placing: Placing,
}

pub fn template(arguments: Template, _: &Call) -> Result<ModuleResult> {
    if arguments.src.is_empty() || arguments.placing.dest.is_empty() {
        bail!("src and dest are required");
    }
    let source = source::find("templates", &arguments.src)?;
    // Roles pass an empty string to mean the default.
    let encoding =
        Some(arguments.output_encoding.as_str()).filter(|name| !name.is_empty()).unwrap_or("utf-8");
    let text = match project::render_file(&source, arguments.render_options())? {
        Value::Null => String::new(),
        rendered => rendered.into_text()?,
    };
    let bytes =
        Encoding::named(encoding)?.encode(&text).with_context(|| format!("Could not write {encoding}"))?;
    let mut placing = arguments.placing;
    if placing.preserves_mode() {
        placing = placing.preserving(fs::stat(&source, Links::Follow)?.mode);
    }
    send(Contents::Bytes(bytes), Some(path::file_name(&source)), &source, placing, Company::Alone)
}

impl Template {
    fn render_options(&self) -> RenderOptions {
        RenderOptions {
            variables: map! { "template_destpath" => &self.placing.dest },
            trim_blocks: self.trim_blocks,
            lstrip_blocks: self.lstrip_blocks,
            // Outside double quotes YAML leaves the backslashes in, and Ansible takes that too.
            newline: match self.newline_sequence.as_str() {
                "\r" | r"\r" => Newline::Cr,
                "\r\n" | r"\r\n" => Newline::Crlf,
                _ => Newline::Lf,
            },
            block: delimiters(&self.block_start_string, &self.block_end_string, ["{%", "%}"]),
            variable: delimiters(&self.variable_start_string, &self.variable_end_string, ["{{", "}}"]),
            comment: delimiters(&self.comment_start_string, &self.comment_end_string, ["{#", "#}"]),
        }
    }
}

fn delimiters(start: &Option<String>, end: &Option<String>, defaults: [&str; 2]) -> Option<Delimiters> {
    (start.is_some() || end.is_some()).then(|| Delimiters {
        start: start.as_deref().unwrap_or(defaults[0]).to_owned(),
        end: end.as_deref().unwrap_or(defaults[1]).to_owned(),
    })
}
