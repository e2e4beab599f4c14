//! The subsets of facts, and which of them `gather_subset` asks for.

use drover_sdk::{Map, Result, error};

use crate::{
    Gathering, date_time, distribution, dns, foreign, hardware, kernel, local, lsb, managers, network,
    platform, security, user, virtualization,
};

pub struct Subset {
    pub name: &'static str,
    pub gather: fn(&Gathering) -> Result<Map>,
    /// What the names of its facts start with.
    pub prefix: &'static str,
    is_in_min: bool,
    /// Other names that ask for it, with spaces between them.
    aliases: &'static str,
    /// The subsets that come with it. They are earlier in the list.
    needs: &'static str,
}

const SUBSETS: &[Subset] = &[
    min("platform", platform::gather).also("system kernel kernel_version machine python_version architecture machine_id"),
    min("distribution", distribution::gather)
        .also("distribution_version distribution_release distribution_major_version distribution_cpe_name os_family"),
    min("apparmor", security::apparmor),
    min("caps", security::capabilities).also("system_capabilities system_capabilities_enforced"),
    min("cmdline", kernel::command_line),
    min("date_time", date_time::gather),
    min("dns", dns::gather),
    min("env", user::environment),
    min("fips", security::fips),
    min("local", local::gather),
    min("lsb", lsb::gather),
    min("pkg_mgr", managers::packages).needs("distribution"),
    min("python", platform::python),
    min("selinux", security::selinux),
    min("service_mgr", managers::services).needs("platform distribution"),
    min("ssh_pub_keys", security::host_keys).also(
        "ssh_host_pub_keys ssh_host_key_dsa_public ssh_host_key_rsa_public ssh_host_key_ecdsa_public \
         ssh_host_key_ed25519_public",
    ),
    min("user", user::gather).also(
        "user_id user_uid user_gid user_gecos user_dir user_shell real_user_id effective_user_id effective_group_ids",
    ),
    extra("chroot", kernel::chroot).also("is_chroot"),
    extra("fibre_channel_wwn", hardware::adapters::fibre_channel),
    extra("hardware", hardware::gather).also("processor processor_cores processor_count mounts devices").needs("platform"),
    extra("iscsi", hardware::adapters::iscsi),
    extra("loadavg", kernel::load_average),
    extra("network", network::gather)
        .also("interfaces default_ipv4 default_ipv6 all_ipv4_addresses all_ipv6_addresses")
        .needs("platform distribution"),
    extra("nvme", hardware::adapters::nvme),
    extra("systemd", managers::systemd),
    extra("virtual", virtualization::gather)
        .also("virtualization_type virtualization_role virtualization_tech_guest virtualization_tech_host"),
    Subset { prefix: "facter", ..extra("facter", foreign::facter) },
    Subset { prefix: "ohai", ..extra("ohai", foreign::ohai) },
];

const fn min(name: &'static str, gather: fn(&Gathering) -> Result<Map>) -> Subset {
    Subset { is_in_min: true, ..extra(name, gather) }
}

const fn extra(name: &'static str, gather: fn(&Gathering) -> Result<Map>) -> Subset {
    Subset { name, gather, prefix: "ansible", is_in_min: false, aliases: "", needs: "" }
}

impl Subset {
    const fn also(self, aliases: &'static str) -> Self {
        Self { aliases, ..self }
    }

    const fn needs(self, needs: &'static str) -> Self {
        Self { needs, ..self }
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        self.aliases.split_whitespace().chain([self.name])
    }
}

/// What is asked for by name is gathered whatever else is left out.
pub fn choose(requests: &[String]) -> Result<Vec<&'static Subset>> {
    requests.iter().filter(|request| !request.starts_with('!')).try_for_each(|name| check(name))?;
    let has = |name: &str| requests.iter().any(|request| request == name);
    let is_wanted = |subset: &&Subset| {
        // In Ansible `!min` strikes out only the subsets' own names, so `all` still finds their aliases.
        let is_in_all = !subset.is_in_min || !subset.aliases.is_empty();
        let is_implied = subset.is_in_min && !has("!min") || is_in_all && has("all") && !has("!all");
        subset.names().any(has) || is_implied && !has(&format!("!{}", subset.name))
    };
    let wanted = SUBSETS.iter().filter(is_wanted);
    let names: Vec<_> =
        wanted.flat_map(|subset| subset.needs.split_whitespace().chain([subset.name])).collect();
    Ok(SUBSETS.iter().filter(|subset| names.contains(&subset.name)).collect())
}

fn check(name: &str) -> Result<()> {
    let mut known: Vec<_> = SUBSETS.iter().flat_map(Subset::names).chain(["all"]).collect();
    if name == "min" || known.contains(&name) {
        return Ok(());
    }
    known.sort_unstable();
    Err(error!("Bad subset '{name}' given to Ansible. gather_subset options allowed: {}", known.join(", ")))
}
