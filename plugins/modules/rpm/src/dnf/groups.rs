//! Names that start with `@`: modules, groups and environments.

use drover_files::{TextFile, wildcard};
use drover_sdk::Result;

use super::arguments::State;
use super::manager::{Action, Manager};
use super::plan::Plan;
use super::refusal;

struct Group {
    id: String,
    title: String,
    is_environment: bool,
    is_installed: bool,
}

pub fn plan(plan: &mut Plan, manager: &Manager, names: &[&str]) -> Result<()> {
    let mut groups = Vec::new();
    for name in names {
        if manager.is_dnf5 {
            plan_for_dnf5(plan, manager, name);
        } else if is_module(manager, name)? {
            plan_module(plan, manager, name)?;
        } else {
            if groups.is_empty() {
                groups = read_groups(manager)?;
            }
            let found = Vec::from_iter(groups.iter().filter(|group| group.answers_to(name)));
            if found.is_empty() {
                return Err(refusal(format!("No group {name} available.")));
            }
            found.into_iter().for_each(|group| group.plan(plan, manager));
        }
    }
    Ok(())
}

fn plan_for_dnf5(plan: &mut Plan, manager: &Manager, name: &str) {
    let actions: &[Action] = match manager.wanted.state() {
        State::Absent => &[Action::Remove],
        _ if manager.wanted.update_only => &[Action::Upgrade],
        State::Latest => &[Action::Install, Action::Upgrade],
        State::Present => &[Action::Install],
    };
    actions.iter().for_each(|action| plan.add(*action, &format!("@{name}")));
}

impl Group {
    fn answers_to(&self, name: &str) -> bool {
        let pattern = name.trim_start_matches('^').to_lowercase();
        (self.is_environment || !name.starts_with('^'))
            && [&self.id, &self.title].iter().any(|text| wildcard::matches(&pattern, &text.to_lowercase()))
    }

    fn plan(&self, plan: &mut Plan, manager: &Manager) {
        let id = &self.id;
        let (action, verb) = match (manager.wanted.state(), self.is_installed) {
            (State::Absent, true) => (Action::Remove, None),
            (State::Absent, false) => {
                return plan.notes.push(format!("{id} Module or Group '{id}' is not installed."));
            }
            (State::Latest, true) => (Action::Upgrade, Some("upgraded")),
            (_, false) if manager.wanted.update_only => return,
            _ => (Action::Install, Some("installed")),
        };
        plan.add(action, &format!("@{id}"));
        plan.notes.extend(verb.filter(|_| !self.is_environment).map(|verb| format!("Group {id} {verb}.")));
    }
}

/// Under headings such as `Installed Groups:`, each is `TITLE (ID)`.
fn read_groups(manager: &Manager) -> Result<Vec<Group>> {
    let listing = manager.ask(["--verbose", "group", "list", "--hidden"])?;
    let (mut heading, mut groups) = ("", Vec::new());
    for line in listing.lines() {
        if !line.starts_with(' ') {
            heading = line;
        } else if heading.ends_with("Groups:")
            && let Some((title, rest)) = line.rsplit_once(" (")
            && let Some((id, _)) = rest.split_once(')')
        {
            groups.push(Group {
                id: id.to_owned(),
                title: title.trim().to_owned(),
                is_environment: heading.contains("Environment"),
                is_installed: heading.starts_with("Installed"),
            });
        }
    }
    Ok(groups)
}

fn is_module(manager: &Manager, name: &str) -> Result<bool> {
    if name.contains(' ') || name.starts_with(['-', '^']) {
        return Ok(false);
    }
    let ran = manager.tool.with(["--quiet", "module", "list", name]).run()?;
    Ok(ran.succeeded() && !ran.stdout.trim().is_empty())
}

/// `specification` is `NAME[:STREAM][/PROFILE]`.
fn plan_module(plan: &mut Plan, manager: &Manager, specification: &str) -> Result<()> {
    let (module, profile) = specification.split_once('/').unwrap_or((specification, ""));
    let mut parts = module.split(':');
    let (name, stream) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let root = manager.wanted.installroot.trim_end_matches('/');
    let record = TextFile::read(&format!("{root}/etc/dnf/modules.d/{name}.module"), "utf-8")?;
    let has = |key: &str, value: &str| {
        let values = record.text().lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('='));
        value.is_empty() || values.unwrap_or_default().split(',').any(|found| found.trim() == value)
    };
    let is_enabled = has("state", "enabled") && has("stream", stream);
    let (action, subject, verb) = match (manager.wanted.state(), is_enabled && has("profiles", profile)) {
        (State::Absent, true) => {
            plan.add(Action::ResetModule, name);
            (Action::RemoveModule, specification.to_owned(), "removed")
        }
        (State::Absent, false) | (State::Present, true) => return Ok(()),
        (State::Latest, true) => (Action::Upgrade, format!("@{specification}"), "upgraded"),
        (_, false) if manager.wanted.update_only => return Ok(()),
        (_, false) => (Action::Install, format!("@{specification}"), "installed"),
    };
    plan.add(action, &subject);
    plan.notes.push(format!("Module {specification} {verb}."));
    Ok(())
}
