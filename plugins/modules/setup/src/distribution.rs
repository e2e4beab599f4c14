//! `distribution*` and `os_family`.

use drover_sdk::{Map, Result, map};

use crate::Gathering;
use crate::machine::{self, variable};

const OS_RELEASE: &str = "/etc/os-release";
const REDHAT_RELEASE: &str = "/etc/redhat-release";
const CENTOS_RELEASE: &str = "/etc/centos-release";
const ARCH_RELEASE: &str = "/etc/arch-release";

/// By `ID` in os-release: Ansible's name, the family, and the "variety" of file that it credits.
const KNOWN: &[(&str, &str, &str, &str)] = &[
    ("almalinux", "AlmaLinux", "RedHat", "RedHat"),
    ("alpine", "Alpine", "Alpine", "Alpine"),
    ("amzn", "Amazon", "RedHat", "Amazon"),
    ("arch", "Archlinux", "Archlinux", "Archlinux"),
    ("centos", "CentOS", "RedHat", "RedHat"),
    ("cloudlinux", "CloudLinux", "RedHat", "RedHat"),
    ("debian", "Debian", "Debian", "Debian"),
    ("devuan", "Devuan", "Debian", "Debian"),
    ("fedora", "Fedora", "RedHat", "RedHat"),
    ("kali", "Kali", "Debian", "Debian"),
    ("linuxmint", "Linux Mint", "Debian", "Debian"),
    ("ol", "OracleLinux", "RedHat", "OracleLinux"),
    ("opensuse-leap", "openSUSE Leap", "Suse", "SUSE"),
    ("opensuse-tumbleweed", "openSUSE Tumbleweed", "Suse", "SUSE"),
    ("raspbian", "Debian", "Debian", "Debian"),
    ("rhel", "RedHat", "RedHat", "RedHat"),
    ("rocky", "Rocky", "RedHat", "RedHat"),
    ("sles", "SLES", "Suse", "SUSE"),
    ("ubuntu", "Ubuntu", "Debian", "Debian"),
];

pub fn gather(_: &Gathering) -> Result<Map> {
    Ok(identify(&machine::read))
}

pub fn os_release(read: &dyn Fn(&str) -> Option<String>) -> String {
    read(OS_RELEASE).or_else(|| read("/usr/lib/os-release")).unwrap_or_default()
}

fn identify(read: &dyn Fn(&str) -> Option<String>) -> Map {
    let text = os_release(read);
    let get = |name| variable(&text, name);
    // Systems built on Arch keep its file, and Ansible calls them Arch.
    let id = if read(ARCH_RELEASE).is_some() { "arch" } else { get("ID").unwrap_or_default() };
    let (name, family, mut variety) = names(id, &text);
    let version = version(id, get("VERSION_ID"), read).unwrap_or_else(|| "NA".to_owned());
    let mut release =
        get("VERSION_CODENAME").or(get("UBUNTU_CODENAME")).or(get("VERSION").and_then(in_brackets));
    if family == "Suse" {
        release = Some(version.split('.').nth(1).unwrap_or(if id == "sles" { "0" } else { "" }));
    } else if id == "centos" && get("NAME") == Some("CentOS Stream") {
        (release, variety) = (Some("Stream"), "CentOS");
    }
    let mut facts = map! {
        "distribution" => name,
        "distribution_version" => &version,
        "distribution_major_version" => version.split('.').next(),
        "distribution_release" => release.unwrap_or("NA"),
        "distribution_cpe_name" => get("CPE_NAME"),
        "os_family" => family,
    };
    facts.extend(minor_version(name, &version, read).map(|minor| ("distribution_minor_version", minor)));
    facts.extend(provenance(id, variety));
    facts
}

/// A system that isn't listed has its own name, and the family of the one that it says it is like.
fn names<'a>(id: &str, os_release: &'a str) -> (&'a str, &'a str, &'static str) {
    let find = |id: &str| KNOWN.iter().find(|(known, ..)| *known == id);
    if let Some((_, name, family, variety)) = find(id) {
        return (name, family, variety);
    }
    let name = variable(os_release, "NAME").unwrap_or("OtherLinux");
    let mut likes = variable(os_release, "ID_LIKE").unwrap_or_default().split_whitespace();
    let family = likes
        .find_map(|like| if like.contains("suse") { Some("Suse") } else { find(like).map(|known| known.2) });
    (name, family.unwrap_or(name), if family == Some("Suse") { "SUSE" } else { "NA" })
}

/// Debian and CentOS keep their point release out of os-release.
fn version(id: &str, version_id: Option<&str>, read: &dyn Fn(&str) -> Option<String>) -> Option<String> {
    let precise = match id {
        "debian" => {
            read("/etc/debian_version").filter(|text| version_id.is_none_or(|major| text.starts_with(major)))
        }
        "alpine" => read("/etc/alpine-release"),
        "centos" => read(CENTOS_RELEASE).and_then(|text| {
            let number =
                text.split_whitespace().find(|word| word.starts_with(|c: char| c.is_ascii_digit()))?;
            Some(number.split('.').take(2).collect::<Vec<_>>().join("."))
        }),
        _ => None,
    };
    precise.or(version_id.map(str::to_owned))
}

fn minor_version(name: &str, version: &str, read: &dyn Fn(&str) -> Option<String>) -> Option<String> {
    match name {
        "Debian" => Some(read("/etc/debian_version")?.split('.').nth(1)?.to_owned()),
        "Amazon" => Some(version.split('.').nth(1).unwrap_or("NA").to_owned()),
        _ => None,
    }
}

fn in_brackets(text: &str) -> Option<&str> {
    Some(text.split_once('(')?.1.split_once(')')?.0)
}

/// Which file Ansible would have read. Roles test the variety to find a system's relatives.
fn provenance(id: &str, variety: &str) -> Map {
    let path = match variety {
        "RedHat" => REDHAT_RELEASE,
        "CentOS" => CENTOS_RELEASE,
        "OracleLinux" => "/etc/oracle-release",
        "Archlinux" => ARCH_RELEASE,
        "Alpine" => "/etc/alpine-release",
        _ => OS_RELEASE,
    };
    let mut facts = map! { "distribution_file_path" => path, "distribution_file_variety" => variety };
    match id {
        "arch" => return facts,
        "rhel" => facts.insert("distribution_file_search_string", "Red Hat"),
        "ol" => facts.insert("distribution_file_search_string", "Oracle Linux"),
        _ => None,
    };
    facts.with("distribution_file_parsed", true)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[derive(serde::Deserialize)]
    struct System {
        files: BTreeMap<String, String>,
        facts: Map,
    }

    #[test]
    fn release_files_give_the_listed_facts_however_they_are_saved() {
        let systems: BTreeMap<String, System> =
            toml::from_str(include_str!("../tests/distributions.toml")).unwrap();
        let savings: [fn(&str) -> String; 4] = [
            str::to_owned,
            |text| text.replace('\n', "\r\n"),
            |text| text.replace('\n', " \n\n"),
            |text| text.replace('"', "'"),
        ];
        for (name, system) in systems {
            for save in savings {
                let mut facts =
                    identify(&|path| system.files.get(path).map(|text| save(text).trim().to_owned()));
                facts.retain(|_, value| !value.is_null());
                assert_eq!(facts, system.facts, "{name}");
            }
        }
    }
}
