//! Packages of Debian and Python, their sources, and facts about any manager's.

mod apt;
mod apt_key;
mod apt_repository;
mod deb822_repository;
mod debconf;
mod dpkg;
mod dpkg_selections;
mod keyring;
mod lists;
mod package;
mod package_facts;
mod pip;
mod policy;
mod presence;

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: {
        "apt" => apt::apt,
        "apt_key" => apt_key::apt_key,
        "apt_repository" => apt_repository::apt_repository,
        "deb822_repository" => deb822_repository::deb822_repository,
        "debconf" => debconf::debconf,
        "dpkg_selections" => dpkg_selections::dpkg_selections,
        "package_facts" => package_facts::package_facts,
        "pip" => pip::pip,
    },
    controllers: { "package" => package::package, "pip" => pip::with_interpreter },
}
