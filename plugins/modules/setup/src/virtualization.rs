//! `virtualization_*`: what this machine runs in, and what it can run.

use std::collections::BTreeSet;

use drover_sdk::{Map, Result, Value, map};

use crate::machine;
use crate::{Gathering, hardware};

/// A firmware value, what it contains, and the hypervisor that this gives away. The first counts.
const FIRMWARE_SIGNS: [(&str, &str, &str); 22] = [
    ("sys_vendor", "oVirt", "oVirt"),
    ("product_name", "RHEV Hypervisor", "RHEV"),
    ("product_name", "KVM", "kvm"),
    ("product_name", "Bochs", "kvm"),
    ("product_name", "AHV", "kvm"),
    ("product_name", "VMware", "VMware"),
    ("product_name", "OpenStack", "openstack"),
    ("bios_vendor", "Xen", "xen"),
    ("bios_vendor", "innotek GmbH", "virtualbox"),
    ("bios_vendor", "Amazon EC2", "kvm"),
    ("bios_vendor", "DigitalOcean", "kvm"),
    ("bios_vendor", "Hetzner", "kvm"),
    ("sys_vendor", "QEMU", "kvm"),
    ("sys_vendor", "Amazon EC2", "kvm"),
    ("sys_vendor", "DigitalOcean", "kvm"),
    ("sys_vendor", "Google", "kvm"),
    ("sys_vendor", "Scaleway", "kvm"),
    ("sys_vendor", "Nutanix", "kvm"),
    ("sys_vendor", "KubeVirt", "KubeVirt"),
    ("sys_vendor", "Microsoft Corporation", "VirtualPC"),
    ("sys_vendor", "Parallels", "parallels"),
    ("sys_vendor", "OpenStack", "openstack"),
];

pub fn gather(_: &Gathering) -> Result<Map> {
    let (mut guest_of, host_of) = (containers(), hosted());
    let is_container = !guest_of.is_empty();
    guest_of.extend(hypervisor().map(str::to_owned));
    let (kind, role) = match (guest_of.first(), host_of.first()) {
        (Some(kind), _) => (kind.as_str(), "guest"),
        (None, Some(kind)) => (*kind, "host"),
        (None, None) => ("NA", "NA"),
    };
    let technologies = guest_of.iter().map(String::as_str).chain(is_container.then_some("container"));
    Ok(map! {
        "virtualization_type" => kind,
        "virtualization_role" => role,
        "virtualization_tech_guest" => Value::from_iter(BTreeSet::from_iter(technologies)),
        "virtualization_tech_host" => host_of,
    })
}

/// The most telling sign comes first.
fn containers() -> Vec<String> {
    let groups = machine::read("/proc/1/cgroup").unwrap_or_default();
    let environment = machine::read("/proc/1/environ").unwrap_or_default();
    let announced = environment.split('\0').find_map(|variable| variable.strip_prefix("container="));
    let announced = announced.map(|name| if matches!(name, "lxc" | "podman") { name } else { "container" });
    let systemd_says = machine::read("/run/systemd/container");
    let signs = [
        (groups.contains("/docker/") || groups.contains("/docker-")).then_some("docker"),
        (groups.contains("/lxc/") || groups.contains("/machine.slice/machine-lxc")).then_some("lxc"),
        groups.contains("/system.slice/containerd.service").then_some("containerd"),
        announced,
        (machine::exists("/proc/vz") && !machine::exists("/proc/bc") && !machine::exists("/proc/lve"))
            .then_some("openvz"),
        systemd_says.as_deref(),
        machine::exists("/.dockerenv").then_some("docker"),
    ];
    signs.into_iter().flatten().map(str::to_owned).collect()
}

fn hypervisor() -> Option<&'static str> {
    if machine::exists("/proc/xen") {
        return (!is_xen_host()).then_some("xen");
    }
    let firmware = ["sys_vendor", "product_name", "bios_vendor"].map(|name| (name, hardware::firmware(name)));
    let shows = |name, sign| firmware.iter().any(|(own, value)| *own == name && value.contains(sign));
    let by_firmware =
        FIRMWARE_SIGNS.iter().find(|(name, sign, _)| shows(*name, *sign)).map(|(.., kind)| *kind);
    by_firmware.or_else(|| machine::read("/proc/cpuinfo")?.contains("QEMU Virtual CPU").then_some("kvm"))
}

fn hosted() -> Vec<&'static str> {
    let signs = [
        is_xen_host().then_some("xen"),
        machine::exists("/proc/bc").then_some("openvz"),
        machine::exists("/dev/kvm").then_some("kvm"),
        machine::exists("/sys/module/vboxdrv").then_some("virtualbox"),
    ];
    signs.into_iter().flatten().collect()
}

fn is_xen_host() -> bool {
    machine::read("/proc/xen/capabilities").is_some_and(|capabilities| capabilities.contains("control_d"))
}
