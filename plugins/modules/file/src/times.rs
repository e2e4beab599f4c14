//! `access_time` and `modification_time`.

use drover_files::diff::Differences;
use drover_files::local_time;
use drover_sdk::clock::{self, Instant};
use drover_sdk::fs::{self, Links};
use drover_sdk::{Context, Result};
use jiff::civil::{Date, DateTime};
use jiff::fmt::strtime;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct TimeArguments {
    access_time: Option<String>,
    access_time_format: String,
    modification_time: Option<String>,
    modification_time_format: String,
}

/// What is `None` is preserved.
pub struct Times {
    accessed: Option<Instant>,
    modified: Option<Instant>,
    /// Both are "now", which anyone who may write to a file may set.
    is_touch: bool,
}

impl TimeArguments {
    pub fn resolve(&self, defaults_to_now: bool) -> Result<Times> {
        let default = if defaults_to_now { "now" } else { "preserve" };
        let accessed = self.access_time.as_deref().unwrap_or(default);
        let modified = self.modification_time.as_deref().unwrap_or(default);
        let now = clock::now();
        let resolve = |time, format: &str| match time {
            "preserve" => Ok(None),
            "now" => Ok(Some(now)),
            _ => parse(time, format).and_then(local_time::to_instant).map(Some).with_context(|| {
                format!("Error while obtaining timestamp for time {time} using format {format}")
            }),
        };
        Ok(Times {
            accessed: resolve(accessed, &self.access_time_format)?,
            modified: resolve(modified, &self.modification_time_format)?,
            is_touch: (accessed, modified) == ("now", "now"),
        })
    }
}

/// As in Python, what the format leaves out is taken from the start of 1900.
fn parse(time: &str, format: &str) -> Result<DateTime> {
    let parts = strtime::parse(format, time)?;
    let date = parts.to_date().or_else(|_| {
        Date::new(parts.year().unwrap_or(1900), parts.month().unwrap_or(1), parts.day().unwrap_or(1))
    })?;
    Ok(date.to_datetime(parts.to_time()?))
}

impl Times {
    /// Says whether they differed. The times are those of what a link leads to, as in Ansible.
    pub fn ensure(&self, path: &str, check_mode: bool, differences: &mut Differences) -> Result<bool> {
        if (self.accessed, self.modified) == (None, None) {
            return Ok(false);
        }
        let failure = "Error while updating modification or access time";
        let current = fs::stat(path, Links::Follow).context(failure)?;
        let mut changed = false;
        for (key, before, after) in
            [("atime", current.accessed, self.accessed), ("mtime", current.modified, self.modified)]
        {
            if let Some(after) = after.filter(|after| *after != before) {
                differences.record(key, before.as_float(), after.as_float());
                changed = true;
            }
        }
        if changed && !check_mode {
            fs::set_times(path, self.accessed, self.modified, Links::Follow).context(failure)?;
        }
        Ok(changed || self.is_touch)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_parse_in_the_given_format() {
        let parsed = |time, format| parse(time, format).unwrap().to_string();
        assert_eq!(parsed("202001020304.05", "%Y%m%d%H%M.%S"), "2020-01-02T03:04:05");
        assert_eq!(parsed("2020-03", "%Y-%m"), "2020-03-01T00:00:00");
        assert!(parse("202013020304.05", "%Y%m%d%H%M.%S").is_err());
    }
}
