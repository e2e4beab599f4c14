//! What Ansible calls each system, and the families that it groups them in.

use crate::machine::{self, variable};

pub const OS_RELEASE: &str = "/etc/os-release";
const REDHAT_RELEASE: &str = "/etc/redhat-release";
pub const CENTOS_RELEASE: &str = "/etc/centos-release";
pub const ALPINE_RELEASE: &str = "/etc/alpine-release";
pub const ARCH_RELEASE: &str = "/etc/arch-release";

/// By `ID` in os-release: the name, the variety and the file.
const BY_ID: [(&str, &str, &str, &str); 13] = [
    ("alpine", "Alpine", "Alpine", ALPINE_RELEASE),
    ("amzn", "Amazon", "Amazon", OS_RELEASE),
    ("arch", "Archlinux", "Archlinux", OS_RELEASE),
    ("archarm", "Archlinux", "Archlinux", OS_RELEASE),
    ("debian", "Debian", "Debian", OS_RELEASE),
    ("deepin", "Deepin", "Debian", OS_RELEASE),
    ("devuan", "Devuan", "Debian", OS_RELEASE),
    ("flatcar", "Flatcar", "Flatcar", OS_RELEASE),
    ("kali", "Kali", "Debian", OS_RELEASE),
    ("linuxmint", "Linux Mint", "Debian", OS_RELEASE),
    ("raspbian", "Debian", "Debian", OS_RELEASE),
    ("ubuntu", "Ubuntu", "Debian", OS_RELEASE),
    ("uos", "Uos", "Debian", OS_RELEASE),
];

/// Each family's members, with commas between them. Any other system is a family of its own.
const FAMILIES: [(&str, &str); 3] = [
    (
        "Debian",
        "Ubuntu,Linux Mint,Linux Mint Debian Edition,Kali,Parrot,Devuan,Pop!_OS,KDE neon,Deepin,Uos,\
         Pardus GNU/Linux,Cumulus Linux",
    ),
    (
        "RedHat",
        "Fedora,CentOS,Rocky,AlmaLinux,OracleLinux,Amazon,CloudLinux,EuroLinux,Scientific,Virtuozzo,Alibaba,\
         TencentOS,MIRACLE,EulerOS,openEuler,Kylin Linux Advanced Server",
    ),
    ("Suse", "SLES,SLES_SAP,SLED,SL-Micro,openSUSE Leap,openSUSE Tumbleweed,openSUSE MicroOS"),
];

pub struct Identity {
    pub name: String,
    /// The kind of file that Ansible would know it by. Roles test this to find a system's relatives.
    pub variety: &'static str,
    pub file: &'static str,
}

impl Identity {
    pub fn find(os_release: &str) -> Self {
        let get = |name| variable(os_release, name).unwrap_or_default();
        let (id, own_name) = (get("ID").to_lowercase(), get("NAME"));
        let redhat_release = machine::read(REDHAT_RELEASE).unwrap_or_default();
        let known = BY_ID.iter().find(|(known, ..)| *known == id);
        let (name, variety, file) = match (known, redhat_release.split_whitespace().next()) {
            // Systems built on Arch keep its file, and Ansible calls them Arch.
            _ if machine::exists(ARCH_RELEASE) => ("Archlinux", "Archlinux", ARCH_RELEASE),
            _ if id == "ol" => ("OracleLinux", "OracleLinux", "/etc/oracle-release"),
            _ if own_name == "CentOS Stream" => ("CentOS", "CentOS", CENTOS_RELEASE),
            _ if own_name == "LMDE" => ("Linux Mint Debian Edition", "Debian", OS_RELEASE),
            _ if own_name.starts_with("Parrot") => ("Parrot", "Debian", OS_RELEASE),
            _ if get("VARIANT_ID") == "sles-sap" || is_sap_product() => ("SLES_SAP", "SUSE", OS_RELEASE),
            (Some(&(_, name, variety, file)), _) => (name, variety, file),
            _ if redhat_release.contains("Red Hat") => ("RedHat", "RedHat", REDHAT_RELEASE),
            (_, Some(first_word)) => (first_word, "RedHat", REDHAT_RELEASE),
            _ if os_release.to_lowercase().contains("suse") => (own_name, "SUSE", OS_RELEASE),
            _ => (if own_name.is_empty() { "OtherLinux" } else { own_name }, "NA", OS_RELEASE),
        };
        Self { name: name.to_owned(), variety, file }
    }

    pub fn family(&self) -> &str {
        let family =
            FAMILIES.iter().find(|(_, members)| members.split(',').any(|member| member == self.name));
        family.map_or(&self.name, |(family, _)| family)
    }
}

fn is_sap_product() -> bool {
    machine::linked_name("/etc/products.d/baseproduct").is_some_and(|product| product == "SLES_SAP.prod")
}
