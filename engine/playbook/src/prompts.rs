//! `vars_prompt`.

use drover_value::{Diagnostic, Map, Origin, Result, Value};
use drover_vars::check_variable_name;

use crate::{Keyword, Keywords};

const KEYS: [&str; 9] =
    ["name", "prompt", "default", "private", "confirm", "encrypt", "salt_size", "salt", "unsafe"];

/// A variable that the operator is asked for.
pub struct Prompt {
    pub name: String,
    /// All its keys, not templated.
    pub options: Map,
    pub origin: Origin,
}

pub(crate) fn read(keywords: &Keywords) -> Result<Vec<Prompt>> {
    let Some(stated) = keywords.stated(Keyword::VarsPrompt) else { return Ok(Vec::new()) };
    let prompt = |entry: &Value| {
        let options = entry.as_map().cloned().unwrap_or_default();
        let origin = options.keys().find_map(Value::origin).unwrap_or(&stated.origin).clone();
        let invalid = |fault: &str| Diagnostic::new(format!("Invalid vars_prompt data structure, {fault}"));
        let name = options.get("name").ok_or_else(|| {
            invalid("missing 'name' key").at(&origin).hint("write each entry as '- name: VARIABLE'")
        })?;
        if let Some(key) = options.keys().find(|key| !key.as_str().is_some_and(|key| KEYS.contains(&key))) {
            return Err(invalid(&format!("found unsupported key '{key}'"))
                .at(key.origin())
                .suggest(&key.to_string(), KEYS));
        }
        Ok(Prompt { name: check_variable_name(name)?.to_owned(), options: options.clone(), origin })
    };
    stated.value.one_or_many().iter().map(prompt).collect()
}
