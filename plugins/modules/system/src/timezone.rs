//! `timezone`.

mod files;
mod timedatectl;

use drover_files::{Tool, path};
use drover_sdk::fs::{self, Links};
use drover_sdk::{Call, Map, ModuleResult, Result, bail, error};
use serde::Deserialize;

use self::files::Files;
use self::timedatectl::Timedatectl;

const ZONES: &str = "/usr/share/zoneinfo";

#[derive(Deserialize)]
pub struct Wanted {
    name: Option<String>,
    hwclock: Option<String>,
}

#[derive(Clone, Copy)]
enum Setting {
    HardwareClock,
    Zone,
}

/// A way to keep the settings.
trait Keeper {
    /// Where a setting is kept in several places, this gives one that isn't as wanted.
    fn get(&self, setting: Setting, wanted: &str) -> Result<String>;

    /// Says what it did, a line for each thing.
    fn set(&self, setting: Setting, wanted: &str) -> Result<Vec<String>>;
}

pub fn timezone(wanted: Wanted, call: &Call) -> Result<ModuleResult> {
    wanted.name.as_deref().map(check_zone).transpose()?;
    let keeper: Box<dyn Keeper> = match Timedatectl::find()? {
        Some(timedatectl) => Box::new(timedatectl),
        None => Box::new(Files::find()?),
    };
    let settings =
        [("hwclock", Setting::HardwareClock, &wanted.hwclock), ("name", Setting::Zone, &wanted.name)];
    let (mut before, mut after, mut done) = (Map::new(), Map::new(), Vec::new());
    for (key, setting, value) in settings {
        let Some(value) = value else { continue };
        let old = keeper.get(setting, value)?;
        if old != *value && !call.check_mode {
            done.extend(keeper.set(setting, value)?);
            let new = keeper.get(setting, value)?;
            if new != *value {
                bail!(
                    "Error message:\nstill not desired state: {key} is {new}, not {value}, after:\n{}",
                    done.join("\n")
                );
            }
        }
        before.insert(key, old);
        after.insert(key, value);
    }
    let result = ModuleResult::new().changed(before != after).diff(before, after);
    Ok(if done.is_empty() { result } else { result.message(done.join("\n")) })
}

fn zone_file(name: &str) -> String {
    format!("{ZONES}/{name}")
}

fn check_zone(name: &str) -> Result<()> {
    let file = zone_file(name);
    if path::normalise(&file).starts_with(ZONES)
        && fs::stat(&file, Links::Follow).is_ok_and(|found| found.is_file())
    {
        return Ok(());
    }
    Err(error!("Error message:\ngiven timezone \"{name}\" is not available")
        .with("name", name)
        .hint(format!("name a file under {ZONES}, which the package tzdata provides")))
}

fn execute(tool: &Tool) -> Result<String> {
    Ok(format!("executed `{}`", tool.check()?.words.join(" ")))
}
