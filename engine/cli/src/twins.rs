//! The executable answers to the names of Ansible's commands, when it is linked under them.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::Arc;

use drover_runner::ANSIBLE_VERSION;
use drover_settings::{Environment, Survey};
use drover_value::{Result, Warn};

pub const TWINS: [(&str, &str); 6] = [
    ("ansible", "run"),
    ("ansible-config", "config"),
    ("ansible-galaxy", "galaxy"),
    ("ansible-inventory", "inventory"),
    ("ansible-playbook", "playbook"),
    ("ansible-vault", "vault"),
];

/// The command line as if it had been given to `drover`.
pub fn arguments(given: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut words = Vec::from_iter(given);
    let name = words.first().and_then(|program| Path::new(program).file_name()).unwrap_or_default();
    if let Some((_, command)) = TWINS.iter().find(|(twin, _)| name == *twin) {
        words.splice(..1, ["drover", command].map(OsString::from));
    }
    words
}

pub fn asks_version(words: &[OsString]) -> bool {
    matches!(words, [_, command, flag] if flag == "--version" && TWINS.iter().any(|(_, own)| command == own))
}

/// Tools read the first line to learn what they may ask for.
pub fn version(command: &OsStr) -> Result<Vec<String>> {
    let twin = TWINS.iter().find(|(_, own)| command == *own).map_or("ansible", |(twin, _)| twin);
    let file = Survey::take(&Environment::of_process()?, &[], &(Arc::new(drop) as Warn))?.file;
    Ok(vec![
        format!("{twin} [core {}]", ANSIBLE_VERSION.map(|part| part.to_string()).join(".")),
        format!("  config file = {}", file.map_or("None".into(), |path| path.display().to_string())),
        format!("  drover version = {}", env!("CARGO_PKG_VERSION")),
    ])
}
