//! `access_time` and `modification_time`.

use drover_files::diff::Differences;
use drover_files::local_time;
use drover_sdk::clock::{self, Instant};
use drover_sdk::fs::{self, Links, Metadata};
use drover_sdk::{Context, ErrorKind, Result};
use drover_time::Time;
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
            _ => parse(time, format).map(Some).with_context(|| {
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

fn parse(time: &str, format: &str) -> Result<Instant> {
    local_time::to_instant(Time::strptime(time, format)?.civil)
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
            self.set(path, &current).context(failure)?;
        }
        Ok(changed || self.is_touch)
    }

    fn set(&self, path: &str, before: &Metadata) -> Result<()> {
        match fs::set_times(path, self.accessed, self.modified, Links::Follow) {
            // Only the owner may name the times. With neither, the system takes its own clock's.
            Err(refusal) if self.is_touch && refusal.kind == ErrorKind::PermissionDenied => {
                fs::set_times(path, None, None, Links::Follow)?;
                let is_touched = fs::stat(path, Links::Follow)?.modified != before.modified;
                if is_touched { Ok(()) } else { Err(refusal.into()) }
            }
            other => Ok(other?),
        }
    }
}
