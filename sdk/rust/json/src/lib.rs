//! JSON as Python reads it: with integers of any size, `NaN` and `Infinity`.

use drover_sdk::{Error, MAX_DEPTH, Map, Result, Value, error};

/// Python reads no longer integer.
const MOST_DIGITS: usize = 4300;

/// A whole document.
pub fn read(text: &str) -> Result<Value> {
    read_with(text, true, &|map| Ok(map.into()))
}

/// `strict` refuses control characters in strings. `finish` is given each object, as Python's `object_hook` is.
pub fn read_with(text: &str, strict: bool, finish: &dyn Fn(Map) -> Result<Value>) -> Result<Value> {
    let mut reader = Reader { text, rest: text.trim_start_matches('\u{feff}'), strict, finish };
    let value = reader.value(0)?;
    reader.skip_space();
    if reader.rest.is_empty() { Ok(value) } else { Err(reader.error("Extra data")) }
}

/// The value that the text starts with, and what follows it.
pub fn read_first(text: &str) -> Result<(Value, &str)> {
    let mut reader = Reader { text, rest: text, strict: true, finish: &|map| Ok(map.into()) };
    let value = reader.value(0)?;
    Ok((value, &text[text.len() - reader.rest.len()..]))
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    strict: bool,
    finish: &'a dyn Fn(Map) -> Result<Value>,
}

impl Reader<'_> {
    fn value(&mut self, depth: usize) -> Result<Value> {
        if depth > MAX_DEPTH {
            return Err(self.error(&format!("Nested deeper than {MAX_DEPTH} levels")));
        }
        if self.eat_token("\"") {
            self.string().map(Value::Str)
        } else if self.eat("{") {
            self.object(depth + 1)
        } else if self.eat("[") {
            self.array(depth + 1)
        } else {
            self.constant().map_or_else(|| self.number(), Ok)
        }
    }

    fn array(&mut self, depth: usize) -> Result<Value> {
        let mut items = Vec::new();
        while self.continues(items.is_empty(), "]")? {
            items.push(self.value(depth)?);
        }
        Ok(Value::List(items))
    }

    fn object(&mut self, depth: usize) -> Result<Value> {
        let mut map = Map::new();
        while self.continues(map.is_empty(), "}")? {
            self.expect("\"", "Expecting property name enclosed in double quotes")?;
            let key = self.string()?;
            self.expect(":", "Expecting ':' delimiter")?;
            map.insert(key, self.value(depth)?);
        }
        (self.finish)(map)
    }

    fn continues(&mut self, at_start: bool, end: &str) -> Result<bool> {
        let ended = self.eat_token(end);
        if !ended && !at_start {
            self.expect(",", "Expecting ',' delimiter")?;
        }
        Ok(!ended)
    }

    fn constant(&mut self) -> Option<Value> {
        const CONSTANTS: [(&str, Value); 6] = [
            ("null", Value::Null),
            ("true", Value::Bool(true)),
            ("false", Value::Bool(false)),
            ("NaN", Value::Float(f64::NAN)),
            ("Infinity", Value::Float(f64::INFINITY)),
            ("-Infinity", Value::Float(f64::NEG_INFINITY)),
        ];
        CONSTANTS.into_iter().find(|(word, _)| self.eat(word)).map(|(_, value)| value)
    }

    fn number(&mut self) -> Result<Value> {
        let start = self.rest;
        if !self.eat("0") && !self.eat("-0") && !self.eat_digits(&["-", ""]) {
            return Err(self.error("Expecting value"));
        }
        let has_fraction = self.eat_digits(&["."]);
        let has_exponent = self.eat_digits(&["e", "e+", "e-", "E", "E+", "E-"]);
        let number = &start[..start.len() - self.rest.len()];
        if has_fraction || has_exponent {
            return Ok(Value::Float(number.parse()?));
        }
        Value::parse_integer(number)
            .filter(|_| number.len() <= MOST_DIGITS)
            .ok_or_else(|| self.error("Exceeds the limit for integer string conversion"))
    }

    /// After the opening quote.
    fn string(&mut self) -> Result<String> {
        let mut text = String::new();
        loop {
            let stop = self
                .rest
                .bytes()
                .position(|byte| byte == b'"' || byte == b'\\' || self.strict && byte < b' ');
            let (plain, rest) = self.rest.split_at(stop.ok_or_else(|| self.error("Unterminated string"))?);
            text.push_str(plain);
            self.rest = rest;
            if self.eat("\"") {
                return Ok(text);
            }
            if !self.rest.starts_with('\\') {
                return Err(self.error("Invalid control character at"));
            }
            text.push(self.escape().ok_or_else(|| self.error("Invalid \\escape"))?);
        }
    }

    fn escape(&mut self) -> Option<char> {
        if self.rest.starts_with("\\u") {
            return char::decode_utf16(std::iter::from_fn(|| self.code_unit())).next()?.ok();
        }
        let at = "\"\\/bfnrt".find(self.rest.chars().nth(1)?)?;
        self.rest = &self.rest[2..];
        Some(b"\"\\/\x08\x0c\n\r\t"[at].into())
    }

    fn code_unit(&mut self) -> Option<u16> {
        let (digits, rest) = self.rest.strip_prefix("\\u")?.split_at_checked(4)?;
        let unit = u16::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
        self.rest = rest;
        Some(unit)
    }

    /// One of the prefixes, with at least one digit after it.
    fn eat_digits(&mut self, prefixes: &[&str]) -> bool {
        let is_digit = |c: char| c.is_ascii_digit();
        let after = prefixes
            .iter()
            .filter_map(|prefix| self.rest.strip_prefix(prefix))
            .find(|rest| rest.starts_with(is_digit));
        after.inspect(|digits| self.rest = digits.trim_start_matches(is_digit)).is_some()
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).inspect(|rest| self.rest = rest).is_some()
    }

    fn eat_token(&mut self, token: &str) -> bool {
        self.skip_space();
        self.eat(token)
    }

    fn expect(&mut self, token: &str, problem: &str) -> Result<()> {
        if self.eat_token(token) { Ok(()) } else { Err(self.error(problem)) }
    }

    fn skip_space(&mut self) {
        self.rest = self.rest.trim_start_matches([' ', '\t', '\n', '\r']);
    }

    fn error(&self, problem: &str) -> Error {
        let before = &self.text[..self.text.len() - self.rest.len()];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        error!("{problem}: line {line} column {column} (char {})", before.chars().count())
    }
}

#[cfg(test)]
mod tests {
    fn read(text: &str) -> String {
        super::read(text).map_or_else(|error| error.to_string(), |value| value.to_string())
    }

    #[test]
    fn reads_what_python_does() {
        assert_eq!(
            read("\u{feff}{\r\n\t\"a\": [-0, 1E2, -Infinity, {}, []]\r\n}"),
            "{'a': [0, 100.0, -inf, {}, []]}"
        );
        assert_eq!(read(r#""\ud83d\ude00\u0041\/""#), "😀A/");
    }

    #[test]
    fn errors_give_their_place() {
        assert_eq!(read(""), "Expecting value: line 1 column 1 (char 0)");
        assert_eq!(read("[1,\n é]"), "Expecting value: line 2 column 2 (char 5)");
        assert_eq!(read("[1 2]"), "Expecting ',' delimiter: line 1 column 4 (char 3)");
        assert_eq!(read("\"\\é\""), "Invalid \\escape: line 1 column 2 (char 1)");
        assert!(read(&"[".repeat(100_000)).starts_with("Nested deeper than 200 levels"));
    }
}
