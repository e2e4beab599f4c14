//! Finds out which service manager the target has.

use drover_files::{path, program};
use drover_sdk::fs::{self, Links};
use drover_sdk::{Result, error};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manager {
    Systemd,
    Sysvinit,
    /// One without a module of its own, such as OpenRC or a container's first process.
    Other,
}

impl Manager {
    pub fn named(name: &str) -> Result<Self> {
        let name = name.to_lowercase();
        let short =
            ["ansible.builtin.", "ansible.legacy."].iter().find_map(|prefix| name.strip_prefix(prefix));
        match short.unwrap_or(&name) {
            "auto" => Self::detect(),
            "systemd" | "systemd_service" => Ok(Self::Systemd),
            "sysvinit" => Ok(Self::Sysvinit),
            "openwrt_init" | "procd" | "runit" | "runit-init" | "svc" | "svscan" => Err(unsupported(&name)),
            other if other.contains('.') => Err(unsupported(other)),
            _ => Ok(Self::Other),
        }
    }

    /// Agrees with the fact `service_mgr`.
    fn detect() -> Result<Self> {
        match first_process().as_str() {
            name if matches!(name, "" | "init") || name.ends_with("sh") => Ok(Self::installed()),
            name if name == "auto" || name.contains('.') => Ok(Self::Other),
            name => Self::named(name),
        }
    }

    fn installed() -> Self {
        let init_is_systemd =
            fs::read_link("/sbin/init").is_ok_and(|init| path::file_name(&init) == "systemd");
        if is_systemd_running() {
            Self::Systemd
        } else if has_upstart() || exists("/sbin/openrc") {
            Self::Other
        } else if init_is_systemd && program::find("systemctl").is_some() {
            Self::Systemd
        } else if exists("/etc/init.d") {
            Self::Sysvinit
        } else {
            Self::Other
        }
    }
}

pub fn unsupported(manager: &str) -> drover_sdk::Error {
    error!("the service manager '{manager}' is not supported").hint("run its own tool with `command`")
}

pub fn is_systemd_running() -> bool {
    (exists("/run/systemd/system") || first_process() == "systemd") && program::find("systemctl").is_some()
}

pub fn has_upstart() -> bool {
    exists("/etc/init") && program::find("initctl").is_some()
}

pub fn exists(path: &str) -> bool {
    fs::stat(path, Links::Follow).is_ok()
}

fn first_process() -> String {
    String::from_utf8_lossy(&fs::read("/proc/1/comm").unwrap_or_default()).trim().to_owned()
}
