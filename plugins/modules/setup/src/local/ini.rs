//! INI files, as Python's `configparser` reads them: keys in lower case, values as text, deeper lines
//! continue a value, and `%(key)s` stands for another one.

use drover_sdk::pytext::repr_str;
use drover_sdk::{Map, Result, Value, bail, error};

/// The section whose keys every other section has too.
const DEFAULTS: &str = "DEFAULT";
const DEEPEST_REFERENCE: usize = 10;

pub struct Section<'a> {
    name: &'a str,
    keys: Map,
}

/// `None` for a malformed line, or a repeated section or key.
pub fn parse(text: &str) -> Option<Vec<Section<'_>>> {
    let mut sections: Vec<Section> = Vec::new();
    let mut open_key: Option<(String, usize)> = None;
    for line in text.lines().filter(|line| !line.trim_start().starts_with(['#', ';'])) {
        let (content, indent) = (line.trim(), line.len() - line.trim_start().len());
        let continued =
            open_key.as_ref().filter(|(_, key_indent)| content.is_empty() || indent > *key_indent);
        if let Some((key, _)) = continued {
            let Value::Str(value) = sections.last_mut()?.keys.get_mut(key)? else { return None };
            value.extend(["\n", content]);
        } else if let Some(name) = heading(content) {
            if name != DEFAULTS && sections.iter().any(|section| section.name == name) {
                return None;
            }
            sections.push(Section { name, keys: Map::new() });
            open_key = None;
        } else if !content.is_empty() {
            let (key, value) = content.split_once(['=', ':'])?;
            let key = key.trim().to_lowercase();
            if key.is_empty() || sections.last_mut()?.keys.insert(&key, value.trim()).is_some() {
                return None;
            }
            open_key = Some((key, indent));
        }
    }
    Some(sections)
}

fn heading(line: &str) -> Option<&str> {
    Some(line.strip_prefix('[')?.rsplit_once(']')?.0).filter(|name| !name.is_empty())
}

pub fn interpolate(sections: &[Section]) -> Result<Map> {
    let (defaults, sections): (Vec<_>, Vec<_>) =
        sections.iter().partition(|section| section.name == DEFAULTS);
    let mut facts = Map::new();
    for Section { name, keys } in sections {
        let mut section = Section { name, keys: keys.clone() };
        section.keys.extend(
            defaults.iter().flat_map(|defaults| &defaults.keys).filter(|(key, _)| keys.get_by(key).is_none()),
        );
        let values = section.keys.keys().map(|key| Ok((key, section.value(&key.to_string())?)));
        facts.insert(*name, values.collect::<Result<Map>>()?);
    }
    Ok(facts)
}

impl Section<'_> {
    fn raw(&self, key: &str) -> Option<&str> {
        Some(self.keys.get(key)?.as_str()?.trim_end())
    }

    fn value(&self, key: &str) -> Result<String> {
        self.expand(key, self.raw(key).unwrap_or_default(), 1)
    }

    /// The messages are Python's, since they become the fact.
    fn expand(&self, key: &str, mut rest: &str, depth: usize) -> Result<String> {
        let complaint = |title: &str, detail: &str| {
            let [option, section, raw] = [key, self.name, self.raw(key).unwrap_or_default()].map(repr_str);
            error!(
                "{title}: option {option} in section {section} contains an interpolation key {detail}. Raw value: {raw}"
            )
        };
        let mut text = String::new();
        while let Some((before, after)) = rest.split_once('%') {
            if depth > DEEPEST_REFERENCE {
                let detail = format!("which cannot be substituted in {DEEPEST_REFERENCE} steps");
                return Err(complaint("Recursion limit exceeded in value substitution", &detail));
            }
            text += before;
            if let Some(after) = after.strip_prefix('%') {
                text.push('%');
                rest = after;
                continue;
            }
            let (name, after) = reference(after)?;
            let Some(value) = self.raw(&name) else {
                let detail = format!("{} which is not a valid option name", repr_str(&name));
                return Err(complaint("Bad value substitution", &detail));
            };
            text += &self.expand(key, value, depth + 1)?;
            rest = after;
        }
        Ok(text + rest)
    }
}

/// Splits `(key)s` off what follows a percent sign.
fn reference(text: &str) -> Result<(String, &str)> {
    let found = || repr_str(&format!("%{text}"));
    let Some(inside) = text.strip_prefix('(') else {
        bail!("'%' must be followed by '%' or '(', found: {}", found());
    };
    match inside.split_once(')').and_then(|(name, rest)| Some((name, rest.strip_prefix('s')?))) {
        Some((name, rest)) if !name.is_empty() => Ok((name.to_lowercase(), rest)),
        _ => bail!("bad interpolation variable reference {}", found()),
    }
}
