use std::collections::{HashMap, HashSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use drover_sdk::{Map, Provenance, Result, Truthy, Value, bail};
use libyaml_safer::{Break, Emitter, Encoding, Event, MappingStyle, ScalarStyle, SequenceStyle};
use serde::Deserialize;

use crate::anchors::Anchors;
use crate::emoji::Emoji;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    indent: Option<f64>,
    width: Option<f64>,
    /// With none, only what holds nothing but plain scalars is in flow style.
    default_flow_style: Option<Truthy>,
    default_style: Option<String>,
    sort_keys: Option<Truthy>,
    canonical: Truthy,
    explicit_start: Truthy,
    explicit_end: Truthy,
    line_break: Option<String>,
    encoding: Option<String>,
    vault_behavior: Option<String>,
    provenance: Provenance,
}

pub fn to_nice_yaml(
    value: Value,
    indent: Option<f64>,
    default_flow_style: Option<Truthy>,
    options: Options,
) -> Result<Value> {
    to_yaml(value, Options { indent, default_flow_style, ..options })
}

pub fn to_yaml(value: Value, mut options: Options) -> Result<Value> {
    let Provenance { repeats, vaults, .. } = std::mem::take(&mut options.provenance);
    if !matches!(
        options.vault_behavior.as_deref(),
        None | Some("decrypt" | "fail" | "keep_encrypted" | "redact")
    ) {
        bail!("The vault parameter must be one of decrypt, keep_encrypted, redact or fail.");
    }
    let mut out = Vec::new();
    let mut writer = Writer::new(&mut out, &options);
    (writer.anchors, writer.vaults) = (Anchors::new(repeats), vaults.into_iter().collect());
    let emoji = writer.document(&value)?;
    let text = emoji.restore(String::from_utf8(out)?)?;
    match options.encoding.as_deref() {
        None => Ok(text.into()),
        Some("utf-8" | "utf8" | "UTF-8") => Ok(Value::Bytes(text.into())),
        Some(other) => bail!("the encoding '{other}' is not supported"),
    }
}

struct Writer<'a> {
    emitter: Emitter<'a>,
    options: &'a Options,
    style: ScalarStyle,
    /// To the value that is being written.
    path: Vec<Value>,
    anchors: Anchors,
    written: HashSet<usize>,
    vaults: HashMap<Vec<Value>, String>,
    emoji: Emoji,
}

impl<'a> Writer<'a> {
    fn new(out: &'a mut Vec<u8>, options: &'a Options) -> Self {
        let mut emitter = Emitter::new();
        emitter.set_output(out);
        emitter.set_unicode(true);
        emitter.set_canonical(options.canonical.0);
        emitter.set_indent(options.indent.unwrap_or(0.0) as i32);
        emitter.set_width(options.width.unwrap_or(0.0) as i32);
        emitter.set_break(match options.line_break.as_deref() {
            Some("\r\n") => Break::CrLn,
            Some("\r") => Break::Cr,
            _ => Break::Ln,
        });
        let style = match options.default_style.as_deref() {
            Some("'") => ScalarStyle::SingleQuoted,
            Some("\"") => ScalarStyle::DoubleQuoted,
            Some("|") => ScalarStyle::Literal,
            Some(">") => ScalarStyle::Folded,
            _ => ScalarStyle::Plain,
        };
        let (path, anchors, written, vaults, emoji) = Default::default();
        Self { emitter, options, style, path, anchors, written, vaults, emoji }
    }

    fn document(mut self, value: &Value) -> Result<Emoji> {
        if !self.anchors.is_empty() {
            self.name_anchors(value);
        }
        self.emit(Event::stream_start(Encoding::Utf8))?;
        self.emit(Event::document_start(None, &[], !self.options.explicit_start.0))?;
        self.member(value)?;
        self.emit(Event::document_end(!self.options.explicit_end.0))?;
        self.emit(Event::stream_end())?;
        Ok(self.emoji)
    }

    fn name_anchors(&mut self, value: &Value) {
        let members = match value {
            _ if self.anchors.id(&self.path).is_some_and(|id| !self.anchors.meet(id)) => return,
            Value::List(items) => Vec::from_iter((0..).map(Value::Int).zip(items)),
            Value::Map(map) => {
                self.entries(map).into_iter().map(|(key, value)| (key.clone(), value)).collect()
            }
            _ => return,
        };
        for (key, member) in members {
            self.path.push(key);
            self.name_anchors(member);
            self.path.pop();
        }
    }

    /// Writes the value at the present path.
    fn member(&mut self, value: &Value) -> Result<()> {
        match (self.vaults.remove(&self.path), self.options.vault_behavior.as_deref()) {
            (Some(vault), _) if self.stays_encrypted(value) => {
                return self.emit(Event::scalar(
                    None,
                    Some("!vault"),
                    &vault,
                    false,
                    false,
                    ScalarStyle::Literal,
                ));
            }
            (Some(_), Some("redact")) => return self.value(&"<redacted>".into(), None),
            (Some(_), Some("fail")) => bail!("Attempted to dump a vaulted value."),
            _ => {}
        }
        let id = self.anchors.id(&self.path);
        match id.and_then(|id| Some((self.anchors.name(id)?, self.written.insert(id)))) {
            Some((name, false)) => self.emit(Event::alias(&name)),
            first => self.value(value, first.map(|(name, _)| name).as_deref()),
        }
    }

