mod command;
mod deb;
mod relation;
mod selection;

use drover_files::directory;
use drover_sdk::{Call, ModuleResult, Result, bail, clock};
use serde::Deserialize;

use self::command::{Action, AptGet};
use self::selection::Specification;
use crate::dpkg::Database;
use crate::lists::{self, Retries};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum State {
    Absent,
    BuildDep,
    Fixed,
    Latest,
    Present,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Upgrade {
    No,
    #[serde(alias = "yes")]
    Safe,
    #[serde(alias = "dist")]
    Full,
}

#[derive(Deserialize)]
pub struct Apt {
    #[serde(default)]
    name: Vec<String>,
    state: State,
    deb: Option<String>,
    upgrade: Upgrade,
    update_cache: Option<bool>,
    cache_valid_time: i64,
    #[serde(flatten)]
    retries: Retries,
    default_release: Option<String>,
    install_recommends: Option<bool>,
    only_upgrade: bool,
    purge: bool,
    autoremove: bool,
    autoclean: bool,
    clean: bool,
    fail_on_autoremove: bool,
    allow_downgrade: bool,
    allow_unauthenticated: bool,
    allow_change_held_packages: bool,
    force: bool,
    dpkg_options: String,
    lock_timeout: u32,
    policy_rc_d: Option<u8>,
}

impl Apt {
    fn release(&self) -> Option<&str> {
        self.default_release.as_deref().filter(|release| !release.is_empty())
    }

    fn deb(&self) -> Option<&str> {
        self.deb.as_deref().filter(|deb| !deb.is_empty())
    }

    fn wants_fresh_lists(&self) -> bool {
        self.update_cache == Some(true) || self.cache_valid_time != 0
    }
}

pub fn apt(wanted: Apt, call: &Call) -> Result<ModuleResult> {
    let apt_get = AptGet { wanted: &wanted, call };
    let names = Vec::from_iter(wanted.name.iter().map(|name| name.trim()).filter(|name| !name.is_empty()));
    let has_work = !names.is_empty() || wanted.upgrade != Upgrade::No || wanted.deb().is_some();
    if wanted.clean {
        let cleaned = apt_get.clean()?;
        if !has_work {
            return Ok(cleaned);
        }
    }
    let updated = refresh(&wanted, call)?;
    let time = lists::time();
    let with_lists =
        |result: ModuleResult| result.with("cache_updated", updated).with("cache_update_time", time);
    let is_tidying = wanted.autoclean || wanted.autoremove;
    match (wanted.upgrade, wanted.deb(), wanted.state) {
        _ if !has_work && !is_tidying && wanted.wants_fresh_lists() => {
            Ok(with_lists(ModuleResult::new().changed(updated)))
        }
        _ if !has_work && wanted.autoclean => apt_get.report(Action::Autoclean, &[]),
        _ if !has_work && wanted.autoremove => apt_get.report(Action::Autoremove, &[]),
        (Upgrade::Full, ..) => apt_get.upgrade(Action::DistUpgrade),
        (Upgrade::Safe, ..) => apt_get.upgrade(Action::Upgrade),
        (_, Some(files), State::Present) => deb::install(&apt_get, files),
        (_, Some(_), _) => bail!("deb only supports state=present"),
        (.., State::Latest) if names.contains(&"*") => match names.iter().all(|name| *name == "*") {
            true => apt_get.upgrade(Action::Upgrade),
            false => bail!("unable to install additional packages when upgrading all installed packages"),
        },
        (.., State::Absent) => remove(&apt_get, &names),
        _ => install(&apt_get, &names).map(with_lists),
    }
}

/// Says whether the lists changed.
fn refresh(wanted: &Apt, call: &Call) -> Result<bool> {
    let before = lists::time();
    let is_old = before.saturating_add(wanted.cache_valid_time) <= clock::now().seconds;
    let is_due = wanted.wants_fresh_lists() && is_old;
    if call.check_mode {
        return Ok(is_due);
    }
    if is_due || !directory::is_directory(lists::FOLDER) {
        lists::fetch(&wanted.retries, wanted.lock_timeout)?;
    }
    Ok(is_due && lists::time() != before)
}

fn remove(apt_get: &AptGet, names: &[&str]) -> Result<ModuleResult> {
    let doomed = selection::to_remove(apt_get.wanted, names, &Database::read()?)?;
    if doomed.is_empty() { Ok(ModuleResult::new()) } else { apt_get.report(Action::Remove, &doomed) }
}

fn install(apt_get: &AptGet, names: &[&str]) -> Result<ModuleResult> {
    let database = Database::read()?;
    let specifications = selection::expand(names, &database)?;
    if apt_get.wanted.state == State::BuildDep && !specifications.is_empty() {
        return apt_get
            .report(Action::BuildDep, &Vec::from_iter(specifications.iter().map(Specification::to_string)));
    }
    let needed = selection::to_install(apt_get.wanted, &specifications, &database)?;
    let result =
        if needed.is_empty() { ModuleResult::new() } else { apt_get.report(Action::Install, &needed)? };
    if !result.is_failed() {
        apt_get.mark_as_wanted(specifications.iter().map(|specification| specification.name.as_str()))?;
    }
    Ok(result)
}
