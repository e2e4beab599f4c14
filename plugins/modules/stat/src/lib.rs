//! The `stat` and `slurp` modules.

mod slurp;
mod stat;

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: { "stat" => stat::stat, "slurp" => slurp::slurp },
}
