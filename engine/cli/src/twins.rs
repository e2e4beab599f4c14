//! The executable answers to the names of Ansible's commands, when it is linked under them.

use std::ffi::OsString;
use std::path::Path;

const TWINS: [(&str, &str); 2] = [("ansible", "run"), ("ansible-playbook", "playbook")];

/// The command line as if it had been given to `drover`.
pub fn arguments(given: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut words = Vec::from_iter(given);
    let name = words.first().and_then(|program| Path::new(program).file_name()).unwrap_or_default();
    if let Some((_, command)) = TWINS.iter().find(|(twin, _)| name == *twin) {
        words.splice(..1, ["drover", command].map(OsString::from));
    }
    words
}
