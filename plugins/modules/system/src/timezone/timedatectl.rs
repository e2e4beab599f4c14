//! The settings where systemd is running.

use drover_files::{TextFile, Tool};
use drover_sdk::{Context, Result};

use super::{Keeper, Setting, execute};
use crate::write_text;

/// Some programs read this, and newer versions of systemd no longer keep it up to date.
const NAME_FILE: &str = "/etc/timezone";

pub struct Timedatectl(Tool);

impl Timedatectl {
    pub fn find() -> Result<Option<Self>> {
        let Some(tool) = Tool::find("timedatectl") else { return Ok(None) };
        Ok(tool.run()?.succeeded().then_some(Self(tool)))
    }

    fn field(&self, labels: &[&str]) -> Result<String> {
        let status = self.0.with(["status"]).read()?;
        let mut fields = status.lines().filter_map(|line| line.split_once(':'));
        let value = fields.find(|(label, _)| labels.contains(&label.trim())).unwrap_or_default().1;
        let word = value.split_whitespace().next().map(str::to_owned);
        word.with_context(|| format!("timedatectl did not show \"{}\"", labels[0]))
    }
}

/// What the file says, if it is there and says something else.
fn stale_name(wanted: &str) -> Result<Option<String>> {
    let file = TextFile::read(NAME_FILE, "utf-8")?;
    let name = file.text().trim();
    Ok((file.exists() && name != wanted).then(|| name.to_owned()))
}

impl Keeper for Timedatectl {
    fn get(&self, setting: Setting, wanted: &str) -> Result<String> {
        match setting {
            Setting::HardwareClock => {
                Ok(if self.field(&["RTC in local TZ"])? == "yes" { "local" } else { "UTC" }.to_owned())
            }
            Setting::Zone => match self.field(&["Time zone", "Timezone"])? {
                zone if zone == wanted => Ok(stale_name(wanted)?.unwrap_or(zone)),
                zone => Ok(zone),
            },
        }
    }

    fn set(&self, setting: Setting, wanted: &str) -> Result<Vec<String>> {
        if let Setting::HardwareClock = setting {
            return Ok(vec![execute(
                &self.0.with(["set-local-rtc", if wanted == "local" { "yes" } else { "no" }]),
            )?]);
        }
        let mut done = vec![execute(&self.0.with(["set-timezone", wanted]))?];
        if stale_name(wanted)?.is_some() {
            write_text(NAME_FILE, &format!("{wanted}\n"))?;
            done.push(format!("updated {NAME_FILE}"));
        }
        Ok(done)
    }
}
