//! The manual's page on settings, made from the tables.

use crate::declare::{declarations, harmless, refusals};
use crate::read::label;

/// The text of `docs/settings.md`.
pub fn reference() -> String {
    let mut page = include_str!("reference.md").to_owned();

    page += "\n## Settings that take effect\n\n";
    page += "| In the file | In the environment | Default | Meaning |\n| --- | --- | --- | --- |\n";
    for setting in declarations() {
        let default =
            if setting.default.is_empty() { String::new() } else { format!("`{}`", setting.default) };
        page += &format!("| {} | {default} |{} |\n", cells(setting.names), setting.description);
    }

    page += "\n## Settings that are refused\n\n";
    page += "These would change what a run does, and drover doesn't implement them. Any value but the one\n";
    page +=
        "shown is an error. To keep a file as it is for Ansible, override the key in the environment.\n\n";
    page += "| In the file | In the environment | May be set to |\n| --- | --- | --- |\n";
    for (names, allowed) in refusals() {
        page += &format!("| {} | {} |\n", cells(names), allowed.describe());
    }

    page += "\n## Settings that are let through\n";
    for group in harmless() {
        page += &format!("\n{}\n\n| In the file | In the environment |\n| --- | --- |\n", group.reason);
        page.extend(group.settings.iter().map(|names| format!("| {} |\n", cells(names))));
    }
    page
}

/// The names in the file and those in the environment, as two cells of a table.
fn cells(names: &str) -> String {
    let cell = |in_file: bool| {
        let names = names.split_whitespace().filter(|name| name.contains('.') == in_file);
        names.map(|name| format!("`{}`", label(name))).collect::<Vec<_>>().join(", ")
    };
    format!("{} | {}", cell(true), cell(false))
}
