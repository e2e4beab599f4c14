//! What the firmware's SMBIOS tables say of the machine.

use drover_files::Tool;
use drover_sdk::Map;

use crate::machine;

/// Each fact, with its file in sysfs and its keyword for `dmidecode`.
const FACTS: [(&str, &str, &str); 18] = [
    ("bios_date", "bios_date", "bios-release-date"),
    ("bios_vendor", "bios_vendor", "bios-vendor"),
    ("bios_version", "bios_version", "bios-version"),
    ("board_asset_tag", "board_asset_tag", "baseboard-asset-tag"),
    ("board_name", "board_name", "baseboard-product-name"),
    ("board_serial", "board_serial", "baseboard-serial-number"),
    ("board_vendor", "board_vendor", "baseboard-manufacturer"),
    ("board_version", "board_version", "baseboard-version"),
    ("chassis_asset_tag", "chassis_asset_tag", "chassis-asset-tag"),
    ("chassis_serial", "chassis_serial", "chassis-serial-number"),
    ("chassis_vendor", "chassis_vendor", "chassis-manufacturer"),
    ("chassis_version", "chassis_version", "chassis-version"),
    ("form_factor", "chassis_type", "chassis-type"),
    ("product_name", "product_name", "system-product-name"),
    ("product_serial", "product_serial", "system-serial-number"),
    ("product_uuid", "product_uuid", "system-uuid"),
    ("product_version", "product_version", "system-version"),
    ("system_vendor", "sys_vendor", "system-manufacturer"),
];

const TABLES: &str = "/sys/devices/virtual/dmi/id";

/// SMBIOS's chassis types, from 0.
const FORM_FACTORS: &str = "Unknown,Other,Unknown,Desktop,Low Profile Desktop,Pizza Box,Mini Tower,Tower,Portable,\
    Laptop,Notebook,Hand Held,Docking Station,All In One,Sub Notebook,Space-saving,Lunch Box,Main Server Chassis,\
    Expansion Chassis,Sub Chassis,Bus Expansion Chassis,Peripheral Chassis,RAID Chassis,Rack Mount Chassis,\
    Sealed-case PC,Multi-system,CompactPCI,AdvancedTCA,Blade,Blade Enclosure,Tablet,Convertible,Detachable,\
    IoT Gateway,Embedded PC,Mini PC,Stick PC";

pub fn gather() -> Map {
    let is_in_sysfs = machine::exists(&format!("{TABLES}/product_name"));
    let dmidecode = if is_in_sysfs { None } else { Tool::find("dmidecode") };
    let facts = FACTS.into_iter().map(|(fact, file, keyword)| {
        let value = match &dmidecode {
            Some(dmidecode) => decode(dmidecode, keyword),
            None if fact == "form_factor" => read(file).map(|number| form_factor(&number)),
            None => read(file),
        };
        (fact, value.unwrap_or_else(|| "NA".to_owned()))
    });
    facts.collect()
}

pub fn read(file: &str) -> Option<String> {
    machine::read(&format!("{TABLES}/{file}")).filter(|text| !text.is_empty())
}

fn decode(dmidecode: &Tool, keyword: &str) -> Option<String> {
    let output = machine::output_of(dmidecode, &["-s", keyword])?;
    Some(output.lines().filter(|line| !line.starts_with('#')).collect())
}

fn form_factor(number: &str) -> String {
    let name = number.parse().ok().and_then(|index| FORM_FACTORS.split(',').nth(index));
    name.map_or_else(|| format!("unknown ({number})"), str::to_owned)
}
