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
    let from_program = match program::find("lsb_release").as_deref() {
        None => None,
        Some("/usr/bin/lsb_release" | "/bin/lsb_release") => from_os_release().or_else(from_program),
        Some(_) => from_program(),
    };
    let mut lsb = from_program.filter(|lsb| !lsb.is_empty()).unwrap_or_else(from_file);
    let major_release =
        lsb.get("release").and_then(|release| Some(release.as_str()?.split('.').next()?.to_owned()));
    lsb.extend(major_release.map(|major| ("major_release", major)));
    Ok(map! { "lsb" => lsb })
}

fn from_file() -> Map {
    let file = machine::read("/etc/lsb-release").unwrap_or_default();
    KEYS.iter().filter_map(|(fact, _, name, _)| Some((*fact, variable(&file, name)?))).collect()
}

/// On Debian and Ubuntu `lsb_release` only restates os-release, and takes longer than all other facts together.
fn from_os_release() -> Option<Map> {
    let text = distribution::os_release();
    let id = match variable(&text, "ID")? {
        "debian" => "Debian",
        "ubuntu" => "Ubuntu",
        _ => return None,
    };
    let lsb: Option<Map> =
        KEYS.iter().map(|(fact, .., name)| Some((*fact, variable(&text, name)?))).collect();
    Some(lsb?.with("id", id))
}

fn from_program() -> Option<Map> {
    let output = machine::output("lsb_release", &["-a"])?;
    Some(
        KEYS.iter()
            .filter_map(|(fact, name, ..)| Some((*fact, field(&output, ':', name)?.trim_matches('"'))))
            .collect(),
    )
}
