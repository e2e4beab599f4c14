//! The ways in which Ansible gives a program its arguments.

use drover_sdk::process::Command;
use drover_sdk::{Call, Context, Result, Value, error, fs, source};
use serde_json::json;

use crate::{Launch, command};

const WANTS_JSON: &str = "WANT_JSON";
const PLACEHOLDER: &str = "<<INCLUDE_ANSIBLE_MODULE_JSON_ARGS>>";

pub fn prepare(wanted: &Launch, entry: &str, scratch: &str, call: &Call) -> Result<Command> {
    let mut arguments = wanted.arguments.clone();
    let settings = [
        ("check_mode", json!(call.check_mode)),
        ("diff", json!(call.diff_mode)),
        ("verbosity", json!(call.verbosity)),
        ("module_name", json!(wanted.name)),
        ("tmpdir", json!(scratch)),
    ];
    arguments.extend(settings.map(|(name, value)| (format!("_ansible_{name}"), value)));
    let (as_json, code) = (serde_json::to_string(&arguments)?, source::read(entry).unwrap_or_default());
    let (program, file) = (format!("{scratch}/module-{entry}"), format!("{scratch}/args"));
    if code.contains(&0) {
        fs::write(&program, &code, 0o700)?;
        fs::write(&file, as_json.as_bytes(), 0o600)?;
        return Ok(Command::new(program).argument(file));
    }
    let text = String::from_utf8(code).map_err(|_| error!("the module '{}' is not UTF-8", wanted.name))?;
    let line = text.lines().next().and_then(|line| line.strip_prefix("#!"));
    let line = line.context(format!("module ({}) is missing interpreter line", wanted.name))?.trim();
    let options = line.split_once(char::is_whitespace).map_or("", |(_, options)| options);
    let line = wanted.interpreter.as_ref().map_or(line.to_owned(), |chosen| format!("{chosen} {options}"));
    fs::write(&program, text.replace(PLACEHOLDER, &as_json).as_bytes(), 0o700)?;
    let command = command(&line)?.argument(program);
    if text.contains(PLACEHOLDER) {
        return Ok(command);
    }
    let contents = if text.contains(WANTS_JSON) { as_json } else { as_words(arguments)? };
    fs::write(&file, contents.as_bytes(), 0o600)?;
    Ok(command.argument(file))
}

/// Such a file is often read with a shell's `.`, so each value is quoted, and a name must need no quotes.
fn as_words(arguments: serde_json::Map<String, serde_json::Value>) -> Result<String> {
    let word = |(name, value): (String, serde_json::Value)| {
        if !name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter)) {
            return Err(error!("{name:?} can't name an argument of a module that reads key=value"));
        }
        let text = serde_json::from_value::<Value>(value)?.to_string();
        Ok(format!("{name}={} ", shlex::try_quote(&text).map_err(|cause| error!("{name}: {cause}"))?))
    };
    arguments.into_iter().map(word).collect()
}
