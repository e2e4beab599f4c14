//! The states `present` and `latest`.

use std::collections::{BTreeMap, BTreeSet};

use drover_files::{Tool, program};
use drover_sdk::{Result, error};

use super::inventory::{self, Inventory, Target, pairs};
use super::report::lines;
use super::{Pacman, Reason, ReasonFor, State};

impl Pacman<'_> {
    pub(super) fn install(&mut self, names: &[String]) -> Result<()> {
        let inventory = Inventory::read(&self.tool)?;
        let mut targets = Vec::new();
        for name in names {
            targets.extend(inventory.resolve(name)?.ok_or_else(|| {
                error!("Failed to list package {name}")
                    .with("rc", 1)
                    .hint("check the name, or set `update_cache`")
            })?);
        }
        let commands = self.commands(&targets, &inventory)?;
        let mut arriving = BTreeMap::new();
        for command in &commands {
            let listing = command.with(["--print-format", "%n %v"]);
            arriving.extend(pairs(&self.report.ask(&listing, "Failed to list package(s) to install")?));
        }
        let marked = self.to_mark(&targets, &inventory);
        let changed = BTreeSet::from_iter(arriving.keys().chain(&marked));
        self.report.set("packages", Vec::from_iter(changed.iter().copied()));
        if changed.is_empty() {
            self.report.say("package(s) already installed");
            return Ok(());
        }
        self.add_diff(&arriving, &inventory);
        if self.check_mode {
            self.report.change(format!("Would have installed {} packages", changed.len()));
            return Ok(());
        }
        for command in &commands {
            self.report.run(command, "Failed to install package(s)")?;
            self.report.changed = true;
        }
        self.mark(&marked)?;
        self.report.change(format!("Installed {} package(s)", changed.len()));
        Ok(())
    }

    /// One for the repositories' packages and one for files, if there are any to install.
    fn commands(&self, targets: &[Target], inventory: &Inventory) -> Result<Vec<Tool>> {
        let is_latest = self.wanted.state == State::Latest;
        let upgrades = if is_latest { inventory::upgrades(&self.tool)? } else { Vec::new() };
        let is_needed = |target: &&Target| {
            target.is_file
                || !inventory.installed.contains_key(&target.name)
                || upgrades.iter().any(|upgrade| upgrade.name == target.name)
        };
        let base = self.tool.with(["--noconfirm", "--noprogressbar", "--needed"]);
        let base = base.with(program::split(&self.wanted.extra_args)?);
        let mut commands = Vec::new();
        for (operation, is_file) in [("--sync", false), ("--upgrade", true)] {
            let chosen = targets.iter().filter(is_needed).filter(|target| target.is_file == is_file);
            let sources = Vec::from_iter(chosen.map(|target| &target.source));
            if !sources.is_empty() {
                commands.push(base.with([operation]).with(sources));
            }
        }
        Ok(commands)
    }

    /// The packages whose reason for being installed is to be set.
    fn to_mark(&self, targets: &[Target], inventory: &Inventory) -> Vec<String> {
        let names = targets.iter().map(|target| target.name.clone());
        names.filter(|name| self.final_reason(name, inventory) != inventory.reason(name)).collect()
    }

    fn final_reason(&self, name: &str, inventory: &Inventory) -> Option<Reason> {
        match self.wanted.reason_for {
            ReasonFor::All => self.wanted.reason.or(inventory.reason(name)),
            ReasonFor::New => inventory.reason(name).or(self.wanted.reason),
        }
    }

    fn add_diff(&mut self, arriving: &BTreeMap<String, String>, inventory: &Inventory) {
        let label = |name: &str, version: &str, reason: Option<Reason>| match reason {
            Some(reason) => format!("{name}-{version}-{}", reason.name()),
            None => format!("{name}-{version}"),
        };
        let replaced = inventory.installed.iter().filter(|(name, _)| arriving.contains_key(*name));
        let before = lines(replaced.map(|(name, version)| label(name, version, inventory.reason(name))));
        let after = lines(
            arriving.iter().map(|(name, version)| label(name, version, self.final_reason(name, inventory))),
        );
        self.report.diff(before, after);
    }

    fn mark(&mut self, names: &[String]) -> Result<()> {
        if names.is_empty() {
            return Ok(());
        }
        let option = if self.wanted.reason == Some(Reason::Explicit) { "--asexplicit" } else { "--asdeps" };
        self.report.run(
            &self.tool.with(["--noconfirm", "--database", option]).with(names),
            "Failed to install package(s)",
        )
    }
}
