//! `ansible_local`: the `*.fact` files that an administrator leaves on the machine.

use drover_files::{path, wildcard};
use drover_sdk::fs::{self, Links};
use drover_sdk::process::Command;
use drover_sdk::{Context, Map, Result, Value, bail, log, map};

use crate::Gathering;

/// The section whose keys every other section has too.
const DEFAULTS: &str = "DEFAULT";

pub fn gather(gathering: &Gathering) -> Result<Map> {
    let directory = &gathering.arguments.fact_path;
    let files = if directory.is_empty() { Vec::new() } else { wildcard::find(directory, "*.fact") };
    let facts = files.iter().map(|file| {
        // As in Ansible, a broken file is a warning, and its fact is the complaint.
        let value = load(file).unwrap_or_else(|error| {
            log::warning(error.message());
            error.message().into()
        });
        (path::file_name(file).replace(".fact", ""), value)
    });
    Ok(map! { "local" => Map::from_iter(facts) })
}

fn load(file: &str) -> Result<Value> {
    let metadata = fs::stat(file, Links::Follow).with_context(|| format!("Could not stat fact ({file})"))?;
    let bytes = if metadata.mode & 0o100 == 0 { fs::read(file)? } else { run(file)? };
    parse(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}'))
        .with_context(|| format!("error loading facts as JSON or ini - please check content: {file}"))
}

fn run(file: &str) -> Result<Vec<u8>> {
    let output =
        Command::new(file).run().with_context(|| format!("Could not execute fact script ({file})"))?;
    if !output.succeeded() {
        let errors = String::from_utf8_lossy(&output.stderr);
        bail!("Failure executing fact script ({file}), rc: {}, err: {errors}", output.status);
    }
    Ok(output.stdout)
}

fn parse(text: &str) -> Option<Value> {
    serde_json::from_str(text).ok().or_else(|| parse_ini(text).map(Value::from))
}

/// As Python's `configparser`: keys in lower case, values as text, and deeper lines continue a value.
fn parse_ini(text: &str) -> Option<Map> {
    let mut sections: Vec<(&str, Map)> = Vec::new();
    let mut open_key: Option<(String, usize)> = None;
    for line in text.lines() {
        let (content, indent) = (line.trim(), line.len() - line.trim_start().len());
        if content.is_empty() || content.starts_with(['#', ';']) {
            continue;
        }
        if let Some((key, _)) = open_key.as_ref().filter(|(_, key_indent)| indent > *key_indent) {
            let Value::Str(value) = sections.last_mut()?.1.get_mut(key)? else { return None };
            value.extend(["\n", content]);
        } else if let Some((name, _)) = content.strip_prefix('[').and_then(|rest| rest.rsplit_once(']')) {
            sections.push((name, Map::new()));
            open_key = None;
        } else {
            let (key, value) = content.split_once(['=', ':'])?;
            let key = key.trim().to_lowercase();
            sections.last_mut()?.1.insert(&key, value.trim());
            open_key = Some((key, indent));
        }
    }
    let (defaults, sections): (Vec<_>, Vec<_>) =
        sections.into_iter().partition(|(name, _)| *name == DEFAULTS);
    let defaults = || defaults.iter().flat_map(|(_, keys)| keys.clone());
    Some(sections.into_iter().map(|(name, keys)| (name, Map::from_iter(defaults().chain(keys)))).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fact_is_json_or_ini() {
        assert_eq!(parse("{\"a\": [1, null]}\r\n").unwrap().to_string(), "{'a': [1, None]}");
        let ini = "[DEFAULT]\r\nz=1\r\n\r\n; note\r\n[S]\r\nKey = v=w\r\n\tmore\r\nb: 2\r\n";
        assert_eq!(parse(ini).unwrap().to_string(), r"{'S': {'z': '1', 'key': 'v=w\nmore', 'b': '2'}}");
        assert_eq!(parse("").unwrap().to_string(), "{}");
        assert!(parse("a=1").is_none() && parse("[s]\nword").is_none());
    }
}
