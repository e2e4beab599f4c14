//! The callbacks that add times to the stdout callback's lines.

mod profile;
mod summary;
mod time;
mod timer;

drover_sdk::export! {
    manifest: "plugin.toml",
    callbacks: { "profile_tasks" => profile::Profile, "timer" => timer::Timer },
}
