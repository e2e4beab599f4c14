//! `update_cache`.

use std::time::Duration;

use drover_sdk::fs::{self, Links};
use drover_sdk::{Call, Context, Result, clock};

use super::Apt;
use super::command::ask;

/// The first that exists tells when the lists were fetched.
const STAMPS: [&str; 2] = ["/var/lib/apt/periodic/update-success-stamp", "/var/lib/apt/lists"];

pub struct Lists {
    pub updated: bool,
    pub time: i64,
}

pub fn refresh(wanted: &Apt, call: &Call) -> Result<Lists> {
    let stamp = || {
        STAMPS
            .iter()
            .find_map(|path| fs::stat(path, Links::Follow).ok())
            .map_or(0, |found| found.modified.seconds)
    };
    let time = stamp();
    let is_asked = wanted.update_cache == Some(true) || wanted.cache_valid_time > 0;
    let is_due = is_asked && time.saturating_add(wanted.cache_valid_time) <= clock::now().seconds;
    if !is_due || call.check_mode {
        return Ok(Lists { updated: is_due, time });
    }
    // Without the option, a source that can't be reached is only a warning.
    let update = || ask("apt-get", ["update", "-o", "APT::Update::Error-Mode=any"]);
    let mut outcome = update();
    for retry in 1..wanted.update_cache_retries {
        if outcome.is_err() {
            clock::sleep(Duration::from_secs(
                2u64.saturating_pow(retry - 1).min(wanted.update_cache_retry_max_delay),
            ));
            outcome = update();
        }
    }
    outcome.context("Failed to update apt cache")?;
    Ok(Lists { updated: stamp() != time, time: stamp() })
}
