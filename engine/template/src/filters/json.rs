//! Jinja's `tojson`: sorted keys, ASCII only, and safe inside HTML.

use drover_pytext::repr_float;

use crate::arguments::Arguments;
use crate::depth::deeper;
use crate::marker::Result;
use crate::object::{Object, check_size, sorted};

pub fn to_json(input: Object, arguments: Arguments) -> Result<Object> {
    let [indent] = arguments.bind(["indent"])?;
    let indent = match indent.given() {
        None => None,
        Some(Object::Str(text)) => Some(text.to_string()),
        Some(width) => Some(" ".repeat(check_size(width.index()?.max(0) as usize)?)),
    };
    let mut writer = Writer { out: String::new(), indent };
    writer.value(&input, 0)?;
    Ok(Object::Markup(writer.out.into()))
}

struct Writer {
    out: String,
    indent: Option<String>,
}

impl Writer {
    fn value(&mut self, value: &Object, depth: usize) -> Result<()> {
        match value {
            Object::Str(text) | Object::Markup(text) => self.string(text),
            Object::List(_) | Object::Tuple(_) => {
                self.members(
                    ['[', ']'],
                    value.items()?.into_iter().map(|item| (None, item)).collect(),
                    depth,
                )?;
            }
            Object::Dict(_) | Object::Mapping(_) => {
                let keyed =
                    value.entries()?.into_iter().map(|(key, value)| (key.clone(), (Some(key), value)));
                self.members(['{', '}'], sorted(keyed.collect(), false)?, depth)?;
            }
            _ => self.out += &scalar(value)?,
        }
        Ok(())
    }

    fn members(
        &mut self,
        [open, close]: [char; 2],
        members: Vec<(Option<Object>, Object)>,
        depth: usize,
    ) -> Result<()> {
        self.out.push(open);
        for (index, (key, value)) in members.iter().enumerate() {
            if index > 0 {
                self.out += if self.indent.is_some() { "," } else { ", " };
            }
            self.new_line(depth + 1)?;
            if let Some(key) = key {
                self.string(&key.as_text().map_or_else(|| scalar(key), |text| Ok(text.to_string()))?);
                self.out += ": ";
            }
            self.value(value, deeper(depth)?)?;
        }
        if !members.is_empty() {
            self.new_line(depth)?;
        }
        self.out.push(close);
        Ok(())
    }

    fn new_line(&mut self, depth: usize) -> Result<()> {
        check_size(self.out.len() + self.indent.as_ref().map_or(0, |indent| indent.len() * depth))?;
        self.out.extend(self.indent.iter().map(|indent| format!("\n{}", indent.repeat(depth))));
        Ok(())
    }

    fn string(&mut self, text: &str) {
        self.out.push('"');
        for character in text.chars() {
            match "\"\\\n\r\t\x08\x0c".find(character) {
                Some(at) => self.out.extend(["\\", &"\"\\nrtbf"[at..=at]]),
                None if matches!(character, ' '..='~') && !"<>&'".contains(character) => {
                    self.out.push(character)
                }
                None => self
                    .out
                    .extend(character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}"))),
            }
        }
        self.out.push('"');
    }
}

fn scalar(value: &Object) -> Result<String> {
    Ok(match value {
        Object::None => "null".into(),
        Object::Bool(flag) => flag.to_string(),
        Object::Int(number) => number.to_string(),
        Object::Huge(number) => number.to_string(),
        Object::Float(number) => repr_float(*number).replace("inf", "Infinity").replace("nan", "NaN"),
        _ => return Err(value.refuse("Object of type {} is not JSON serializable")),
    })
}
