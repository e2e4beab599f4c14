use base64::prelude::{BASE64_STANDARD, Engine};
use drover_sdk::{Map, Result, Truthy, Value, bail};
use libyaml_safer::{Break, Emitter, Encoding, Event, MappingStyle, ScalarStyle, SequenceStyle};
use serde::Deserialize;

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
}

pub fn to_nice_yaml(
    value: Value,
    indent: Option<f64>,
    default_flow_style: Option<Truthy>,
    options: Options,
) -> Result<Value> {
    to_yaml(value, Options { indent, default_flow_style, ..options })
}

pub fn to_yaml(value: Value, options: Options) -> Result<Value> {
    if let Some(behavior) = options.vault_behavior.as_ref().filter(|behavior| *behavior != "decrypt") {
        bail!("vault_behavior '{behavior}' is not supported");
    }
    let mut out = Vec::new();
    Writer::new(&mut out, &options).document(&value.resolve()?)?;
    match options.encoding.as_deref() {
        None => Ok(String::from_utf8(out)?.into()),
        Some("utf-8" | "utf8" | "UTF-8") => Ok(Value::Bytes(out)),
        Some(other) => bail!("the encoding '{other}' is not supported"),
    }
}

struct Writer<'a> {
    emitter: Emitter<'a>,
    options: &'a Options,
    style: ScalarStyle,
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
        Self { emitter, options, style }
    }

    fn document(mut self, value: &Value) -> Result<()> {
        self.emit(Event::stream_start(Encoding::Utf8))?;
        self.emit(Event::document_start(None, &[], !self.options.explicit_start.0))?;
        self.value(value)?;
        self.emit(Event::document_end(!self.options.explicit_end.0))?;
        self.emit(Event::stream_end())
    }

    fn value(&mut self, value: &Value) -> Result<()> {
        match value {
            Value::Null => self.scalar("null", "null"),
            Value::Bool(flag) => self.scalar("bool", &flag.to_string()),
            Value::Int(_) => self.scalar("int", &value.to_string()),
            Value::Float(_) => self.scalar("float", &drover_yaml::spell_float(value.to_string())),
            Value::Timestamp(_) => self.scalar("timestamp", &value.to_string()),
            Value::Str(text) => {
                let plain = !drover_yaml::is_ambiguous(text);
                self.emit(Event::scalar(None, Some(&tag("str")), text, plain, true, self.style))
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
            Value::List(items) => self.list(items),
            Value::Map(map) => self.map(map),
            other => bail!("cannot represent an object: {other}"),
        }
    }

    fn scalar(&mut self, kind: &str, text: &str) -> Result<()> {
        self.emit(Event::scalar(None, Some(&tag(kind)), text, true, false, self.style))
    }

    fn list(&mut self, items: &[Value]) -> Result<()> {
        let style = if self.flows(items.iter()) { SequenceStyle::Flow } else { SequenceStyle::Block };
        self.emit(Event::sequence_start(None, Some(&tag("seq")), true, style))?;
        items.iter().try_for_each(|item| self.value(item))?;
        self.emit(Event::sequence_end())
    }

    fn map(&mut self, map: &Map) -> Result<()> {
        let flows = self.flows(map.keys().chain(map.values()));
        let style = if flows { MappingStyle::Flow } else { MappingStyle::Block };
        self.emit(Event::mapping_start(None, Some(&tag("map")), true, style))?;
        let mut entries = Vec::from_iter(map);
        // Keys that can't be ordered, such as numbers beside strings, stay as they are.
        let sortable = entries.windows(2).all(|pair| pair[0].0.compare(pair[1].0).is_ok());
        if sortable && self.options.sort_keys != Some(Truthy(false)) {
            entries.sort_unstable_by(|(a, _), (b, _)| a.compare(b).unwrap_or(std::cmp::Ordering::Equal));
        }
        entries.into_iter().try_for_each(|(key, value)| self.value(key).and_then(|()| self.value(value)))?;
        self.emit(Event::mapping_end())
    }

    fn flows<'v>(&self, mut members: impl Iterator<Item = &'v Value>) -> bool {
        let is_plain = |member: &Value| {
            self.style == ScalarStyle::Plain
                && !matches!(member, Value::List(_) | Value::Map(_) | Value::Bytes(_))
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
