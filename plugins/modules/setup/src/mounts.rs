//! `mounts`: the file systems that have a device or a server behind them.

pub mod table;
pub mod usage;
pub mod uuids;

use std::collections::BTreeSet;

use drover_sdk::{Map, Value, log};

use self::table::Mount;
use self::uuids::Uuids;
use crate::machine;

pub fn gather(timeout: i64) -> Value {
    let listing = machine::read("/etc/mtab").or_else(|| machine::read("/proc/mounts")).unwrap_or_default();
    let (uuids, bound) = (Uuids::new(), bound_points());
    // Of several on one mount point, the last hides the others.
    let mut by_point = Map::new();
    for mount in listing.lines().filter_map(Mount::from_table).filter(has_device) {
        let mut facts = mount.facts();
        if bound.contains(&mount.point) {
            facts.insert("options", format!("{},bind", mount.options));
        }
        facts.extend(measure(&mount, timeout));
        by_point.insert(&mount.point, facts.with("uuid", uuids.of(&mount.device).unwrap_or("N/A")));
    }
    by_point.values().collect()
}

fn has_device(mount: &Mount) -> bool {
    (mount.device.starts_with(['/', '\\']) || mount.device.contains(":/")) && mount.kind != "none"
}

/// Where what is mounted is only a part of its file system.
fn bound_points() -> BTreeSet<String> {
    let details = machine::read("/proc/self/mountinfo").unwrap_or_default();
    let bound = details.lines().filter_map(|line| {
        let mut words = line.split(' ').skip(3);
        (words.next()? != "/").then_some(words.next()?)
    });
    bound.map(table::unescape).collect()
}

fn measure(mount: &Mount, timeout: i64) -> Map {
    let may_hang =
        !mount.device.starts_with('/') || mount.device.starts_with("//") || mount.kind.starts_with("fuse");
    usage::measure(&mount.point, may_hang.then_some(timeout.max(1) as f64)).unwrap_or_else(|_| {
        log::warning(&format!("The size of {} could not be read within gather_timeout.", mount.point));
        Map::new()
    })
}
