//! `'%s' % value`

use std::iter::Peekable;
use std::str::Chars;

use super::convert;
use super::specification::{Specification, check_width, read_width};
use crate::marker::{Marker, Result, fail};
use crate::object::{Object, check_size};

struct Formatter<'a> {
    rest: Peekable<Chars<'a>>,
    operand: &'a Object,
    values: std::vec::IntoIter<Object>,
}

pub fn percent(format: &str, operand: &Object) -> Result<String> {
    let values = if let Object::Tuple(tuple) = operand { tuple.items.clone() } else { vec![operand.clone()] };
    let mut formatter = Formatter { rest: format.chars().peekable(), operand, values: values.into_iter() };
    let mut out = String::new();
    while let Some(character) = formatter.rest.next() {
        if character != '%' || formatter.rest.next_if_eq(&'%').is_some() {
            out.push(character);
        } else {
            out += &formatter.field()?;
            check_size(out.len())?;
        }
    }
    // Python lets anything that has items stand for a mapping whose keys all went unused.
    if formatter.values.len() > 0
        && !operand.is_mapping()
        && !matches!(operand, Object::List(_) | Object::Range(_))
    {
        fail!("not all arguments converted during string formatting");
    }
    Ok(out)
}

impl Formatter<'_> {
    fn next_value(&mut self) -> Result<Object> {
        self.values.next().ok_or_else(|| Marker::error("not enough arguments for format string"))?.defined()
    }

    fn field(&mut self) -> Result<String> {
        if self.rest.next_if_eq(&'(').is_some() {
            self.values = vec![self.named_value()?].into_iter();
        }
        let mut layout = self.specification()?;
        let (Some(kind), value) = (layout.kind, self.next_value()?) else { fail!("incomplete format") };
        if matches!(kind, 's' | 'r' | 'a' | 'c') {
            layout.zero = false;
        }
        let unfit = || value.refuse(&format!("%{kind} format: can't take a '{{}}'"));
        match kind {
            's' | 'r' | 'a' => Ok(layout.text(&convert(&value, kind)?)),
            'c' if value.as_text().is_some_and(|text| text.chars().count() == 1) => {
                Ok(layout.text(value.text()?))
            }
            'd' | 'i' | 'u' => layout.integer(&value.truncated().ok_or_else(unfit)??),
            'o' | 'x' | 'X' | 'c' => layout.integer(&value.whole().ok_or_else(unfit)?),
            'e' | 'E' | 'f' | 'F' | 'g' | 'G' => layout.float(value.float().ok_or_else(unfit)??),
            _ => fail!("unsupported format character '{kind}'"),
        }
    }

    fn named_value(&mut self) -> Result<Object> {
        let name: String = self.rest.by_ref().take_while(|character| *character != ')').collect();
        if !self.operand.is_mapping() {
            fail!("format requires a mapping");
        }
        self.operand
            .entry(&name.as_str().into())
            .ok_or_else(|| Marker::error(format!("the format needs the key '{name}'")))
    }

    fn specification(&mut self) -> Result<Specification> {
        let flags: String =
            std::iter::from_fn(|| self.rest.next_if(|flag| "-+ #0".contains(*flag))).collect();
        let width = self.width()?;
        let precision = self.rest.next_if_eq(&'.').map(|_| self.width()).transpose()?;
        self.rest.next_if(|modifier| "hlL".contains(*modifier));
        let (is_left, kind) = (flags.contains('-') || width < 0, self.rest.next());
        let zero = flags.contains('0') && !is_left;
        let is_text = kind.is_some_and(|kind| "srac".contains(kind));
        Ok(Specification {
            align: Some(if is_left {
                '<'
            } else if zero && !is_text {
                '='
            } else {
                '>'
            }),
            sign: ['+', ' '].into_iter().find(|sign| flags.contains(*sign)),
            alternate: flags.contains('#'),
            zero,
            width: check_width(width.unsigned_abs() as usize)?,
            precision: precision.map(|precision| check_width(precision.max(0) as usize)).transpose()?,
            kind,
            ..Specification::default()
        })
    }

    fn width(&mut self) -> Result<i64> {
        match self.rest.next_if_eq(&'*') {
            Some(_) => self.next_value()?.index(),
            None => Ok(read_width(&mut self.rest)? as i64),
        }
    }
}
