//! The package managers of Alpine, Arch and SUSE.

mod apk;
mod pacman;
mod zypper;

use drover_sdk::{Result, error};

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: { "apk" => apk::apk, "pacman" => pacman::pacman, "zypper" => zypper::zypper },
}

fn refuse_options(names: &[String]) -> Result<()> {
    match names.iter().find(|name| name.starts_with('-')) {
        Some(name) => Err(error!("{name} is not a package's name").hint("give options as parameters")),
        None => Ok(()),
    }
}

/// The words whose condition holds.
fn chosen<const COUNT: usize>(words: [(bool, &str); COUNT]) -> impl Iterator<Item = &str> {
    words.into_iter().filter_map(|(is_chosen, word)| is_chosen.then_some(word))
}
