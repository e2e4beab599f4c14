//! `alternatives`.

mod group;

use drover_files::Tool;
use drover_sdk::fs::{self, Links};
use drover_sdk::{Call, Context, Map, ModuleResult, Result, bail, map, to_value};
use serde::Deserialize;

use self::group::{Group, Subcommand};

const USUAL_PRIORITY: i64 = 50;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Absent,
    Auto,
    Present,
    Selected,
}

#[derive(Deserialize)]
pub struct Wanted {
    name: String,
    path: Option<String>,
    family: Option<String>,
    link: Option<String>,
    priority: Option<i64>,
    state: State,
    subcommands: Option<Vec<Subcommand>>,
}

/// The changes so far.
struct Run {
    tool: Tool,
    check_mode: bool,
    messages: Vec<String>,
    after: Map,
}

pub fn alternatives(wanted: Wanted, call: &Call) -> Result<ModuleResult> {
    wanted.check()?;
    let tool = Tool::require("update-alternatives")?;
    let group = Group::read(&tool, &wanted.name)?;
    let mut run = Run { tool, check_mode: call.check_mode, messages: Vec::new(), after: Map::new() };
    if wanted.state == State::Absent {
        wanted.remove(&group, &mut run)?;
    } else {
        wanted.install(&group, &mut run)?;
        wanted.choose(&group, &mut run)?;
    }
    let result = ModuleResult::new().changed(!run.messages.is_empty()).message(run.messages.join(" "));
    Ok(if call.diff_mode { result.diff(group.describe(wanted.path.as_deref())?, run.after) } else { result })
}

impl Run {
    fn apply(&mut self, arguments: &[&str], message: String, state: &str) -> Result<()> {
        if !self.check_mode {
            let ran = self.tool.with(arguments).run()?;
            if !ran.succeeded() {
                return Err(ran.failure(ran.stderr.trim_end()).with("cmd", ran.words.clone()));
            }
        }
        self.messages.push(message);
        self.after.insert("state", state);
        Ok(())
    }
}

impl Wanted {
    fn check(&self) -> Result<()> {
        let subcommands = self.subcommands.iter().flatten();
        if subcommands.clone().any(|subcommand| subcommand.link.is_none()) {
            bail!("missing required arguments: link found in subcommands");
        }
        let mut names =
            subcommands.map(|subcommand| &subcommand.name).chain([&self.name]).chain(&self.family);
        match names.find(|name| name.starts_with('-')) {
            Some(name) => bail!("'{name}' can't be a name, since it starts with '-'"),
            None => Ok(()),
        }
    }

    fn remove(&self, group: &Group, run: &mut Run) -> Result<()> {
        let Some(old) = group.find(self.path.as_deref()) else { return Ok(()) };
        let message = format!("Remove alternative '{}' from '{}'.", old.path, self.name);
        run.apply(&["--remove", &self.name, &old.path], message, "absent")
    }

    fn install(&self, group: &Group, run: &mut Run) -> Result<()> {
        let Some(path) = self.path.as_deref() else { return Ok(()) };
        let old = group.find(Some(path));
        let priority = self.priority.or(old.map(|old| old.priority)).unwrap_or(USUAL_PRIORITY);
        let given = self.subcommands.as_deref().filter(|given| !given.is_empty());
        let subcommands = given.or(old.map(|old| old.subcommands.as_slice())).unwrap_or_default();
        if old.is_some_and(|old| old.priority == priority && old.has_subcommands(subcommands)) {
            return Ok(());
        }
        if fs::find(path, Links::Follow)?.is_none() {
            bail!("Specified path {path} does not exist");
        }
        let link = self.link.as_deref().or(group.link.as_deref());
        let link = link
            .context("Needed to install the alternative, but unable to do so as we are missing the link")?;

        let number = priority.to_string();
        let mut arguments = vec!["--install", link, &self.name, path, &number];
        arguments.extend(self.family.iter().flat_map(|family| ["--family", family]));
        for subcommand in subcommands {
            if let Some(link) = &subcommand.link {
                arguments.extend(["--slave", link, &subcommand.name, &subcommand.path]);
            }
        }
        run.after = map! { "path" => path, "family" => self.family.as_deref(), "priority" => priority, "link" => link };
        if !subcommands.is_empty() {
            run.after.insert("subcommands", to_value(&subcommands)?);
        }
        run.apply(&arguments, format!("Install alternative '{path}' for '{}'.", self.name), "present")
    }

    fn choose(&self, group: &Group, run: &mut Run) -> Result<()> {
        let name = &self.name;
        if self.state == State::Auto && group.is_manual {
            return run.apply(&["--auto", name], format!("Set alternative to auto for '{name}'."), "present");
        }
        let Some(choice) = self.path.as_ref().or(self.family.as_ref()) else { return Ok(()) };
        // A lower priority may just have cost it its place.
        let may_have_moved = !run.messages.is_empty() && !run.check_mode;
        if self.state != State::Selected
            || (group.points_to(choice)
                && (!may_have_moved || Group::read(&run.tool, name)?.points_to(choice)))
        {
            return Ok(());
        }
        run.apply(&["--set", name, choice], format!("Set alternative '{choice}' for '{name}'."), "selected")
    }
}
