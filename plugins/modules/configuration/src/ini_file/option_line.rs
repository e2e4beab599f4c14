//! A line that sets an option, or would if it weren't commented out.

const BLANKS: [char; 2] = [' ', '\t'];

/// Two lines are equal if they differ only in the blanks around the name and the `=`.
#[derive(PartialEq, Eq)]
pub struct OptionLine<'a> {
    pub is_active: bool,
    /// None if the line is the bare name.
    assigned: Option<&'a str>,
}

impl<'a> OptionLine<'a> {
    pub fn parse(line: &'a str, option: &str) -> Option<Self> {
        let line = line.trim_start_matches(BLANKS);
        let commented = || Self::after_marker(line.strip_prefix(['#', ';'])?, option, false);
        Self::after_marker(line, option, true).or_else(commented)
    }

    fn after_marker(text: &'a str, option: &str, is_active: bool) -> Option<Self> {
        let assigned = match text.trim_start_matches(BLANKS).strip_prefix(option)?.trim_start_matches(BLANKS)
        {
            "" => None,
            rest => Some(rest.strip_prefix('=')?.trim_start_matches(BLANKS)),
        };
        Some(Self { is_active, assigned })
    }

    pub fn value(&self) -> &'a str {
        self.assigned.unwrap_or_default()
    }
}
