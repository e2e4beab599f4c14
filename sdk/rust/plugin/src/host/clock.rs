//! The time. `std::time` has no clock in a plugin.

use std::time::Duration;

use crate::bindings::wit::clock as host;
pub use crate::bindings::wit::clock::{Instant, Zone, local_zone, now};

/// The time since some moment. It never goes back.
pub fn monotonic() -> Duration {
    Duration::from_nanos(host::monotonic())
}

pub fn sleep(duration: Duration) {
    host::sleep(duration.as_nanos().try_into().unwrap_or(u64::MAX));
}

impl Instant {
    /// Seconds since 1970, as Python's `time.time()` and `st_mtime` give them.
    pub fn as_float(self) -> f64 {
        self.seconds as f64 + f64::from(self.nanoseconds) * 1e-9
    }
}

/// As the contract has timeouts. The longest is 49 days.
pub(crate) fn milliseconds(timeout: Duration) -> u32 {
    timeout.as_millis().try_into().unwrap_or(u32::MAX)
}
