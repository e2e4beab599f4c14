use std::time::Duration;

use drover_sdk::{Result, clock};

/// A negative number is none.
pub fn seconds(count: i64) -> Duration {
    Duration::from_secs(count.max(0).unsigned_abs())
}

pub struct Timer {
    start: Duration,
    limit: Duration,
}

impl Timer {
    pub fn start(limit: Duration) -> Self {
        Self { start: clock::monotonic(), limit }
    }

    pub fn elapsed(&self) -> Duration {
        clock::monotonic() - self.start
    }

    pub fn left(&self) -> Duration {
        self.limit.saturating_sub(self.elapsed())
    }

    /// Looks at least once, and until something is found or the time is up.
    pub fn poll<T>(&self, pause: Duration, mut look: impl FnMut() -> Result<Option<T>>) -> Result<Option<T>> {
        loop {
            if let Some(found) = look()? {
                return Ok(Some(found));
            }
            clock::sleep(pause.min(self.left()));
            if self.left().is_zero() {
                return Ok(None);
            }
        }
    }
}
