//! `deb`: apt installs what the files depend on, and dpkg the files.

use drover_files::{Ran, path};
use drover_sdk::{Context, ModuleResult, Result, bail, fs, map};

use super::command::{Action, AptGet, plan};
use super::relation::{self, Resolver};
use crate::dpkg::{self, Database};

const FORMAT: &str = "--showformat=${Package}\n${Architecture}\n${Version}\n\
    ${Pre-Depends}, ${Depends}\n${Recommends}\n${Conflicts}\n${Replaces}";

struct Archive {
    path: String,
    name: String,
    architecture: String,
    version: String,
    depends: String,
    recommends: String,
    conflicts: String,
    replaces: String,
}

impl Archive {
    fn read(path: &str) -> Result<Self> {
        let ran = dpkg::tool("dpkg-deb")?.with(["--show", FORMAT, "--", path]).run()?;
        let fields = Vec::from_iter(ran.stdout.split('\n').map(String::from));
        let Ok([name, architecture, version, depends, recommends, conflicts, replaces]) =
            <[_; 7]>::try_from(fields)
        else {
            bail!("Unable to install package: {}", ran.stderr.trim());
        };
        Ok(Self {
            path: path.to_owned(),
            name,
            architecture,
            version,
            depends,
            recommends,
            conflicts,
            replaces,
        })
    }

    fn is_needed(&self, may_downgrade: bool, database: &Database) -> Result<bool> {
        match database.version(&format!("{}:{}", self.name, self.architecture)) {
            None => Ok(true),
            Some(installed) if dpkg::compare(installed, "=", &self.version)? => Ok(false),
            Some(installed) if !may_downgrade && dpkg::compare(installed, ">>", &self.version)? => {
                bail!("A later version is already installed")
            }
            Some(_) => Ok(true),
        }
    }

    /// dpkg would refuse too, but only after the dependencies were installed.
    fn check_conflicts(&self, database: &Database) -> Result<()> {
        let others = database.installed().filter(|package| dpkg::split(&package.name).0 != self.name);
        for package in others {
            if relation::names(&self.conflicts, package)? && !relation::names(&self.replaces, package)? {
                bail!("Conflicts with the installed package '{}'", package.name);
            }
        }
        Ok(())
    }
}

/// `sources` is a URL, or paths with commas between them.
pub fn install(apt_get: &AptGet, sources: &str) -> Result<ModuleResult> {
    let (wanted, database) = (apt_get.wanted, Database::read()?);
    let paths = if sources.contains("://") { download(sources)? } else { sources.to_owned() };
    let mut archives = Vec::new();
    for path in paths.split(',') {
        let archive = Archive::read(path)?;
        if archive.is_needed(wanted.force || wanted.allow_downgrade, &database)? {
            archives.push(archive);
        }
    }
    if archives.is_empty() {
        return Ok(ModuleResult::new().with("stdout", "").with("stderr", "").with("diff", ""));
    }
    let dependencies = dependencies(apt_get, &archives, &database)?;
    let mut first = None;
    if !dependencies.is_empty() {
        let ran = apt_get.run(Action::Install, &dependencies)?;
        if !ran.succeeded() {
            return Ok(apt_get.describe(Action::Install, &ran));
        }
        let added = dependencies.iter().filter(|name| database.version(name).is_none());
        apt_get.mark("auto", &Vec::from_iter(added))?;
        first = Some(ran);
    }
    let flags = [("--simulate", apt_get.call.check_mode), ("--force-all", wanted.force)];
    let dpkg = dpkg::tool("dpkg")?
        .with(apt_get.dpkg_options())
        .with(flags.into_iter().filter_map(|(flag, is_set)| is_set.then_some(flag)))
        .with(["--install", "--"])
        .with(archives.iter().map(|archive| &archive.path));
    report(first, apt_get.run_under_policy(dpkg)?, apt_get.call.diff_mode)
}

fn dependencies(apt_get: &AptGet, archives: &[Archive], database: &Database) -> Result<Vec<String>> {
    let is_outside =
        |entry: &&str| !archives.iter().any(|other| entry.split([' ', ':']).any(|word| word == other.name));
    let mut missing = Vec::new();
    for archive in archives {
        let resolver = Resolver { database, architecture: &archive.architecture };
        if !apt_get.wanted.force {
            archive.check_conflicts(database)?;
        }
        let recommends =
            if apt_get.wanted.install_recommends == Some(true) { &archive.recommends } else { "" };
        let needs = relation::entries(&archive.depends).map(|entry| (entry, !apt_get.wanted.force));
        for (entry, is_required) in needs.chain(relation::entries(recommends).map(|entry| (entry, false))) {
            if !is_outside(&entry) || resolver.is_met(entry)? {
                continue;
            }
            match resolver.choose(entry)? {
                None if is_required => bail!("Dependency is not satisfiable: {entry}\n"),
                found => missing.extend(found),
            }
        }
    }
    Ok(missing)
}

fn report(apt: Option<Ran>, dpkg: Ran, diff_mode: bool) -> Result<ModuleResult> {
    let prepared = match &apt {
        Some(apt) if diff_mode => format!("{}\n\n{}", plan(&apt.stdout), dpkg.stdout),
        _ => plan(&dpkg.stdout),
    };
    let apt = apt.unwrap_or_default();
    let both = Ran { stdout: apt.stdout + &dpkg.stdout, stderr: apt.stderr + &dpkg.stderr, ..dpkg };
    if !both.succeeded() {
        return Err(both.failure(format!("{} failed", both.words.join(" "))));
    }
    let result = ModuleResult::new().changed(true).with("diff", map! { "prepared" => prepared });
    Ok(result.with("stdout", both.stdout).with("stderr", both.stderr))
}

fn download(url: &str) -> Result<String> {
    let file = path::join(&fs::scratch_directory()?, "download.deb");
    drover_web::Client::default()
        .download(url, &file)
        .with_context(|| format!("Failure downloading {url}"))?;
    Ok(file)
}
