//! The `copy`, `template` and `fetch` modules.
//!
//! On the controller, `copy` and `template` work out a file's contents and [`send`] them. The target
//! half of `copy` then [`install`]s them, as it does a file that is on the target already.

mod arguments;
mod content;
mod copy;
mod fetch;
mod install;
mod remote_source;
mod send;
mod template;
mod tree;

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: { "copy" => install::copy },
    controllers: { "copy" => copy::copy, "template" => template::template, "fetch" => fetch::fetch },
}
