//! `virtualization_*`: what this machine runs in, and what it can run.

use std::collections::BTreeSet;

use drover_sdk::{Map, Result, Value, map};

use crate::hardware::firmware;
use crate::{Gathering, machine};

/// A firmware value, what it contains, and the hypervisor that this gives away.
const FIRMWARE_SIGNS: [(&str, &str, &str); 23] = [
    ("sys_vendor", "oVirt", "oVirt"),
    ("product_family", "RHV", "RHV"),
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

/// Words of `/proc/cpuinfo`, and the hypervisor that they give away.
const PROCESSOR_SIGNS: [(&str, &str); 5] = [
    ("QEMU Virtual CPU", "kvm"),
    ("(emulated by qemu)", "kvm"),
    ("User Mode Linux", "uml"),
    ("PowerVM Lx86", "powervm_lx86"),
    ("IBM/S390", MAINFRAME),
];
const MAINFRAME: &str = "PR/SM";

pub fn gather(_: &Gathering) -> Result<Map> {
    let modules = machine::read("/proc/modules").unwrap_or_default();
    let is_loaded = |name: &str| modules.lines().any(|line| line.split(' ').next() == Some(name));
    let (containers, hypervisors, host_of) = (containers(), hypervisors(), hosted(&is_loaded));
    let (kind, role) = match (containers.first(), hypervisors.first(), host_of.first()) {
        (Some(kind), ..) => (kind.as_str(), "guest"),
        _ if machine::exists("/proc/xen") => ("xen", if is_xen_host() { "host" } else { "guest" }),
        (_, Some(&MAINFRAME), _) => (MAINFRAME, "LPAR"),
        (_, Some(kind), _) => (*kind, "guest"),
        _ if is_loaded("virtio") && !is_loaded("kvm") => ("kvm", "guest"),
        (.., Some(kind)) => (*kind, "host"),
        _ => ("NA", "NA"),
    };
    let mut guest_of = BTreeSet::from_iter(containers.iter().map(String::as_str).chain(hypervisors));
    guest_of.extend((!containers.is_empty()).then_some("container"));
    Ok(map! {
        "virtualization_type" => kind,
        "virtualization_role" => role,
        "virtualization_tech_guest" => Value::from_iter(guest_of),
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

/// The most telling sign comes first.
fn hypervisors() -> Vec<&'static str> {
    let values = ["sys_vendor", "product_name", "product_family", "bios_vendor"]
        .map(|name| (name, firmware::read(name).unwrap_or_default()));
    let shows = |name, sign| values.iter().any(|(own, value)| *own == name && value.contains(sign));
    let by_firmware =
        FIRMWARE_SIGNS.iter().filter(|(name, sign, _)| shows(*name, *sign)).map(|(.., kind)| *kind);
    let processors = machine::read("/proc/cpuinfo").unwrap_or_default();
    let by_processor =
        PROCESSOR_SIGNS.iter().filter(|(sign, _)| processors.contains(sign)).map(|(_, kind)| *kind);
    by_firmware.chain(by_processor).collect()
}

fn hosted(is_loaded: &dyn Fn(&str) -> bool) -> Vec<&'static str> {
    let signs = [
        is_xen_host().then_some("xen"),
        machine::exists("/proc/bc").then_some("openvz"),
        // Ansible counts virtio here, though it is a guest's driver.
        (machine::exists("/dev/kvm") || is_loaded("kvm") || is_loaded("virtio")).then_some("kvm"),
        is_loaded("vboxdrv").then_some("virtualbox"),
    ];
    signs.into_iter().flatten().collect()
}

fn is_xen_host() -> bool {
    machine::read("/proc/xen/capabilities").is_some_and(|capabilities| capabilities.contains("control_d"))
}
