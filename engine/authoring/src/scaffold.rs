//! A new plugin's folder, from `sdk/templates`.

use std::path::Path;

use drover_plugin::Kind;
use drover_value::{Diagnostic, Result};

use crate::{Language, Project, sdk};

/// The name that the templates' plugin has, so that they are real code that can be linted.
const STAND_IN: &str = "my_plugin";

/// The folder must be new or empty. Gives the plugin's name.
pub fn create(folder: &Path, kind: Kind, language: Language) -> Result<String> {
    let cannot = |error| Diagnostic::new(format!("can't make {}: {error}", folder.display()));
    let is_taken = folder.read_dir().map_or(folder.exists(), |mut entries| entries.next().is_some());
    if is_taken {
        let cause = format!("{} already exists, and is not an empty folder", folder.display());
        return Err(Diagnostic::new(cause).hint("choose another name"));
    }
    let full_path = std::path::absolute(folder).map_err(cannot)?;
    let name = plugin_name(&full_path.file_name().unwrap_or_default().to_string_lossy())?;
    let layers = [format!("any/{kind}"), format!("{language}/any"), format!("{language}/{kind}")];
    let layers = layers.map(|layer| format!("sdk/templates/{layer}"));
    for (file, contents) in layers.iter().flat_map(|layer| sdk::below(layer)) {
        let text = String::from_utf8_lossy(contents).replace("MY_SOURCE", language.source());
        let text = text.replace(STAND_IN, &name).replace(&STAND_IN.to_uppercase(), &name.to_uppercase());
        // cargo would take a template with its own name for a crate.
        let file = file.strip_suffix(".in").unwrap_or(file);
        sdk::write(&folder.join(file), text.as_bytes()).map_err(cannot)?;
    }
    Project::open(folder)?.unpack_sdk().map(|()| name)
}

/// A template can call a name only if it is a word.
fn plugin_name(folder: &str) -> Result<String> {
    let name = folder.replace('-', "_");
    let is_word = name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if is_word {
        return Ok(name);
    }
    Err(Diagnostic::new(format!("a plugin is named after its folder, and can't be called {folder:?}"))
        .hint("start with a letter, and use only letters, digits, '_' and '-'"))
}
