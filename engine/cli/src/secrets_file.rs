//! A file that lists texts to mask. No error quotes it.

use std::path::Path;

use drover_document::Loader;
use drover_value::{Author, Diagnostic, Origin, Result, Value};

pub fn read(path: &str, loader: &Loader) -> Result<Value> {
    let refuse = |fault: String| {
        Diagnostic::new(format!("The secrets file {path} {fault}"))
            .hint("write `version: 1`, and under `secrets` a list of strings")
    };
    let text = String::from_utf8(crate::password::read(Path::new(path), &[])?);
    let text = text.map_err(|_| refuse("is not UTF-8 text".into()))?;
    let document = loader.parse(&Origin::secret(path, text, Author::Operator))?;
    let wrong =
        |what: &str, kind: &str, value: &Value| refuse(format!("{what} {kind}, not a {}", value.type_name()));
    let entries = document.as_map().ok_or_else(|| wrong("must contain", "a mapping", &document))?;
    match entries.get("version") {
        Some(Value::Int(1)) => {}
        Some(version @ (Value::Int(_) | Value::Bool(_))) => {
            return Err(refuse(format!("has an unsupported version {version}; only 1 is known")));
        }
        _ => return Err(refuse("has no version number".into())),
    }
    let secrets = entries.get("secrets").cloned().unwrap_or_default();
    let items = secrets.as_list().ok_or_else(|| wrong("entry secrets must be", "a list", &secrets))?;
    match items.iter().position(|item| item.as_str().is_none()) {
        Some(index) => Err(wrong(&format!("entry secrets[{index}] must be"), "a string", &items[index])),
        None => Ok(secrets),
    }
}
