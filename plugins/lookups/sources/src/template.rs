use drover_sdk::project::{self, Delimiters, RenderOptions};
use drover_sdk::{Context, Map, Result, Value};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Options {
    #[serde(default)]
    template_vars: Map,
    trim_blocks: bool,
    variable_start_string: String,
    variable_end_string: String,
    comment_start_string: String,
    comment_end_string: String,
}

pub fn template(names: Vec<String>, options: Options) -> Result<Vec<Value>> {
    let options = RenderOptions {
        variables: options.template_vars,
        trim_blocks: options.trim_blocks,
        variable: Some(Delimiters { start: options.variable_start_string, end: options.variable_end_string }),
        comment: Some(Delimiters { start: options.comment_start_string, end: options.comment_end_string }),
        ..RenderOptions::default()
    };
    let render = |name: &String| {
        let path = crate::files::find("templates", name)
            .with_context(|| format!("the template file {name} could not be found for the lookup"))?;
        project::render_file(&path, options.clone())
    };
    names.iter().map(render).collect()
}
