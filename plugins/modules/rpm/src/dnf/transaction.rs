//! The table in which dnf shows what it is about to do.

use std::collections::BTreeSet;

use drover_sdk::Result;

use super::database::Database;
use super::package::Package;
use super::refusal;

#[derive(Default)]
pub struct Transaction {
    pub installed: BTreeSet<Package>,
    pub removed: BTreeSet<Package>,
    pub changes_modules: bool,
    /// A line for each name that matched nothing.
    pub skipped: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Installing,
    ChangingVersion,
    Removing,
    Modules,
    Other,
}

impl Section {
    fn headed(heading: &str) -> Self {
        let Some(heading) = heading.trim_end().strip_suffix(':') else { return Self::Other };
        let (verb, object) = heading.split_once(' ').unwrap_or((heading, "packages"));
        let is_of_packages = object.ends_with("packages")
            || (object.ends_with("dependencies") && !object.starts_with("groups"));
        match verb {
            "Installing" if is_of_packages => Self::Installing,
            "Upgrading" | "Downgrading" if is_of_packages => Self::ChangingVersion,
            "Removing" if is_of_packages => Self::Removing,
            _ if object.starts_with("module") => Self::Modules,
            _ => Self::Other,
        }
    }
}

impl Transaction {
    pub fn is_empty(&self) -> bool {
        self.installed.is_empty() && self.removed.is_empty() && !self.changes_modules
    }

    pub fn describe(&self, is_download: bool) -> Vec<String> {
        let verb = if is_download { "Downloaded" } else { "Installed" };
        let installed = self.installed.iter().map(|package| format!("{verb}: {package}"));
        let removed = self.removed.iter().map(|package| format!("Removed: {package}"));
        self.skipped.iter().cloned().chain(installed).chain(removed).collect()
    }

    /// Adds what the table in dnf's output lists.
    pub fn read_table(&mut self, output: &str, before: &Database) -> Result<()> {
        for (section, row) in rows(output) {
            match section {
                Section::Other => {}
                Section::Modules => self.changes_modules = true,
                _ => self.read_row(section, &row, before)?,
            }
        }
        Ok(())
    }

    fn read_row(&mut self, section: Section, row: &str, before: &Database) -> Result<()> {
        let unreadable = || refusal(format!("Could not read this line of dnf's transaction: {row}"));
        if let Some(replaced) = row.strip_prefix("replacing ") {
            self.removed.insert(parse_replaced(replaced).ok_or_else(unreadable)?);
            return Ok(());
        }
        let package = Package::parse(row).ok_or_else(unreadable)?;
        if section == Section::ChangingVersion {
            self.removed.extend(before.versions_of(&package).cloned());
        }
        let list = if section == Section::Removing { &mut self.removed } else { &mut self.installed };
        list.insert(package);
        Ok(())
    }
}

/// A row starts with one space. Where a cell is too wide, the rest is on a line with more.
fn rows(output: &str) -> Vec<(Section, String)> {
    let table = output.split_once("\nTransaction Summary").map_or("", |(table, _)| table);
    let (mut section, mut rows) = (Section::Other, Vec::<(Section, String)>::new());
    for line in table.lines().filter(|line| !line.trim().is_empty()) {
        let text = line.trim_start();
        match (line.len() - text.len(), rows.last_mut()) {
            (0, _) => section = Section::headed(line),
            (2.., Some((_, row))) if !text.starts_with("replacing ") => row.push_str(line),
            _ => rows.push((section, text.to_owned())),
        }
    }
    rows
}

/// dnf 4 writes `NAME.ARCHITECTURE EDITION`, and dnf5 a whole row.
fn parse_replaced(text: &str) -> Option<Package> {
    match Vec::from_iter(text.split_whitespace())[..] {
        [label, edition] => {
            let (name, architecture) = label.rsplit_once('.')?;
            Package::new(name, architecture, edition)
        }
        _ => Package::parse(text),
    }
}
