//! The modules that wait: `wait_for`, `wait_for_connection`, `reboot` and `expect`.

mod connection;
mod drain;
mod expect;
mod reboot;
mod timer;
mod wait_for;

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: { "expect" => expect::expect, "wait_for" => wait_for::wait_for },
    controllers: { "reboot" => reboot::reboot, "wait_for_connection" => connection::wait_for_connection },
}
