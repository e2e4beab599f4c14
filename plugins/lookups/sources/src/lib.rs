//! Lookups that read the controller's files, programs and environment, and the run's variables and
//! inventory.

mod commands;
mod config;
mod files;
mod first_found;
mod template;
mod variables;

drover_sdk::export! {
    manifest: "plugin.toml",
    lookups: {
        "config" => config::config,
        "env" => variables::environment,
        "file" => files::file,
        "fileglob" => files::fileglob,
        "first_found" => first_found::first_found,
        "inventory_hostnames" => variables::inventory_hostnames,
        "lines" => commands::lines,
        "pipe" => commands::pipe,
        "template" => template::template,
        "unvault" => files::unvault,
        "vars" => variables::variables,
    },
}
