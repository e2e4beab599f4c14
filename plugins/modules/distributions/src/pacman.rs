//! The `pacman` module.

mod install;
mod inventory;
mod report;

use drover_files::{Tool, program};
use drover_sdk::{Call, ModuleResult, Result};
use serde::Deserialize;

use self::inventory::Inventory;
use self::report::{Report, lines};
use crate::{chosen, refuse_options};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum State {
    #[serde(alias = "removed")]
    Absent,
    Latest,
    #[serde(alias = "installed")]
    Present,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Reason {
    Dependency,
    Explicit,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum ReasonFor {
    All,
    New,
}

#[derive(Deserialize)]
pub struct Arguments {
    name: Option<Vec<String>>,
    state: State,
    executable: String,
    config: Option<String>,
    root: Option<String>,
    cachedir: Option<String>,
    extra_args: String,
    force: bool,
    reason: Option<Reason>,
    reason_for: ReasonFor,
    remove_nosave: bool,
    #[serde(default)]
    update_cache: bool,
    update_cache_extra_args: String,
    #[serde(default)]
    upgrade: bool,
    upgrade_extra_args: String,
}

impl Reason {
    fn name(self) -> &'static str {
        match self {
            Self::Dependency => "dependency",
            Self::Explicit => "explicit",
        }
    }
}

struct Pacman<'a> {
    wanted: &'a Arguments,
    tool: Tool,
    check_mode: bool,
    report: Report,
}

pub fn pacman(wanted: Arguments, call: &Call) -> Result<ModuleResult> {
    let mut names = wanted.name.clone().unwrap_or_default();
    names.retain(|name| !name.is_empty());
    refuse_options(&names)?;
    let mut pacman = Pacman::find(&wanted, call)?;
    if wanted.update_cache {
        pacman.update_cache()?;
    }
    if wanted.upgrade {
        pacman.upgrade()?;
    } else if wanted.name.is_some() && wanted.state == State::Absent {
        pacman.remove(&names)?;
    } else if wanted.name.is_some() {
        pacman.install(&names)?;
    }
    Ok(pacman.report.finish())
}

impl<'a> Pacman<'a> {
    fn find(wanted: &'a Arguments, call: &Call) -> Result<Self> {
        let mut tool = Tool::require(&wanted.executable)?;
        let cache = wanted.root.as_ref().and(wanted.cachedir.as_ref());
        for (option, path) in
            [("--config", wanted.config.as_ref()), ("--root", wanted.root.as_ref()), ("--cachedir", cache)]
        {
            tool = tool.with(path.into_iter().flat_map(|path| [option, path]));
        }
        Ok(Self { wanted, tool, check_mode: call.check_mode, report: Report::default() })
    }

    fn update_cache(&mut self) -> Result<()> {
        if self.check_mode {
            self.report.set("cache_updated", true);
            self.report.change("Would have updated the package db");
            return Ok(());
        }
        let list = self.tool.with(["--sync", "--list"]);
        let before = list.run()?.stdout;
        let refresh = self
            .tool
            .with(["--sync", "--refresh"])
            .with(program::split(&self.wanted.update_cache_extra_args)?);
        self.report
            .run(&refresh.with(chosen([(self.wanted.force, "--refresh")])), "could not update package db")?;
        let is_updated = self.wanted.force || list.run()?.stdout != before;
        self.report.set("cache_updated", is_updated);
        self.report.changed |= is_updated;
        self.report.say("Updated package db");
        Ok(())
    }

    fn upgrade(&mut self) -> Result<()> {
        let upgrades = inventory::upgrades(&self.tool)?;
        if upgrades.is_empty() {
            self.report.say("Nothing to upgrade");
            return Ok(());
        }
        self.report.set("packages", Vec::from_iter(upgrades.iter().map(|upgrade| upgrade.name.as_str())));
        let before = lines(upgrades.iter().map(|upgrade| format!("{}-{}", upgrade.name, upgrade.old)));
        let after = lines(upgrades.iter().map(|upgrade| format!("{}-{}", upgrade.name, upgrade.new)));
        self.report.diff(before, after);
        if self.check_mode {
            self.report.change(format!("{} packages would have been upgraded", upgrades.len()));
            return Ok(());
        }
        let command = self.tool.with(["--sync", "--sysupgrade", "--quiet", "--noconfirm"]);
        self.report
            .run(&command.with(program::split(&self.wanted.upgrade_extra_args)?), "Could not upgrade")?;
        self.report.change("System upgraded");
        Ok(())
    }

    fn remove(&mut self, names: &[String]) -> Result<()> {
        let inventory = Inventory::read(&self.tool)?;
        let mut targets = Vec::new();
        for name in names {
            targets
                .extend(inventory.resolve(name)?.unwrap_or_default().into_iter().map(|target| target.name));
        }
        targets.retain(|name| inventory.installed.contains_key(name));
        if targets.is_empty() {
            self.report.set("packages", targets);
            self.report.say("package(s) already absent");
            return Ok(());
        }
        let command = self.tool.with(["--remove", "--noconfirm", "--noprogressbar"]);
        let command = command.with(program::split(&self.wanted.extra_args)?);
        let command = command.with(chosen([(self.wanted.force, "--nodeps"); 2]));
        let listing = command.with(["--print-format", "%n-%v"]).with(&targets);
        let listing = self.report.ask(&listing, "failed to list package(s) to remove")?;
        let removed = Vec::from_iter(listing.split_whitespace());
        self.report.diff(lines(&removed), String::new());
        self.report.set("packages", removed.clone());
        if self.check_mode {
            self.report.change(format!("Would have removed {} packages", removed.len()));
            return Ok(());
        }
        // pacman refuses `--nosave` beside `--print-format`.
        let command = command.with(chosen([(self.wanted.remove_nosave, "--nosave")]));
        self.report.run(&command.with(&targets), "failed to remove package(s)")?;
        self.report.change(format!("Removed {} package(s)", removed.len()));
        Ok(())
    }
}
