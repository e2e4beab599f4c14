//! `pkg_mgr`, `service_mgr` and `systemd`.

use drover_files::{path, program};
use drover_sdk::{Map, Result, fs, map};

use crate::{Gathering, machine};

/// Each manager, its program, and the family whose own it is.
const PACKAGE_MANAGERS: [(&str, &str, &str); 11] = [
    ("apt", "/usr/bin/apt-get", "Debian"),
    ("atomic_container", "/run/ostree-booted", "RedHat"),
    ("dnf", "/usr/bin/dnf", "RedHat"),
    ("dnf", "/usr/bin/microdnf", "RedHat"),
    ("yum", "/usr/bin/yum", "RedHat"),
    ("zypper", "/usr/bin/zypper", "Suse"),
    ("pacman", "/usr/bin/pacman", "Archlinux"),
    ("apk", "/sbin/apk", "Alpine"),
    ("portage", "/usr/bin/emerge", "Gentoo"),
    ("opkg", "/bin/opkg", "OpenWrt"),
    ("xbps", "/usr/bin/xbps-install", "Void"),
];

/// A family's own manager wins, since others can be installed as mere tools.
pub fn packages(gathering: &Gathering) -> Result<Map> {
    let family = gathering.text("os_family");
    let installed = || PACKAGE_MANAGERS.iter().filter(|(_, program, _)| machine::exists(program));
    let own = installed().find(|(.., own_family)| *own_family == family);
    let name = match own.or_else(|| installed().next().filter(|_| family != "RedHat")) {
        _ if family == "Debian" => "apt",
        Some(("dnf", program, _)) if fs::real_path(program)?.ends_with("/dnf5") => "dnf5",
        Some((name, ..)) => name,
        None => "unknown",
    };
    Ok(map! { "pkg_mgr" => name })
}

pub fn services(_: &Gathering) -> Result<Map> {
    let first_process = machine::read("/proc/1/comm").unwrap_or_default();
    let name = match path::file_name(&first_process) {
        "procd" => "openwrt_init",
        "runit-init" => "runit",
        "svscan" => "svc",
        "openrc-init" => "openrc",
        // These say nothing: a shell is first in many containers.
        name if matches!(name, "" | "init") || name.ends_with("sh") => installed_service_manager(),
        name => name,
    };
    Ok(map! { "service_mgr" => name })
}

fn installed_service_manager() -> &'static str {
    let init_is_systemd =
        || fs::read_link("/sbin/init").is_ok_and(|init| path::file_name(&init) == "systemd");
    match () {
        () if is_systemd_running() => "systemd",
        () if machine::exists("/etc/init") && program::find("initctl").is_some() => "upstart",
        () if machine::exists("/sbin/openrc") => "openrc",
        () if init_is_systemd() && program::find("systemctl").is_some() => "systemd",
        () if machine::exists("/etc/init.d") => "sysvinit",
        () => "service",
    }
}

fn is_systemd_running() -> bool {
    machine::exists("/run/systemd/system") && program::find("systemctl").is_some()
}

pub fn systemd(_: &Gathering) -> Result<Map> {
    let output = is_systemd_running().then(|| machine::output("systemctl", &["--version"])).flatten();
    let Some(output) = output else { return Ok(Map::new()) };
    let version = output.split_whitespace().nth(1).and_then(|number| number.parse::<u32>().ok());
    Ok(map! { "systemd" => map! { "version" => version, "features" => output.lines().nth(1) } })
}
