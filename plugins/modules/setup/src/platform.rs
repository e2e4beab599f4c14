//! The kernel, the architecture and the host's names; and Python, where there is one.

use drover_sdk::process::Command;
use drover_sdk::{Map, Result, Value, fs, map, system};

use crate::{Gathering, dns, machine};

const PYTHONS: [&str; 4] =
    ["/usr/bin/python3", "/usr/libexec/platform-python", "/usr/local/bin/python3", "/usr/bin/python"];

pub fn gather(_: &Gathering) -> Result<Map> {
    let kernel = system::kernel();
    let fqdn = dns::fully_qualified(&kernel.node_name);
    let is_64_bit = is_userspace_64_bit().unwrap_or(kernel.machine.contains("64"));
    let is_32_bit_x86 = matches!(kernel.machine.as_str(), "i386" | "i486" | "i586" | "i686");
    let mut facts = map! {
        "system" => kernel.system,
        "kernel" => kernel.release,
        "kernel_version" => kernel.version,
        "machine" => &kernel.machine,
        "architecture" => if is_32_bit_x86 { "i386" } else { &kernel.machine },
        "userspace_bits" => if is_64_bit { "64" } else { "32" },
        "nodename" => &kernel.node_name,
        "hostname" => kernel.node_name.split('.').next(),
        "domain" => fqdn.split_once('.').map_or("", |(_, domain)| domain),
        "fqdn" => &fqdn,
    };
    if is_32_bit_x86 || kernel.machine == "x86_64" {
        facts.insert("userspace_architecture", if is_64_bit { "x86_64" } else { "i386" });
    }
    let mut ids = ["/var/lib/dbus/machine-id", "/etc/machine-id"].into_iter().filter_map(machine::read);
    facts.extend(ids.find(|id| !id.is_empty()).map(|id| ("machine_id", id)));
    facts.extend(find_python().map(|(_, version)| ("python_version", version)));
    Ok(facts)
}

/// From the class byte of the shell's ELF header.
fn is_userspace_64_bit() -> Option<bool> {
    let mut header = [0; 5];
    std::io::Read::read_exact(&mut fs::File::open("/bin/sh").ok()?, &mut header).ok()?;
    header.starts_with(b"\x7fELF").then_some(header[4] == 2)
}

/// drover needs no Python, but roles choose packages by its version.
pub fn python(gathering: &Gathering) -> Result<Map> {
    let known = Some(gathering.text("python_version")).filter(|version| !version.is_empty());
    let found =
        known.map(str::to_owned).and_then(|version| Some((python_path()?, version))).or_else(find_python);
    let Some((executable, version)) = found else { return Ok(Map::new()) };
    let mut numbers =
        version.split(|c: char| !c.is_ascii_digit()).map(|digits| digits.parse().unwrap_or(0_u32));
    let [major, minor, micro] = std::array::from_fn(|_| Value::from(numbers.next().unwrap_or(0)));
    let parts = map! { "major" => major, "minor" => minor, "micro" => micro, "releaselevel" => "final", "serial" => 0 };
    let version_info: Value = parts.values().collect();
    let python = map! {
        "version" => parts,
        "version_info" => version_info,
        "executable" => executable,
        "has_sslcontext" => true,
        "type" => "cpython",
    };
    Ok(map! { "python" => python })
}

fn python_path() -> Option<&'static str> {
    PYTHONS.into_iter().find(|path| machine::exists(path))
}

/// With `-V` the interpreter answers before it starts up. Python 2 answers on stderr.
fn find_python() -> Option<(&'static str, String)> {
    let path = python_path()?;
    let output = Command::new(path).argument("-V").run().ok()?;
    let text = String::from_utf8([output.stdout, output.stderr].concat()).ok()?;
    Some((path, text.strip_prefix("Python ")?.split_whitespace().next()?.to_owned()))
}
