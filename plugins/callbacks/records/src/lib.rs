//! The callbacks that write results to files.

mod folder;
mod junit;
mod tree;

drover_sdk::export! {
    manifest: "plugin.toml",
    callbacks: { "junit" => junit::Junit, "tree" => tree::Tree },
}
