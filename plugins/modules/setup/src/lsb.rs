//! `lsb`: what `lsb_release` says, or else `/etc/lsb-release`.

use drover_files::program;
use drover_sdk::{Map, Result, map};

use crate::machine::{self, field, variable};
use crate::{Gathering, distribution};

/// Each fact, with its name in `lsb_release`'s output, in lsb-release and in os-release.
const KEYS: [(&str, &str, &str, &str); 4] = [
    ("id", "Distributor ID", "DISTRIB_ID", "ID"),
    ("description", "Description", "DISTRIB_DESCRIPTION", "PRETTY_NAME"),
    ("release", "Release", "DISTRIB_RELEASE", "VERSION_ID"),
    ("codename", "Codename", "DISTRIB_CODENAME", "VERSION_CODENAME"),
];

pub fn gather(_: &Gathering) -> Result<Map> {
    let file = machine::read("/etc/lsb-release").unwrap_or_default();
    let mut lsb: Map =
        KEYS.iter().filter_map(|(fact, _, name, _)| Some((*fact, variable(&file, name)?))).collect();
    if lsb.len() < KEYS.len() && program::find("lsb_release").is_some() {
        lsb.extend(as_on_debian().or_else(from_program).unwrap_or_default());
    }
    let major_release =
        lsb.get("release").and_then(|release| Some(release.as_str()?.split('.').next()?.to_owned()));
    lsb.extend(major_release.map(|major| ("major_release", major)));
    Ok(map! { "lsb" => lsb })
}

/// Debian's `lsb_release` only restates os-release, and takes longer than all other facts together.
fn as_on_debian() -> Option<Map> {
    let text = distribution::os_release(&machine::read);
    let lsb: Option<Map> =
        KEYS.iter().map(|(fact, .., name)| Some((*fact, variable(&text, name)?))).collect();
    lsb.filter(|_| variable(&text, "ID") == Some("debian")).map(|lsb| lsb.with("id", "Debian"))
}

fn from_program() -> Option<Map> {
    let output = machine::output("lsb_release", &["-a"])?;
    Some(
        KEYS.iter()
            .filter_map(|(fact, name, ..)| Some((*fact, field(&output, ':', name)?.trim_matches('"'))))
            .collect(),
    )
}
