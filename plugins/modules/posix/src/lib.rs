//! The modules of the collection `ansible.posix`.

mod acl;
mod authorized_key;
mod mount;
mod synchronize;
mod sysctl;

use drover_sdk::{Result, error};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Absent,
    Present,
}

/// In a file of one entry a line, a line break would start an entry that the task didn't name.
fn require_one_line(parameter: &str, text: &str) -> Result<()> {
    if text.contains(['\n', '\r']) {
        return Err(error!("{parameter} must be one line").hint("remove the line break, as `trim` does"));
    }
    Ok(())
}

/// A path that no program can take for an option.
fn operand(path: &str) -> String {
    if path.starts_with('-') { format!("./{path}") } else { path.to_owned() }
}

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: {
        "acl" => acl::acl,
        "authorized_key" => authorized_key::authorized_key,
        "mount" => mount::mount,
        "synchronize" => synchronize::on_target,
        "sysctl" => sysctl::sysctl,
    },
    controllers: { "mount" => mount::hide_options, "synchronize" => synchronize::synchronize },
}
