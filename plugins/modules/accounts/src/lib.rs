//! The `user` and `group` modules.

mod group;
mod home;
mod shadow;
mod ssh_key;
mod tool;
mod user;

use serde::Deserialize;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Absent,
    Present,
}

impl State {
    fn name(self) -> &'static str {
        if self == Self::Absent { "absent" } else { "present" }
    }
}

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: { "group" => group::group, "user" => user::user },
}
