//! What pacman has and offers.

use std::collections::BTreeMap;

use drover_files::Tool;
use drover_sdk::Result;

use super::Reason;

pub struct Inventory {
    tool: Tool,
    /// The version of each.
    pub installed: BTreeMap<String, String>,
    dependencies: Vec<String>,
    /// Each is a group and one of its members.
    memberships: Vec<(String, String)>,
}

/// A package that one of the task's names stands for.
pub struct Target {
    pub name: String,
    /// What to tell pacman.
    pub source: String,
    pub is_file: bool,
}

pub struct Upgrade {
    pub name: String,
    pub old: String,
    pub new: String,
}

impl Inventory {
    pub fn read(tool: &Tool) -> Result<Self> {
        let installed = pairs(&query(tool, &[])?).collect();
        let memberships = pairs(&tool.with(["--sync", "--groups", "--groups"]).run()?.stdout).collect();
        let dependencies = pairs(&query(tool, &["--deps"])?).map(|(name, _)| name).collect();
        Ok(Self { tool: tool.clone(), installed, dependencies, memberships })
    }

    /// Why it is installed, if it is.
    pub fn reason(&self, name: &str) -> Option<Reason> {
        let is_dependency = self.dependencies.iter().any(|dependency| dependency == name);
        self.installed.get(name).map(|_| if is_dependency { Reason::Dependency } else { Reason::Explicit })
    }

    /// `None` if it is no group, package, provided name or file.
    pub fn resolve(&self, source: &str) -> Result<Option<Vec<Target>>> {
        let named = |name: &str| Target { name: name.to_owned(), source: name.to_owned(), is_file: false };
        let members = self.memberships.iter().filter(|(group, _)| group == source);
        let members = Vec::from_iter(members.map(|(_, member)| named(member)));
        if !members.is_empty() {
            return Ok(Some(members));
        }
        if self.installed.contains_key(source) {
            return Ok(Some(vec![named(source)]));
        }
        for (operation, is_file) in [("--sync", false), ("--upgrade", true)] {
            let ran =
                self.tool.with([operation, "--nodeps", "--nodeps", "--print-format", "%n", source]).run()?;
            // Notes on loading and downloading come first.
            if let Some(name) = ran.stdout.lines().next_back().filter(|_| ran.succeeded()) {
                return Ok(Some(vec![Target {
                    name: name.trim().to_owned(),
                    source: source.to_owned(),
                    is_file,
                }]));
            }
        }
        Ok(None)
    }
}

/// Without those that the configuration ignores, whose lines have a fifth word.
pub fn upgrades(tool: &Tool) -> Result<Vec<Upgrade>> {
    let parse = |line: &str| match Vec::from_iter(line.split_whitespace())[..] {
        [name, old, "->", new] => Some(Upgrade { name: name.into(), old: old.into(), new: new.into() }),
        _ => None,
    };
    Ok(query(tool, &["--upgrades"])?.lines().filter_map(parse).collect())
}

/// pacman's status is 1 when it finds nothing, as well as when it fails.
fn query(tool: &Tool, options: &[&str]) -> Result<String> {
    let ran = tool.with(["--query"]).with(options).run()?;
    if ran.succeeded() || (ran.status == 1 && !ran.stderr.contains("error:")) {
        return Ok(ran.stdout);
    }
    Err(ran.failure(ran.stderr.trim()))
}

/// The lines that have two words.
pub fn pairs(listing: &str) -> impl Iterator<Item = (String, String)> {
    listing.lines().filter_map(|line| match Vec::from_iter(line.split_whitespace())[..] {
        [first, second] if !line.ends_with("...") => Some((first.to_owned(), second.to_owned())),
        _ => None,
    })
}
