//! The files that `uri` sends: `src`, and those of a multipart form.

use drover_files::{path, source};
use drover_sdk::fs::File;
use drover_sdk::target::Attachment;
use drover_sdk::{Call, Context, Map, ModuleResult, Result, Value, attachments, target};

use crate::body;

/// The controller's half. Each attachment has the name that the task gives its file.
pub fn send(arguments: Map, _: &Call) -> Result<ModuleResult> {
    let mut names = Vec::from_iter(arguments.get("src").map(Value::to_string));
    if arguments.get("body_format").and_then(Value::as_str) == Some("form-multipart") {
        let fields = arguments.get("body").and_then(Value::as_map).into_iter().flat_map(Map::values);
        names.extend(fields.filter_map(Value::as_map).filter_map(body::file_to_read));
    }
    names.retain(|_| !arguments.is_set("remote_src"));
    let mut attached = Vec::new();
    for name in names {
        attached.push(Attachment::file(&name, source::find("files", &name)?));
    }
    target::run_module("ansible.builtin.uri", &arguments, &attached)
}

pub fn open(name: &str, is_on_target: bool) -> Result<File> {
    let opened = if is_on_target { File::open(&path::expand(name)) } else { attachments::open(name) };
    opened.with_context(|| format!("Unable to open source file {name}"))
}
