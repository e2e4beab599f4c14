//! The `unarchive` module.
//!
//! The controller half [`send`]s the archive. The target half, [`unarchive`], has [`tar`] or [`zip`] list
//! and compare it, proves its [`containment`], extracts it, and sets the [`attributes`].

mod archive;
mod arguments;
mod attributes;
mod containment;
mod send;
mod source;
mod tar;
mod tar_listing;
mod unarchive;
mod zip;
mod zip_comparison;
mod zip_listing;

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: { "unarchive" => unarchive::unarchive },
    controllers: { "unarchive" => send::unarchive },
}
