//! `distribution*` and `os_family`.

mod names;

use drover_sdk::{Map, Result, map};

use self::names::{ALPINE_RELEASE, ARCH_RELEASE, CENTOS_RELEASE, Identity, OS_RELEASE};
use crate::Gathering;
use crate::machine::{self, variable};

const DEBIAN_VERSION: &str = "/etc/debian_version";

pub fn gather(_: &Gathering) -> Result<Map> {
    let text = os_release();
    let identity = Identity::find(&text);
    let version = version(&identity.name, &text).unwrap_or_else(|| "NA".to_owned());
    let mut facts = map! {
        "distribution" => &identity.name,
        "distribution_version" => &version,
        "distribution_major_version" => version.split('.').next(),
        "distribution_release" => release(&identity, &version, &text).as_deref().unwrap_or("NA"),
        "distribution_cpe_name" => variable(&text, "CPE_NAME"),
        "os_family" => identity.family(),
    };
    facts.extend(minor_version(&identity.name, &version).map(|minor| ("distribution_minor_version", minor)));
    facts.extend(provenance(&identity));
    Ok(facts)
}

pub fn os_release() -> String {
    machine::read(OS_RELEASE).or_else(|| machine::read("/usr/lib/os-release")).unwrap_or_default()
}

/// Debian and CentOS keep their point release out of os-release.
fn version(name: &str, os_release: &str) -> Option<String> {
    let stated = variable(os_release, "VERSION_ID");
    let precise = match (name, variable(os_release, "ID")) {
        ("Debian", Some("debian")) => {
            machine::read(DEBIAN_VERSION).filter(|text| stated.is_none_or(|major| text.starts_with(major)))
        }
        ("Alpine", _) => machine::read(ALPINE_RELEASE),
        ("CentOS", _) => machine::read(CENTOS_RELEASE).and_then(|text| {
            let number =
                text.split_whitespace().find(|word| word.starts_with(|c: char| c.is_ascii_digit()))?;
            Some(Vec::from_iter(number.split('.').take(2)).join("."))
        }),
        _ => None,
    };
    precise.or(stated.map(str::to_owned))
}

fn minor_version(name: &str, version: &str) -> Option<String> {
    match name {
        "Debian" => Some(machine::read(DEBIAN_VERSION)?.split('.').nth(1)?.to_owned()),
        "Amazon" => Some(version.split('.').nth(1).unwrap_or("NA").to_owned()),
        _ => None,
    }
}

/// A code name, or on SUSE the number of the service pack.
fn release(identity: &Identity, version: &str, os_release: &str) -> Option<String> {
    let get = |name| variable(os_release, name);
    let service_pack = version.split('.').nth(1);
    let stated = match identity.variety {
        "CentOS" => Some("Stream"),
        "SUSE" if identity.name.starts_with("openSUSE") => service_pack.or(Some("")),
        "SUSE" if os_release.contains("Enterprise") => service_pack.or(Some("0")),
        _ => get("VERSION_CODENAME").or(get("UBUNTU_CODENAME")).or(get("VERSION").and_then(in_brackets)),
    };
    match stated {
        None if identity.variety == "RedHat" => {
            in_brackets(&machine::read(identity.file)?).map(str::to_owned)
        }
        stated => stated.map(str::to_owned),
    }
}

fn in_brackets(text: &str) -> Option<&str> {
    Some(text.split_once('(')?.1.split_once(')')?.0)
}

fn provenance(identity: &Identity) -> Map {
    let mut facts =
        map! { "distribution_file_path" => identity.file, "distribution_file_variety" => identity.variety };
    let sought = match identity.name.as_str() {
        "RedHat" => Some("Red Hat"),
        "OracleLinux" => Some("Oracle Linux"),
        _ => None,
    };
    facts.extend(sought.map(|text| ("distribution_file_search_string", text)));
    facts.extend((identity.file != ARCH_RELEASE).then_some(("distribution_file_parsed", true)));
    facts
}
