//! `'{}'.format(value)`

use super::convert;
use super::specification::{Specification, read_width};
use crate::marker::{Marker, Result, fail};
use crate::object::{Object, check_size};

struct Formatter<'a> {
    positional: &'a [Object],
    named: &'a Object,
    automatic: usize,
    is_numbered: bool,
}

pub fn braces(format: &str, positional: &[Object], named: &Object) -> Result<String> {
    Formatter { positional, named, automatic: 0, is_numbered: false }.expand(format, 0)
}

impl Formatter<'_> {
    fn expand(&mut self, mut rest: &str, depth: usize) -> Result<String> {
        let mut out = String::new();
        while let Some(at) = rest.find(['{', '}']) {
            let (brace, after) = rest[at..].split_at(1);
            out.push_str(&rest[..at]);
            if let Some(after) = after.strip_prefix(brace) {
                out.push_str(brace);
                rest = after;
                continue;
            }
            let Some(end) = closing(after).filter(|_| brace == "{" && depth < 2) else {
                fail!("Single '{brace}' encountered in format string");
            };
            out += &self.field(&after[..end], depth)?;
            check_size(out.len())?;
            rest = &after[end + 1..];
        }
        Ok(out + rest)
    }

    fn field(&mut self, field: &str, depth: usize) -> Result<String> {
        let mut in_brackets = false;
        let name_end = field.find(|character| {
            in_brackets = character == '[' || (in_brackets && character != ']');
            !in_brackets && matches!(character, '!' | ':')
        });
        let (name, rest) = field.split_at(name_end.unwrap_or(field.len()));
        let (conversion, layout) = rest.split_once(':').unwrap_or((rest, ""));
        let value = match (self.value(name)?, conversion.as_bytes()) {
            (value, []) => value,
            (value, [b'!', kind @ (b's' | b'r' | b'a')]) => convert(&value, char::from(*kind))?.into(),
            _ => fail!("Unknown conversion specifier {conversion}"),
        };
        lay_out(&value, &self.expand(layout, depth + 1)?)
    }

    fn value(&mut self, name: &str) -> Result<Object> {
        let split = |path| str::split_at(path, str::find(path, ['.', '[']).unwrap_or(str::len(path)));
        let (first, mut path) = split(name);
        let mut value = self.argument(first)?;
        while !path.is_empty() {
            if let Some((attribute, rest)) = path.strip_prefix('.').map(split) {
                value = value.own_attribute(attribute).unwrap_or_else(|| value.missing(attribute.into()));
                path = rest;
            } else if let Some((key, rest)) = path.strip_prefix('[').and_then(|path| path.split_once(']')) {
                value = value.item(&key.parse::<usize>().map_or_else(|_| key.into(), Object::from))?;
                path = rest;
            } else {
                fail!("the format field '{name}' is malformed");
            }
        }
        value.defined()
    }

    fn argument(&mut self, name: &str) -> Result<Object> {
        let number = name.parse::<usize>().ok();
        self.is_numbered |= number.is_some();
        self.automatic += usize::from(name.is_empty());
        if self.is_numbered && self.automatic > 0 {
            fail!("cannot mix automatic and manual field numbering");
        }
        let found = match number.or_else(|| name.is_empty().then(|| self.automatic - 1)) {
            Some(index) => self.positional.get(index).cloned(),
            None => self.named.entry(&name.into()),
        };
        found.ok_or_else(|| Marker::error(format!("no argument for the format field {{{name}}}")))
    }
}

fn closing(text: &str) -> Option<usize> {
    let mut open = 1;
    text.find(|character| {
        open += i32::from(character == '{') - i32::from(character == '}');
        open == 0
    })
}

fn lay_out(value: &Object, layout: &str) -> Result<String> {
    if layout.is_empty() {
        return convert(value, 's');
    }
    if let Object::Moment(moment) = value {
        return moment.strftime(layout);
    }
    let parsed = parse(layout)?;
    let is_for_text = matches!(parsed.kind, None | Some('s')) && parsed.sign.or(parsed.grouping).is_none();
    let is_for_float = parsed.kind.is_some_and(|kind| "eEfFgG%".contains(kind));
    match (value.as_text(), value.whole(), value) {
        (Some(text), ..) if is_for_text && parsed.align != Some('=') && !parsed.alternate => {
            Ok(parsed.text(text))
        }
        (_, Some(number), _) if parsed.precision.is_none() || is_for_float => parsed.integer(&number),
        (.., Object::Float(number)) => parsed.float(*number),
        _ => fail!("Invalid format specifier '{layout}' for object of type '{}'", value.type_name()),
    }
}

fn parse(layout: &str) -> Result<Specification> {
    let mut rest = layout.chars().peekable();
    let has_fill = layout.chars().nth(1).is_some_and(|align| "<>=^".contains(align));
    let fill = rest.next_if(|_| has_fill);
    let mut one_of = |choices: &str| rest.next_if(|character| choices.contains(*character));
    let (align, sign) = (one_of("<>=^"), one_of("+- "));
    let (alternate, zero) = (one_of("#").is_some(), one_of("0").is_some());
    let width = read_width(&mut rest)?;
    let grouping = rest.next_if(|separator| matches!(separator, ',' | '_'));
    let precision = rest.next_if_eq(&'.').map(|_| read_width(&mut rest)).transpose()?;
    let kind = rest.next_if(|kind| "sbcdoxXneEfFgG%".contains(*kind));
    if rest.next().is_some() {
        fail!("Invalid format specifier '{layout}'");
    }
    Ok(Specification { fill, align, sign, alternate, zero, width, grouping, precision, kind })
}
