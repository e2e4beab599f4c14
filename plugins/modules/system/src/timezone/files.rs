//! The settings where no systemd is running, in each family's own files.

use drover_files::{Replacement, Tool, Writing, program};
use drover_sdk::Result;
use drover_sdk::fs::{self, Links};

use super::{Keeper, Setting, execute, zone_file};
use crate::{read_text, write_text};

const LOCAL_TIME: &str = "/etc/localtime";
const CLOCK: &str = "/etc/sysconfig/clock";
const UNKNOWN: &str = "n/a";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Files {
    Alpine,
    Debian,
    RedHat,
    Suse,
}

/// A value in a file: a variable, or else a line of its own.
struct Record {
    path: &'static str,
    variable: Option<&'static str>,
}

impl Files {
    pub fn find() -> Result<Self> {
        let release = read_text("/etc/os-release")?;
        let is = |family| release.lines().any(|line| line.starts_with("ID") && line.contains(family));
        let has =
            |variable| Record { path: CLOCK, variable: Some(variable) }.read().map(|value| value.is_some());
        Ok(if is("alpine") {
            Self::Alpine
        } else if program::find("dpkg-reconfigure").is_some() {
            Self::Debian
        } else if has("TIMEZONE")? || (is("suse") && !has("ZONE")?) {
            Self::Suse
        } else {
            Self::RedHat
        })
    }

    fn record(self, setting: Setting) -> Record {
        let (path, variable) = match (setting, self) {
            (Setting::Zone, Self::Alpine | Self::Debian) => ("/etc/timezone", None),
            (Setting::Zone, Self::RedHat) => (CLOCK, Some("ZONE")),
            (Setting::Zone, Self::Suse) => (CLOCK, Some("TIMEZONE")),
            (Setting::HardwareClock, Self::Alpine) => ("/etc/conf.d/hwclock", Some("clock")),
            (Setting::HardwareClock, Self::Debian) => ("/etc/default/rcS", Some("UTC")),
            (Setting::HardwareClock, Self::RedHat | Self::Suse) => (CLOCK, Some("UTC")),
        };
        Record { path, variable }
    }

    /// `dpkg-reconfigure` may swap a name for another of the same zone.
    fn is_same_zone(self, name: &str, wanted: &str) -> bool {
        name == wanted || (self == Self::Debian && has_rules_of(&zone_file(name), wanted))
    }

    fn zone(self, recorded: String, wanted: &str) -> String {
        if !self.is_same_zone(&recorded, wanted) {
            return recorded;
        }
        let link = fs::read_link(LOCAL_TIME).unwrap_or_default();
        match link.split_once("/zoneinfo/") {
            Some((_, linked)) if !self.is_same_zone(linked, wanted) => linked.to_owned(),
            _ if has_rules_of(LOCAL_TIME, wanted) => wanted.to_owned(),
            _ => UNKNOWN.to_owned(),
        }
    }

    fn set_zone(self, name: &str) -> Result<String> {
        let record = self.record(Setting::Zone);
        let done =
            record.write(&if record.variable.is_some() { format!("\"{name}\"") } else { name.to_owned() })?;
        match self {
            Self::Alpine => drop(Tool::require("setup-timezone")?.with(["-z", name]).check()?),
            Self::Debian => {
                let link = fs::temporary_path(LOCAL_TIME)?;
                fs::create_symlink(&zone_file(name), &link)?;
                fs::rename(&link, LOCAL_TIME)?;
                Tool::require("dpkg-reconfigure")?
                    .with(["--frontend", "noninteractive", "tzdata"])
                    .check()?;
            }
            Self::RedHat | Self::Suse => {
                // This replaces a link, where writing would spoil the zone behind it.
                let writing = Writing::default();
                let copy = Replacement::begin(LOCAL_TIME, &writing)?;
                copy.write(&fs::read(&zone_file(name))?)?;
                copy.commit()?;
            }
        }
        Ok(done)
    }

    fn set_hardware_clock(self, is_local: bool) -> Result<Vec<String>> {
        let hwclock =
            Tool::require("hwclock")?.with(["--systohc", if is_local { "--localtime" } else { "--utc" }]);
        let value = match (self, is_local) {
            (Self::Alpine, true) => "\"local\"",
            (Self::Alpine, false) => "\"UTC\"",
            (_, true) => "no",
            (_, false) => "yes",
        };
        Ok(vec![self.record(Setting::HardwareClock).write(value)?, execute(&hwclock)?])
    }
}

impl Keeper for Files {
    fn get(&self, setting: Setting, wanted: &str) -> Result<String> {
        let Some(recorded) = self.record(setting).read()? else { return Ok(UNKNOWN.to_owned()) };
        if let Setting::Zone = setting {
            return Ok(self.zone(recorded, wanted));
        }
        let mut is_local = matches!(recorded.to_lowercase().as_str(), "no" | "false" | "0" | "local");
        if is_local == (wanted == "local") {
            is_local = read_text("/etc/adjtime")?.lines().any(|line| line.trim() == "LOCAL");
        }
        Ok(if is_local { "local" } else { "UTC" }.to_owned())
    }

    fn set(&self, setting: Setting, wanted: &str) -> Result<Vec<String>> {
        match setting {
            Setting::HardwareClock => self.set_hardware_clock(wanted == "local"),
            Setting::Zone => Ok(vec![self.set_zone(wanted)?]),
        }
    }
}

fn has_rules_of(path: &str, zone: &str) -> bool {
    fs::stat(path, Links::Follow).is_ok_and(|found| found.is_file())
        && fs::read(path).ok() == fs::read(&zone_file(zone)).ok()
}

impl Record {
    fn value<'a>(&self, line: &'a str) -> Option<&'a str> {
        let rest = match self.variable {
            Some(variable) => line.strip_prefix(variable)?.trim_start().strip_prefix('=')?,
            None => line,
        };
        rest.split_whitespace()
            .next()
            .filter(|word| !word.starts_with('#'))
            .map(|word| word.trim_matches(['"', '\'']))
    }

    fn read(&self) -> Result<Option<String>> {
        Ok(read_text(self.path)?.lines().find_map(|line| self.value(line)).map(str::to_owned))
    }

    /// The new line takes the place of the first old one, or else goes first.
    fn write(&self, value: &str) -> Result<String> {
        let new =
            self.variable.map_or_else(|| format!("{value}\n"), |variable| format!("{variable}={value}\n"));
        let old = read_text(self.path)?;
        let index = old.lines().position(|line| self.value(line).is_some()).unwrap_or(0);
        let (removed, mut lines): (Vec<_>, Vec<_>) =
            old.split_inclusive('\n').partition(|line| self.value(line).is_some());
        lines.insert(index, &new);
        write_text(self.path, &lines.concat())?;
        Ok(format!("Added 1 line and deleted {} line(s) on {}", removed.len(), self.path))
    }
}
