//! The names by which storage networks know this machine.

use drover_files::wildcard;
use drover_sdk::{Map, Result, Value, map};

use crate::Gathering;
use crate::machine::{self, field};

pub fn iscsi(_: &Gathering) -> Result<Map> {
    let text = machine::read("/etc/iscsi/initiatorname.iscsi").unwrap_or_default();
    Ok(map! { "iscsi_iqn" => field(&text, '=', "InitiatorName").unwrap_or_default() })
}

pub fn nvme(_: &Gathering) -> Result<Map> {
    let text = machine::read("/etc/nvme/hostnqn").unwrap_or_default();
    Ok(map! { "hostnqn" => text.lines().find(|line| line.starts_with("nqn.")).unwrap_or_default() })
}

pub fn fibre_channel(_: &Gathering) -> Result<Map> {
    let names = wildcard::find("/sys/class/fc_host", "*/port_name")
        .into_iter()
        .filter_map(|path| machine::read(&path));
    Ok(
        map! { "fibre_channel_wwn" => Value::from_iter(names.map(|name| name.trim_start_matches("0x").to_owned())) },
    )
}
