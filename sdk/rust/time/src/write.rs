use jiff::fmt::strtime::{BrokenDownTime, Config, PosixCustom};

use crate::{Error, Time};

impl Time {
    pub fn microsecond(&self) -> i32 {
        self.civil.subsec_nanosecond() / 1000
    }

    pub fn iso_format(&self, separator: &str) -> String {
        let fraction =
            if self.microsecond() == 0 { String::new() } else { format!(".{:06}", self.microsecond()) };
        format!("{}{separator}{:.0}{fraction}{}", self.civil.date(), self.civil.time(), self.zone(":"))
    }

    fn zone(&self, separator: &str) -> String {
        self.offset.map_or_else(String::new, |offset| {
            let (sign, minutes) = (if offset < 0 { '-' } else { '+' }, offset.abs() / 60);
            format!("{sign}{:02}{separator}{:02}", minutes / 60, minutes % 60)
        })
    }

    pub fn zone_name(&self) -> Option<String> {
        self.offset.map(|offset| if offset == 0 { "UTC".into() } else { format!("UTC{}", self.zone(":")) })
    }

    /// `local_seconds` is for `%s`: the seconds since 1970, were this the time on the machine's clock.
    pub fn strftime(&self, format: &str, local_seconds: i64) -> Result<String, Error> {
        let (mut prepared, mut rest) = (String::new(), format);
        // These mean something else to jiff, or need a zone.
        while let Some((before, after)) = rest.split_once('%') {
            // In the C locale, `E` and `O` change nothing.
            let after = [("E", "cCxXyY"), ("O", "deHImMSuUVwWy")]
                .iter()
                .find_map(|(modifier, letters)| {
                    after
                        .strip_prefix(modifier)
                        .filter(|rest| rest.starts_with(|letter| letters.contains(letter)))
                })
                .unwrap_or(after);
            let length =
                if after.starts_with(":z") { 2 } else { after.chars().next().map_or(0, char::len_utf8) };
            let replacement = match &after[..length] {
                "f" => format!("{:06}", self.microsecond()),
                "z" => self.zone(""),
                ":z" => self.zone(":"),
                "Z" => self.zone_name().unwrap_or_default(),
                "s" => local_seconds.to_string(),
                unknown @ ("" | "N" | "Q" | "q" | ".") => format!("%%{unknown}"),
                other => format!("%{other}"),
            };
            prepared.extend([before, &replacement]);
            rest = &after[length..];
        }
        let config = Config::new().custom(PosixCustom::new()).lenient(true);
        Ok(BrokenDownTime::from(self.civil).to_string_with_config(&config, prepared + rest)?)
    }
}