    /// For a vault's value. One that could not be opened is a marker.
    fn stays_encrypted(&self, value: &Value) -> bool {
        matches!(value, Value::Marker(_)) || self.options.vault_behavior.as_deref() == Some("keep_encrypted")
    }

    fn below(&mut self, key: Value, value: &Value) -> Result<()> {
        if self.path.len() > drover_sdk::MAX_DEPTH {
            bail!("the value nests too deeply");
        }
        self.path.push(key);
        self.member(value)?;
        self.path.pop();
        Ok(())
    }

    fn value(&mut self, value: &Value, anchor: Option<&str>) -> Result<()> {
        match value {
            Value::Null => self.scalar("null", "null"),
            Value::Bool(flag) => self.scalar("bool", &flag.to_string()),
            Value::Int(_) | Value::Huge(_) => self.scalar("int", &value.to_string()),
            Value::Float(_) => self.scalar("float", &drover_yaml::spell_float(value.to_string())),
            Value::Timestamp(_) => self.scalar("timestamp", &value.to_string()),
            Value::Str(text) => {
                let plain = !drover_yaml::is_ambiguous(text);
                let text = self.emoji.hide(text);
                self.emit(Event::scalar(None, Some(&tag("str")), &text, plain, true, self.style))
            }
            Value::Bytes(bytes) => {
                let text: String = bytes.chunks(57).map(|line| BASE64_STANDARD.encode(line) + "\n").collect();
                self.emit(Event::scalar(
                    None,
                    Some(&tag("binary")),
                    &text,
                    false,
                    false,
                    ScalarStyle::Literal,
                ))
            }
            Value::List(items) => self.list(items, anchor),
            Value::Map(map) => self.map(map, anchor),
            Value::Lazy(lazy) => self.map(&lazy.to_map(), None),
            Value::Marker(marker) => Err(marker.clone().into()),
            other => bail!("cannot represent an object: {other}"),
        }
    }

    fn scalar(&mut self, kind: &str, text: &str) -> Result<()> {
        self.emit(Event::scalar(None, Some(&tag(kind)), text, true, false, self.style))
    }

    fn list(&mut self, items: &[Value], anchor: Option<&str>) -> Result<()> {
        let members = || (0..).map(Value::Int).zip(items);
        let style = if self.flows(members()) { SequenceStyle::Flow } else { SequenceStyle::Block };
        self.emit(Event::sequence_start(anchor, Some(&tag("seq")), true, style))?;
        members().try_for_each(|(position, item)| self.below(position, item))?;
        self.emit(Event::sequence_end())
    }

    fn map(&mut self, map: &Map, anchor: Option<&str>) -> Result<()> {
        let flows = self.flows(map.iter().map(|(key, value)| (key.clone(), value)));
        let style = if flows { MappingStyle::Flow } else { MappingStyle::Block };
        self.emit(Event::mapping_start(anchor, Some(&tag("map")), true, style))?;
        for (key, value) in self.entries(map) {
            self.value(key, None)?;
            self.below(key.clone(), value)?;
        }
        self.emit(Event::mapping_end())
    }

    fn entries<'v>(&self, map: &'v Map) -> Vec<(&'v Value, &'v Value)> {
        let mut entries = Vec::from_iter(map);
        // Keys that can't be ordered, such as numbers beside strings, stay as they are.
        let sortable = entries.windows(2).all(|pair| pair[0].0.compare(pair[1].0).is_ok());
        if sortable && self.options.sort_keys != Some(Truthy(false)) {
            entries.sort_unstable_by(|(a, _), (b, _)| a.compare(b).unwrap_or(std::cmp::Ordering::Equal));
        }
        entries
    }

    fn flows<'v>(&self, mut members: impl Iterator<Item = (Value, &'v Value)>) -> bool {
        let is_plain = |(key, member): (Value, &Value)| {
            let is_collection =
                |value: &Value| value.is_mapping() || matches!(value, Value::List(_) | Value::Bytes(_));
            let is_nested = is_collection(&key) || is_collection(member);
            let is_vault =
                self.stays_encrypted(member) && self.vaults.contains_key(&[&self.path[..], &[key]].concat());
            self.style == ScalarStyle::Plain && !is_nested && !is_vault
        };
        self.options.default_flow_style.map_or_else(|| members.all(is_plain), |Truthy(flows)| flows)
    }

    fn emit(&mut self, event: Event) -> Result<()> {
        Ok(self.emitter.emit(event)?)
    }
}

fn tag(kind: &str) -> String {
    ["tag:yaml.org,2002:", kind].concat()
}
