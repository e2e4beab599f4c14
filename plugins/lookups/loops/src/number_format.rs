//! Python's `%` formatting, for one integer.

pub struct NumberFormat<'a> {
    before: &'a str,
    flags: &'a str,
    width: u16,
    precision: Option<u16>,
    conversion: char,
    after: &'a str,
}

impl<'a> NumberFormat<'a> {
    /// Takes exactly one `%`, with one of the conversions `diuxXosrf`.
    pub fn parse(format: &'a str) -> Option<Self> {
        let span =
            |text: &'a str, allowed: &str| text.split_at(text.find(|c| !allowed.contains(c)).unwrap_or(0));
        let number = |digits: &str| if digits.is_empty() { Some(0) } else { digits.parse().ok() };
        let (before, rest) = format.split_once('%').filter(|(_, rest)| !rest.contains('%'))?;
        let (flags, rest) = span(rest, "-+ #0");
        let (width, rest) = span(rest, "0123456789");
        let (precision, rest) = match rest.strip_prefix('.').map(|rest| span(rest, "0123456789")) {
            Some((digits, rest)) => (Some(number(digits)?), rest),
            None => (None, rest),
        };
        let conversion = rest.chars().next().filter(|&c| "diuxXosrf".contains(c))?;
        Some(Self { before, flags, width: number(width)?, precision, conversion, after: &rest[1..] })
    }

    pub fn apply(&self, number: i128) -> String {
        let is_text = matches!(self.conversion, 's' | 'r');
        let (lead, body) = if is_text {
            (String::new(), self.text(number))
        } else {
            (self.lead(number), self.digits(number))
        };
        let padding =
            |filler: &str| filler.repeat(usize::from(self.width).saturating_sub(lead.len() + body.len()));
        let field = if self.flags.contains('-') {
            format!("{lead}{body}{}", padding(" "))
        } else if self.flags.contains('0') && !is_text {
            format!("{lead}{}{body}", padding("0"))
        } else {
            format!("{}{lead}{body}", padding(" "))
        };
        [self.before, &field, self.after].concat()
    }

    fn text(&self, number: i128) -> String {
        number.to_string().chars().take(self.precision.map_or(usize::MAX, usize::from)).collect()
    }

    /// The sign and the base's prefix, which come before any zeros.
    fn lead(&self, number: i128) -> String {
        let sign = if number < 0 { Some('-') } else { "+ ".chars().find(|&flag| self.flags.contains(flag)) };
        let has_prefix = self.flags.contains('#') && "xXo".contains(self.conversion);
        sign.into_iter().chain(['0', self.conversion].into_iter().filter(|_| has_prefix)).collect()
    }

    fn digits(&self, number: i128) -> String {
        let (magnitude, least) = (number.unsigned_abs(), usize::from(self.precision.unwrap_or(0)));
        match (self.conversion, self.precision.unwrap_or(6)) {
            ('x', _) => format!("{magnitude:0least$x}"),
            ('X', _) => format!("{magnitude:0least$X}"),
            ('o', _) => format!("{magnitude:0least$o}"),
            ('f', places @ 1..) => format!("{magnitude}.{}", "0".repeat(places.into())),
            _ => format!("{magnitude:0least$}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formats_as_python_does() {
        let formats = ["n%03d", "%+4d|", "%-4s|", "%#06x", "%.3d", "%.1f"];
        let apply = |number| formats.map(|format| NumberFormat::parse(format).unwrap().apply(number));
        assert_eq!(apply(10), ["n010", " +10|", "10  |", "0x000a", "010", "10.0"]);
        assert_eq!(apply(-1), ["n-01", "  -1|", "-1  |", "-0x001", "-001", "-1.0"]);
    }

    #[test]
    fn needs_one_conversion() {
        assert!(["x", "%", "%02", "%d%d", "%é"].iter().all(|format| NumberFormat::parse(format).is_none()));
    }
}
