//! The `git` and `subversion` modules, which work through the target's own clients.

mod client;
mod git;
mod subversion;

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: { "git" => git::git, "subversion" => subversion::subversion },
}
