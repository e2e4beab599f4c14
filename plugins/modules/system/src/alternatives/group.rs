//! The alternatives for one name, as Debian's and Red Hat's `update-alternatives --display` show them.

use drover_files::Tool;
use drover_sdk::{Map, Result, map, to_value};
use serde::{Deserialize, Serialize};

#[derive(Default)]
pub struct Group {
    pub is_manual: bool,
    /// Red Hat's tool doesn't show links.
    pub link: Option<String>,
    subcommand_links: Vec<(String, String)>,
    current: Option<String>,
    alternatives: Vec<Alternative>,
}

pub struct Alternative {
    pub path: String,
    family: Option<String>,
    pub priority: i64,
    pub subcommands: Vec<Subcommand>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Subcommand {
    pub name: String,
    pub path: String,
    pub link: Option<String>,
}

impl Group {
    /// Empty if the name is unknown.
    pub fn read(tool: &Tool, name: &str) -> Result<Self> {
        let mut group = Self::default();
        let ran = tool.with(["--display", name]).run()?;
        if ran.succeeded() {
            let mut lines = ran.stdout.lines();
            let heading = lines.next().unwrap_or_default();
            group.is_manual = heading.ends_with("manual mode") || heading.ends_with("is manual.");
            for line in lines {
                group.read_line(line.trim(), name);
            }
        }
        Ok(group)
    }

    fn read_line(&mut self, line: &str, name: &str) -> Option<()> {
        if let Some(path) = line.strip_prefix("link currently points to ") {
            self.current = Some(path.to_owned());
        } else if let Some(link) = line.strip_prefix(&format!("link {name} is ")) {
            self.link = Some(link.to_owned());
        } else if let Some(rest) = line.strip_prefix("slave ").or_else(|| line.strip_prefix("follower ")) {
            self.read_subcommand(rest)?;
        } else {
            let (path, details) = line.rsplit_once(" - ")?;
            let (family, priority) = details.rsplit_once("priority ")?;
            let family = family.strip_prefix("family ").map(|family| family.trim().to_owned());
            let (path, priority) = (path.to_owned(), priority.parse().ok()?);
            self.alternatives.push(Alternative { path, family, priority, subcommands: Vec::new() });
        }
        Some(())
    }

    /// `NAME is LINK` comes before the alternatives, and `NAME: PATH` under each.
    fn read_subcommand(&mut self, text: &str) -> Option<()> {
        let Some(alternative) = self.alternatives.last_mut() else {
            let (name, link) = text.split_once(" is ")?;
            self.subcommand_links.push((name.to_owned(), link.to_owned()));
            return Some(());
        };
        let (name, path) = text.split_once(": ").filter(|(_, path)| *path != "(null)")?;
        let link =
            self.subcommand_links.iter().find(|(other, _)| other == name).map(|(_, link)| link.clone());
        alternative.subcommands.push(Subcommand { name: name.to_owned(), path: path.to_owned(), link });
        Some(())
    }

    pub fn find(&self, path: Option<&str>) -> Option<&Alternative> {
        self.alternatives.iter().find(|alternative| Some(alternative.path.as_str()) == path)
    }

    /// `choice` is a path or a family.
    pub fn points_to(&self, choice: &str) -> bool {
        let family = self.find(self.current.as_deref()).and_then(|current| current.family.as_deref());
        [self.current.as_deref(), family].contains(&Some(choice))
    }

    /// The old side of Ansible's diff.
    pub fn describe(&self, path: Option<&str>) -> Result<Map> {
        let Some(found) = self.find(path) else {
            return Ok(if self.alternatives.is_empty() {
                Map::new()
            } else {
                map! { "state" => "absent" }
            });
        };
        let state = if self.is_manual && !self.points_to(&found.path) { "selected" } else { "present" };
        let mut before = map! { "state" => state, "path" => path, "priority" => found.priority, "link" => self.link.as_deref() };
        if !found.subcommands.is_empty() {
            before.insert("subcommands", to_value(&found.subcommands)?);
        }
        Ok(before)
    }
}

impl Alternative {
    pub fn has_subcommands(&self, wanted: &[Subcommand]) -> bool {
        let has = |new: &Subcommand| {
            let mut same = self.subcommands.iter().filter(|old| old.name == new.name && old.path == new.path);
            same.any(|old| old.link.is_none() || old.link == new.link)
        };
        self.subcommands.len() == wanted.len() && wanted.iter().all(has)
    }
}
