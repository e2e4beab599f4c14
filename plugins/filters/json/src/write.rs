use std::fmt::Write;

use drover_sdk::{Map, Result, Truthy, Value, bail, error};
use serde::Deserialize;
use serde::de::IgnoredAny;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    indent: Value,
    sort_keys: Truthy,
    separators: Option<(String, String)>,
    ensure_ascii: Truthy,
    allow_nan: Truthy,
    skipkeys: Truthy,
    profile: Option<String>,
    // No value is circular, and a filter's input is already decrypted and carries no trust.
    check_circular: IgnoredAny,
    vault_to_text: IgnoredAny,
    preprocess_unsafe: IgnoredAny,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            indent: Value::Null,
            sort_keys: Truthy(false),
            separators: None,
            ensure_ascii: Truthy(true),
            allow_nan: Truthy(true),
            skipkeys: Truthy(false),
            profile: None,
            check_circular: IgnoredAny,
            vault_to_text: IgnoredAny,
            preprocess_unsafe: IgnoredAny,
        }
    }
}

const WIDEST_INDENT: i128 = 1000;

pub fn to_nice_json(value: Value, indent: Value, sort_keys: Truthy, options: Options) -> Result<String> {
    to_json(value, Options { indent, sort_keys, separators: Some((",".into(), ": ".into())), ..options })
}

pub fn to_json(value: Value, options: Options) -> Result<String> {
    crate::check_profile(options.profile.as_deref())?;
    let indent = match (&options.indent, options.indent.as_int()) {
        (Value::Null, _) => None,
        (Value::Str(text), _) => Some(text.clone()),
        (_, Some(width @ ..=WIDEST_INDENT)) => Some(" ".repeat(width.max(0) as usize)),
        (other, _) => bail!("indent can't be {other:?}"),
    };
    let separators = match &options.separators {
        Some((item, key)) => (item.as_str(), key.as_str()),
        None => (if indent.is_some() { "," } else { ", " }, ": "),
    };
    let mut writer = Writer { out: String::new(), options: &options, indent, separators };
    writer.value(value.resolve()?, 0)?;
    Ok(writer.out)
}

struct Writer<'a> {
    out: String,
    options: &'a Options,
    indent: Option<String>,
    separators: (&'a str, &'a str),
}

impl Writer<'_> {
    fn value(&mut self, value: Value, depth: usize) -> Result<()> {
        match value {
            Value::Str(text) | Value::Timestamp(text) => self.string(&text)?,
            Value::List(items) => {
                self.container(['[', ']'], &mut items.into_iter().map(|item| (None, item)), depth)?
            }
            Value::Map(map) => {
                let mut entries = self.entries(map)?.into_iter().map(|(key, value)| (Some(key), value));
                self.container(['{', '}'], &mut entries, depth)?;
            }
            scalar => self.out += &self.scalar(&scalar)?,
        }
        Ok(())
    }

    fn container(
        &mut self,
        [open, close]: [char; 2],
        members: &mut dyn ExactSizeIterator<Item = (Option<Value>, Value)>,
        depth: usize,
    ) -> Result<()> {
        self.out.push(open);
        while let Some((key, value)) = members.next() {
            self.new_line(depth + 1);
            if let Some(Value::Str(key)) = key {
                self.string(&key)?;
                self.out += self.separators.1;
            }
            self.value(value, depth + 1)?;
            match members.len() {
                0 => self.new_line(depth),
                _ => self.out += self.separators.0,
            }
        }
        self.out.push(close);
        Ok(())
    }

    /// Keys become text before they are sorted, so 10 comes before 9.
    fn entries(&self, mut map: Map) -> Result<Vec<(Value, Value)>> {
        if map.keys().any(|key| key.as_str().is_none()) {
            for (key, value) in std::mem::take(&mut map) {
                match key.as_str().map_or_else(|| self.scalar(&key), |name| Ok(name.to_owned())) {
                    Ok(name) => drop(map.insert(name, value)),
                    Err(_) if self.options.skipkeys.0 => {}
                    Err(error) => return Err(error.context("a key")),
                }
            }
        }
        let mut entries = Vec::from_iter(map);
        if self.options.sort_keys.0 {
            entries.sort_unstable_by(|(a, _), (b, _)| a.as_str().cmp(&b.as_str()));
        }
        Ok(entries)
    }

    fn scalar(&self, value: &Value) -> Result<String> {
        Ok(match value {
            Value::Null => "null".into(),
            Value::Bool(flag) => flag.to_string(),
            Value::Float(number) if !number.is_finite() && !self.options.allow_nan.0 => {
                bail!("Out of range float values are not JSON compliant: {value}")
            }
            Value::Float(number) if number.is_nan() => "NaN".into(),
            Value::Float(number) if number.is_infinite() => value.to_string().replace("inf", "Infinity"),
            Value::Int(_) | Value::Huge(_) | Value::Float(_) => value.to_string(),
            other => return Err(error!("Object of type '{}' is not JSON serializable", other.type_name())),
        })
    }

    fn string(&mut self, text: &str) -> Result<()> {
        self.out.push('"');
        for c in text.chars() {
            match c {
                '"' | '\\' => self.out.extend(['\\', c]),
                ' '..='~' => self.out.push(c),
                '\x08' => self.out += "\\b",
                '\x0c' => self.out += "\\f",
                '\n' => self.out += "\\n",
                '\r' => self.out += "\\r",
                '\t' => self.out += "\\t",
                '\x7f'.. if !self.options.ensure_ascii.0 => self.out.push(c),
                _ => c
                    .encode_utf16(&mut [0; 2])
                    .iter()
                    .try_for_each(|unit| write!(self.out, "\\u{unit:04x}"))?,
            }
        }
        self.out.push('"');
        Ok(())
    }

    fn new_line(&mut self, depth: usize) {
        if let Some(indent) = &self.indent {
            self.out.push('\n');
            self.out.extend(std::iter::repeat_n(indent.as_str(), depth));
        }
    }
}
