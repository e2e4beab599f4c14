//! SELinux, AppArmor, capabilities, FIPS and the SSH host keys.

use drover_sdk::{Map, Result, Value, map};

use crate::Gathering;
use crate::machine::{self, field, variable};

pub fn selinux(_: &Gathering) -> Result<Map> {
    let status = match machine::read("/sys/fs/selinux/enforce") {
        None => map! { "status" => "disabled" },
        Some(enforce) => {
            let config = machine::read("/etc/selinux/config").unwrap_or_default();
            map! {
                "status" => "enabled",
                "mode" => if enforce == "1" { "enforcing" } else { "permissive" },
                "config_mode" => variable(&config, "SELINUX").unwrap_or("unknown"),
                "type" => variable(&config, "SELINUXTYPE").unwrap_or("unknown"),
                "policyvers" => machine::read("/sys/fs/selinux/policyvers").and_then(|text| text.parse::<u32>().ok()),
            }
        }
    };
    // Roles read the second as "the first can be trusted".
    Ok(map! { "selinux" => status, "selinux_python_present" => true })
}

pub fn apparmor(_: &Gathering) -> Result<Map> {
    let status = if machine::exists("/sys/kernel/security/apparmor") { "enabled" } else { "disabled" };
    Ok(map! { "apparmor" => map! { "status" => status } })
}

/// As in Ansible, the list is what `capsh` prints after the first `=`, cut at the commas.
pub fn capabilities(_: &Gathering) -> Result<Map> {
    let output = machine::output("capsh", &["--print"]).unwrap_or_default();
    let (enforced, list) = match field(&output, ':', "Current") {
        None => ("N/A", Value::from("N/A")),
        Some("=ep") => ("False", Value::List(Vec::new())),
        Some(current) => {
            ("True", current.split('=').nth(1).unwrap_or_default().split(',').map(str::trim).collect())
        }
    };
    Ok(map! { "system_capabilities_enforced" => enforced, "system_capabilities" => list })
}

pub fn fips(_: &Gathering) -> Result<Map> {
    Ok(map! { "fips" => machine::read("/proc/sys/crypto/fips_enabled").is_some_and(|flag| flag == "1") })
}

pub fn host_keys(_: &Gathering) -> Result<Map> {
    let mut facts = Map::new();
    for algorithm in ["dsa", "rsa", "ecdsa", "ed25519"] {
        let read_in = |directory| machine::read(&format!("{directory}/ssh_host_{algorithm}_key.pub"));
        let text = ["/etc/ssh", "/etc/openssh"].into_iter().find_map(read_in).unwrap_or_default();
        let name = format!("ssh_host_key_{algorithm}_public");
        facts.extend([format!("{name}_keytype"), name].into_iter().zip(text.split_whitespace()));
    }
    Ok(facts)
}
