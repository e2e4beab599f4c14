use std::sync::LazyLock;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use rustix::time::{ClockId, clock_gettime};

use super::Host;
use crate::bindings::wit::clock;
use crate::world::Interface;

static START: LazyLock<Instant> = LazyLock::new(Instant::now);

impl clock::Host for Host {
    fn now(&mut self) -> wasmtime::Result<clock::Instant> {
        self.permit(Interface::Clock)?;
        self.log.reads_clock();
        let now = clock_gettime(ClockId::Realtime);
        Ok(clock::Instant { seconds: now.tv_sec, nanoseconds: now.tv_nsec as u32 })
    }

    fn monotonic(&mut self) -> wasmtime::Result<u64> {
        self.permit(Interface::Clock)?;
        Ok(START.elapsed().as_nanos() as u64)
    }

    fn sleep(&mut self, nanoseconds: u64) -> wasmtime::Result<()> {
        self.permit(Interface::Clock)?;
        Ok(self.meter.sleep(Duration::from_nanos(nanoseconds))?)
    }

    fn local_zone(&mut self, at: clock::Instant) -> wasmtime::Result<clock::Zone> {
        self.permit(Interface::Clock)?;
        let zone = self.zone();
        let seconds = at.seconds.clamp(Timestamp::MIN.as_second(), Timestamp::MAX.as_second());
        let rule = zone.to_offset_info(Timestamp::from_second(seconds)?);
        Ok(clock::Zone {
            seconds_east: rule.offset().seconds(),
            abbreviation: rule.abbreviation().to_owned(),
            daylight_saving: rule.dst().is_dst(),
        })
    }
}

impl Host {
    pub(super) fn zone(&self) -> TimeZone {
        self.environment.overlaid("TZ").map_or_else(TimeZone::system, named_zone)
    }
}

/// Reads a task's `TZ` as the C library would: a zone's name, a POSIX rule, or else UTC.
fn named_zone(setting: &str) -> TimeZone {
    let name = setting.trim_start_matches(':');
    TimeZone::get(name).or_else(|_| TimeZone::posix(name)).unwrap_or(TimeZone::UTC)
}

#[cfg(test)]
mod tests {
    use super::clock::{Host as _, Instant};
    use crate::host::Environment;
    use crate::host::testing::host;
    use crate::world::World;

    #[test]
    fn the_zone_follows_the_task_and_takes_any_moment() {
        let mut host = host(World::Module);
        host.environment = Environment::new(vec![("TZ".into(), "CET-1CEST,M3.5.0,M10.5.0/3".into())]);
        let mut zone = |seconds| host.local_zone(Instant { seconds, nanoseconds: u32::MAX }).unwrap();
        let july = zone(1_720_000_000);
        assert_eq!(
            (july.seconds_east, july.abbreviation.as_str(), july.daylight_saving),
            (7200, "CEST", true)
        );
        assert_eq!(zone(i64::MIN).seconds_east, 3600);
        assert_eq!(zone(i64::MAX).seconds_east, 3600);
    }
}
