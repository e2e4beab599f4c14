//! The `mount_facts` module.

mod sources;

use drover_files::wildcard;
use drover_sdk::pytext::repr_float;
use drover_sdk::{Call, Map, ModuleResult, Result, Value, bail, log, map};
use serde::Deserialize;

use self::sources::Source;
use crate::machine;
use crate::mounts::table::Mount;
use crate::mounts::usage;
use crate::mounts::uuids::Uuids;

#[derive(Deserialize)]
pub struct Arguments {
    #[serde(default)]
    sources: Vec<String>,
    mount_binary: Option<Value>,
    #[serde(default)]
    devices: Vec<String>,
    #[serde(default)]
    fstypes: Vec<String>,
    timeout: Option<f64>,
    on_timeout: OnTimeout,
    include_aggregate_mounts: Option<bool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum OnTimeout {
    Error,
    Warn,
    Ignore,
}

pub fn mount_facts(arguments: Arguments, _: &Call) -> Result<ModuleResult> {
    if let Some(seconds) = arguments.timeout.filter(|seconds| *seconds <= 0.0) {
        bail!("argument 'timeout' must be a positive number or null, not {}", repr_float(seconds));
    }
    let uuids = Uuids::new();
    let (mut by_point, mut all) = (Map::new(), Vec::new());
    for source in sources::read(&arguments)? {
        let mounts = Vec::from_iter(source.mounts().into_iter().filter(|mount| arguments.selects(mount)));
        if arguments.include_aggregate_mounts.is_none() {
            warn_of_repeats(&source, &mounts);
        }
        for mount in mounts {
            let facts = arguments.describe(&mount, &source, &uuids)?;
            if !by_point.contains(&mount.point) {
                by_point.insert(&mount.point, facts.clone());
            }
            all.extend((arguments.include_aggregate_mounts == Some(true)).then_some(facts));
        }
    }
    Ok(ModuleResult::new().facts(map! { "mount_points" => by_point, "aggregate_mounts" => all }))
}

fn warn_of_repeats(source: &Source, mounts: &[Mount]) {
    let mut points = Vec::from_iter(mounts.iter().map(|mount| &mount.point));
    points.sort_unstable();
    if let Some([point, _]) = points.windows(2).find(|pair| pair.first() == pair.last()) {
        log::warning(&format!(
            "mount_facts: {} has several mounts on {point}, and mount_points has only the first. \
             Set include_aggregate_mounts to true or false to silence this.",
            source.name
        ));
    }
}

impl Arguments {
    fn selects(&self, mount: &Mount) -> bool {
        let any_matches =
            |patterns: &[String], text: &str| patterns.iter().any(|pattern| wildcard::matches(pattern, text));
        (self.fstypes.is_empty() || any_matches(&self.fstypes, mount.kind))
            && (self.devices.is_empty() || any_matches(&self.devices, &resolve(&mount.device)))
    }

    fn describe(&self, mount: &Mount, source: &Source, uuids: &Uuids) -> Result<Map> {
        let mut facts = mount.facts();
        match usage::measure(&mount.point, self.timeout) {
            Ok(sizes) => facts.extend(sizes),
            Err(_) => self.timed_out(&format!(
                "Timed out getting mount size for mount {} (type {})",
                mount.point, mount.kind
            ))?,
        }
        let uuid = mount.device.strip_prefix("UUID=").or_else(|| uuids.of(&mount.device));
        let context = map! { "source" => &source.name, "source_data" => mount.line };
        Ok(facts.with("uuid", uuid).with("ansible_context", context))
    }

    fn timed_out(&self, what: &str) -> Result<()> {
        let message = format!("{what} after {} seconds", repr_float(self.timeout.unwrap_or_default()));
        match self.on_timeout {
            OnTimeout::Error => bail!("{message}"),
            OnTimeout::Warn => log::warning(&message),
            OnTimeout::Ignore => {}
        }
        Ok(())
    }
}

/// The path of a device that fstab names by its UUID.
fn resolve(device: &str) -> String {
    let path = device.strip_prefix("UUID=").and_then(|uuid| machine::output("blkid", &["--uuid", uuid]));
    path.filter(|path| !path.is_empty()).unwrap_or_else(|| device.to_owned())
}
