//! Python's `str()` and `repr()`, and the way that Ansible prints a value amid text.

use drover_pytext::{repr_bytes, repr_float, repr_str};
use drover_value::Text;

use super::{Object, Range, check_size};
use crate::depth::deeper;
use crate::marker::{Marker, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Python,
    /// Output is finalised first: plain tuples become lists, bytes become text, and `omit` goes.
    Output,
}

impl Object {
    /// `str()`
    pub fn to_text(&self) -> Result<Text> {
        Ok(match self {
            Self::Str(text) | Self::Markup(text) => text.clone(),
            Self::Moment(moment) => moment.iso_format(" ").into(),
            Self::Duration(duration) => duration.to_string().into(),
            Self::Blank => "".into(),
            _ => self.repr()?.into(),
        })
    }

    pub fn repr(&self) -> Result<String> {
        let mut out = String::new();
        self.write(&mut out, Style::Python, 0)?;
        Ok(out)
    }

    /// As `{{ }}` prints it amid other text.
    pub fn print(&self, out: &mut String) -> Result<()> {
        match self {
            Self::Str(text) | Self::Markup(text) => out.push_str(text),
            Self::Bytes(bytes) => out.push_str(&drover_pytext::decode_os_text(bytes)),
            Self::Omit => {}
            Self::Moment(_) | Self::Duration(_) | Self::Blank => out.push_str(&self.to_text()?),
            _ => self.write(out, Style::Output, 0)?,
        }
        check_size(out.len()).map(drop)
    }

    fn write(&self, out: &mut String, style: Style, depth: usize) -> Result<()> {
        let text = match self {
            Self::Marker(marker) => return Err(marker.clone()),
            Self::Tuple(tuple) if style == Style::Python || !tuple.fields.is_empty() => {
                return self.write_items(
                    out,
                    ["(", if tuple.items.len() == 1 { ",)" } else { ")" }],
                    style,
                    depth,
                );
            }
            Self::List(_) | Self::Tuple(_) => return self.write_items(out, ["[", "]"], style, depth),
            Self::Dict(_) | Self::Mapping(_) => return self.write_entries(out, style, depth),
            Self::Helper(_) => return self.write_helper(out, depth),
            Self::None => "None".into(),
            Self::Bool(flag) => if *flag { "True" } else { "False" }.into(),
            Self::Int(number) => number.to_string(),
            Self::Huge(number) => number.to_string(),
            Self::Float(number) => repr_float(*number),
            Self::Markup(text) if style == Style::Python => format!("Markup({})", repr_str(text)),
            Self::Str(text) | Self::Markup(text) => repr_str(text),
            Self::Bytes(bytes) if style == Style::Python => repr_bytes(bytes),
            Self::Bytes(bytes) => repr_str(&drover_pytext::decode_os_text(bytes)),
            Self::Moment(moment) => moment.repr(),
            Self::Duration(duration) => duration.repr(),
            Self::Range(Range { start, stop, step: 1 }) => format!("range({start}, {stop})"),
            Self::Range(Range { start, stop, step }) => format!("range({start}, {stop}, {step})"),
            Self::Omit => "<<Omit>>".into(),
            Self::Blank => "Undefined".into(),
        };
        out.push_str(&text);
        check_size(out.len()).map(drop)
    }

    fn is_shown(&self, style: Style) -> bool {
        style == Style::Python || !matches!(self, Self::Omit)
    }

    fn write_items(
        &self,
        out: &mut String,
        [open, close]: [&str; 2],
        style: Style,
        depth: usize,
    ) -> Result<()> {
        out.push_str(open);
        for (index, item) in self.items()?.iter().filter(|item| item.is_shown(style)).enumerate() {
            out.push_str(if index > 0 { ", " } else { "" });
            item.write(out, style, deeper(depth)?)?;
        }
        out.push_str(close);
        Ok(())
    }

    fn write_entries(&self, out: &mut String, style: Style, depth: usize) -> Result<()> {
        out.push('{');
        for (index, (key, value)) in
            self.entries()?.iter().filter(|(_, value)| value.is_shown(style)).enumerate()
        {
            out.push_str(if index > 0 { ", " } else { "" });
            key.write(out, Style::Python, deeper(depth)?)?;
            out.push_str(": ");
            value.write(out, style, deeper(depth)?)?;
        }
        out.push('}');
        Ok(())
    }

    /// Python would print a function's address, which nobody wants in a file.
    fn write_helper(&self, out: &mut String, depth: usize) -> Result<()> {
        let Some(attributes) = self.namespace() else {
            let error = Marker::error(format!("a {} can't be printed", self.type_name()));
            return Err(
                error.hint("call it with `()`, or write `['items']` for a key that is named like a method")
            );
        };
        out.push_str("<Namespace ");
        Self::Dict(attributes.clone()).write_entries(out, Style::Python, depth)?;
        out.push('>');
        Ok(())
    }
}
