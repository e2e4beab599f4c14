mod command;
mod database;
mod lists;
mod selection;

use drover_files::path;
use drover_sdk::{Call, ModuleResult, Result, bail, fs};
use serde::Deserialize;

use self::command::{ask, run};
use self::database::Database;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum State {
    Absent,
    BuildDep,
    Fixed,
    Latest,
    Present,
}

#[derive(Deserialize)]
pub struct Apt {
    #[serde(default)]
    name: Vec<String>,
    state: State,
    deb: Option<String>,
    upgrade: String,
    update_cache: Option<bool>,
    cache_valid_time: i64,
    update_cache_retries: u32,
    update_cache_retry_max_delay: u64,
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

pub fn apt(wanted: Apt, call: &Call) -> Result<ModuleResult> {
    let names = Vec::from_iter(wanted.name.iter().map(|name| name.trim()).filter(|name| !name.is_empty()));
    let has_work = !names.is_empty() || wanted.upgrade != "no" || wanted.deb.is_some();
    if wanted.clean {
        let cleaned = run(&wanted, call, &["clean"], &[])?.changed(true).message("");
        if !has_work {
            return Ok(cleaned);
        }
    }
    let lists = lists::refresh(&wanted, call)?;
    let is_everything = names == ["*"] && wanted.state == State::Latest;
    match wanted.upgrade.as_str() {
        "dist" | "full" => return upgrade(&wanted, call, &["dist-upgrade"]),
        mode if mode != "no" || is_everything => {
            return upgrade(&wanted, call, &["upgrade", "--with-new-pkgs"]);
        }
        _ => {}
    }
    let result = match (&wanted.deb, wanted.state) {
        (Some(file), State::Present) => return install_file(&wanted, call, file),
        (Some(_), _) => bail!("deb only supports state=present"),
        _ if !has_work && wanted.autoclean => return run(&wanted, call, &["autoclean"], &[]),
        _ if !has_work && wanted.autoremove => return run(&wanted, call, &["autoremove"], &[]),
        _ if !has_work => ModuleResult::new().changed(lists.updated),
        (_, State::Absent) => {
            return change(&wanted, call, &["remove"], &selection::to_remove(&wanted, &names)?);
        }
        _ => install(&wanted, call, &names)?,
    };
    Ok(result.with("cache_updated", lists.updated).with("cache_update_time", lists.time))
}

fn change(wanted: &Apt, call: &Call, action: &[&str], packages: &[String]) -> Result<ModuleResult> {
    if packages.is_empty() {
        Ok(ModuleResult::new().changed(false))
    } else {
        run(wanted, call, action, packages)
    }
}

fn upgrade(wanted: &Apt, call: &Call, action: &[&str]) -> Result<ModuleResult> {
    let result = run(wanted, call, action, &[])?;
    let output = result.get("stdout").filter(|_| !result.is_failed()).map(ToString::to_string);
    Ok(output.into_iter().fold(result, ModuleResult::message))
}

fn install(wanted: &Apt, call: &Call, names: &[&str]) -> Result<ModuleResult> {
    let specifications = selection::expand(names)?;
    let (action, packages): (&[&str], _) = match wanted.state {
        State::BuildDep => {
            return run(
                wanted,
                call,
                &["build-dep"],
                &Vec::from_iter(specifications.iter().map(ToString::to_string)),
            );
        }
        State::Fixed => (&["install", "--fix-broken"], selection::to_install(wanted, &specifications)?),
        _ => (&["install"], selection::to_install(wanted, &specifications)?),
    };
    let result = change(wanted, call, action, &packages)?;
    if !call.check_mode && !result.is_failed() {
        database::mark_as_wanted(specifications.iter().map(|specification| specification.name.as_str()))?;
    }
    Ok(result)
}

fn install_file(wanted: &Apt, call: &Call, source: &str) -> Result<ModuleResult> {
    let file = match source.contains("://") {
        true => download(source)?,
        false => fs::real_path(source)?,
    };
    let fields = ask("dpkg-deb", ["--show", "--showformat=${Package}:${Architecture} ${Version}", &file])?;
    let (name, version) = fields.split_once(' ').unwrap_or_default();
    match Database::read()?.version(name) {
        Some(installed) if installed == version => {
            Ok(ModuleResult::new().changed(false).with("stdout", "").with("stderr", "").with("diff", ""))
        }
        Some(installed)
            if !wanted.force && !wanted.allow_downgrade && database::is_at_least(installed, version)? =>
        {
            bail!("A later version is already installed")
        }
        _ => run(wanted, call, &["install"], &[as_package_file(file)?]),
    }
}

/// With apt's own proxies and certificates.
fn download(url: &str) -> Result<String> {
    let file = path::join(&fs::scratch_directory()?, "download.deb");
    ask("/usr/lib/apt/apt-helper", ["-o", "APT::Sandbox::User=root", "download-file", url, &file])
        .map(|_| file)
}

/// `apt-get` takes a path for a file only if it has that ending.
fn as_package_file(file: String) -> Result<String> {
    if file.ends_with(".deb") {
        return Ok(file);
    }
    let link = path::join(&fs::scratch_directory()?, "link.deb");
    Ok(fs::create_symlink(&file, &link).map(|()| link)?)
}
