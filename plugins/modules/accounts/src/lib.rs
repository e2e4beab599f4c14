//! The `user` and `group` modules. They plan [`step`]s for the shadow utilities or, with `local`, for libuser.

mod amendments;
mod database;
mod group;
mod home;
mod libuser;
mod password;
mod shadow_utils;
mod ssh_key;
mod step;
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
