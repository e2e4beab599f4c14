//! Fetches apt's lists of packages.

use std::time::Duration;

use drover_sdk::fs::{self, Links};
use drover_sdk::{Result, clock, error};
use serde::Deserialize;

use crate::dpkg;

pub const FOLDER: &str = "/var/lib/apt/lists";
const STAMP: &str = "/var/lib/apt/periodic/update-success-stamp";

#[derive(Deserialize)]
pub struct Retries {
    update_cache_retries: u32,
    update_cache_retry_max_delay: u64,
}

/// When they were last fetched, or 0.
pub fn time() -> i64 {
    let found = [STAMP, FOLDER].iter().find_map(|path| fs::stat(path, Links::Follow).ok());
    found.map_or(0, |found| found.modified.seconds)
}

pub fn fetch(retries: &Retries, lock_timeout: u32) -> Result<()> {
    // Without the setting, a source that can't be reached is only a warning.
    let update = dpkg::tool("apt-get")?.with(["update", "-o", "APT::Update::Error-Mode=any"]);
    let mut tries = 0;
    loop {
        let ran = dpkg::run_when_unlocked(&update, lock_timeout)?;
        if ran.succeeded() {
            return Ok(());
        }
        let delay = 2u64.saturating_pow(tries).min(retries.update_cache_retry_max_delay);
        tries += 1;
        if tries >= retries.update_cache_retries {
            return Err(error!("Failed to update apt cache after {tries} retries: {}", ran.stderr.trim()));
        }
        clock::sleep(Duration::from_secs(delay));
    }
}
