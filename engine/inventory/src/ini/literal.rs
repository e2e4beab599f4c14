//! Python's literals. Tuples and sets become lists, and bytes become strings.

use drover_value::{MAX_DEPTH, Map, Value};
use indexmap::IndexSet;

use super::string_literal;

/// `None` unless all of `text`, up to any comment, is a literal.
pub fn read(text: &str) -> Option<Value> {
    let mut reader = Reader { rest: text };
    let value = reader.tuple(0)?;
    reader.skip_space();
    (reader.rest.is_empty() || reader.rest.starts_with('#')).then_some(value)
}

struct Reader<'a> {
    rest: &'a str,
}

impl Reader<'_> {
    fn skip_space(&mut self) {
        self.rest = self.rest.trim_start_matches([' ', '\t']);
    }

    fn skip(&mut self, expected: &str) -> bool {
        self.skip_space();
        self.rest.strip_prefix(expected).map(|rest| self.rest = rest).is_some()
    }

    /// Items between commas, and whether there was any comma.
    fn items<T>(&mut self, item: impl Fn(&mut Self) -> Option<T>) -> Option<(Vec<T>, bool)> {
        let mut items = Vec::new();
        let mut has_comma = false;
        loop {
            self.skip_space();
            if self.rest.is_empty() || self.rest.starts_with([')', ']', '}', '#']) {
                break;
            }
            items.push(item(self)?);
            if !self.skip(",") {
                break;
            }
            has_comma = true;
        }
        Some((items, has_comma))
    }

    /// One value, or several with commas.
    fn tuple(&mut self, depth: usize) -> Option<Value> {
        match self.items(|reader| reader.value(depth))? {
            (items, true) => Some(items.into()),
            (mut items, false) => items.pop(),
        }
    }

    fn value(&mut self, depth: usize) -> Option<Value> {
        // One level is kept for a tuple without parentheses.
        let depth = Some(depth + 1).filter(|&depth| depth < MAX_DEPTH)?;
        let (value, close) = if self.skip("()") || self.skip("set()") {
            (Vec::new().into(), "")
        } else if self.skip("(") {
            (self.tuple(depth)?, ")")
        } else if self.skip("[") {
            (self.items(|reader| reader.value(depth))?.0.into(), "]")
        } else if self.skip("{") {
            (self.braced(depth)?, "}")
        } else {
            (self.strings().or_else(|| self.word())?, "")
        };
        self.skip(close).then_some(value)
    }

    fn braced(&mut self, depth: usize) -> Option<Value> {
        let (entries, _) = self.items(|reader| {
            let key = reader.value(depth).filter(|key| !matches!(key, Value::List(_) | Value::Map(_)))?;
            Some((key, if reader.skip(":") { Some(reader.value(depth)?) } else { None }))
        })?;
        if !entries.is_empty() && entries.iter().all(|(_, value)| value.is_none()) {
            return Some(
                entries.into_iter().map(|(key, _)| key).collect::<IndexSet<_>>().into_iter().collect(),
            );
        }
        entries.into_iter().map(|(key, value)| Some((key, value?))).collect::<Option<Map>>().map(Value::Map)
    }

    /// Strings that follow each other are one.
    fn strings(&mut self) -> Option<Value> {
        let mut joined: Option<String> = None;
        while let Some((text, rest)) = string_literal::read(self.rest) {
            joined.get_or_insert_default().push_str(&text);
            self.rest = rest;
            self.skip_space();
        }
        joined.map(Value::from)
    }

    fn word(&mut self) -> Option<Value> {
        let sign = ["-", "+"].into_iter().find(|sign| self.skip(sign));
        self.skip_space();
        let is_part = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '+' | '-');
        let (word, rest) = self.rest.split_at(self.rest.find(|c| !is_part(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        match (sign, word) {
            // Ansible keeps what it can't store as text: `...` and imaginary numbers.
            (None, "...") => Some(word.into()),
            (None, _) if word.strip_suffix('j').is_some_and(|digits| digits.parse::<u64>().is_ok()) => {
                Some(word.into())
            }
            (None, "None") => Some(Value::Null),
            (None, "True" | "False") => Some(Value::Bool(word == "True")),
            _ => number(&word.to_ascii_lowercase(), if sign == Some("-") { -1 } else { 1 }),
        }
    }
}

fn number(word: &str, sign: i8) -> Option<Value> {
    let (digits, radix) = match word.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0o", digits)) => (digits, 8),
        Some(("0b", digits)) => (digits, 2),
        _ => (word, 10),
    };
    let digits = digits.strip_prefix('_').filter(|_| radix != 10).unwrap_or(digits);
    let is_digit = |c: char| c.is_digit(radix);
    let between_digits = |(at, _)| digits[..at].ends_with(is_digit) && digits[at + 1..].starts_with(is_digit);
    if !digits.starts_with(|c| is_digit(c) || c == '.') || !digits.match_indices('_').all(between_digits) {
        return None;
    }
    let digits = digits.replace('_', "");
    if radix == 10 && digits.contains(['.', 'e']) {
        return Some(Value::Float(digits.parse::<f64>().ok()? * f64::from(sign)));
    }
    let number = Value::parse_integer(&format!("{}{digits}", if sign < 0 { "-" } else { "" }), radix)?;
    let has_leading_zero = radix == 10 && digits.starts_with('0') && number.is_truthy();
    (!has_leading_zero).then_some(number)
}
