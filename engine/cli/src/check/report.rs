//! Sorts what was found by how it will run, as text or as a document.

use std::collections::BTreeSet;
use std::path::Path;

use drover_grants::{Side, Terms};
use drover_plugin::{Confinement, Plugin, Policy};
use drover_runner::Run;
use drover_value::{Map, Value};

use super::files::Repository;
use super::findings::{Findings, Place, Remarks, Use};

/// The JSON form's version. Keys may be added within one.
const FORMAT: u32 = 1;
const SHOWN_PLACES: usize = 3;

pub struct Report {
    playbooks: Vec<String>,
    roles: Vec<String>,
    entries: Vec<Entry>,
    pub problems: Vec<Remark>,
    gaps: Vec<Remark>,
}

#[derive(Clone, Copy, PartialEq)]
enum Runs {
    Native,
    Python,
    Unconfined,
}

struct Entry {
    kind: &'static str,
    name: String,
    runs: Runs,
    package: Option<String>,
    /// The lines that its table in `drover.toml` lacks. None where only a run can tell.
    grant: Option<Vec<String>>,
    places: Vec<String>,
}

pub struct Remark {
    message: String,
    hint: Option<String>,
    places: Vec<String>,
}

impl Findings {
    pub fn report(&self, run: &Run, repository: &Repository) -> Report {
        let short = |path: &Path| {
            Some(path.strip_prefix(&repository.root).unwrap_or(path).display().to_string())
                .filter(|name| !name.is_empty())
                .unwrap_or(".".into())
        };
        let places =
            |all: &BTreeSet<Place>| {
                Vec::from_iter(all.iter().map(|(file, line)| {
                    if *line == 0 { short(file) } else { format!("{}:{line}", short(file)) }
                }))
            };
        let entry = |((kind, name), Use { plugin, places: all }): (&(&'static str, String), &Use)| {
            let (runs, grant) = plugin
                .as_ref()
                .map_or((Runs::Native, Some(Vec::new())), |plugin| self.judge(plugin, run.policy()));
            let package = plugin.as_ref().and_then(|plugin| plugin.package.path.as_deref()).map(short);
            Entry {
                kind: kind.trim_end_matches('s'),
                name: name.clone(),
                runs,
                package,
                grant,
                places: places(all),
            }
        };
        let entries = self.uses.lock().iter().map(entry).collect();
        let remarks = |all: &Remarks| {
            all.iter()
                .map(|((message, hint), all)| Remark {
                    message: message.clone(),
                    hint: hint.clone(),
                    places: places(all),
                })
                .collect()
        };
        let [playbooks, roles] = [&repository.playbooks, &repository.roles]
            .map(|paths| paths.iter().map(|path| short(path)).collect());
        Report {
            playbooks,
            roles,
            entries,
            problems: remarks(&self.problems.lock()),
            gaps: remarks(&self.gaps.lock()),
        }
    }

    fn judge(&self, plugin: &Plugin, policy: &Policy) -> (Runs, Option<Vec<String>>) {
        let granted = policy
            .grant(plugin)
            .map_err(|cause| self.refuse(cause))
            .ok()
            .flatten()
            .map(|grant| grant.terms.clone());
        let confinement = policy.confinement(plugin).unwrap_or(Confinement::Sandbox);
        let is_bound = confinement == Confinement::Sandbox && !plugin.package.bundled;
        match &plugin.package.script {
            Some(script) if script.is_program || confinement == Confinement::Native => {
                (Runs::Unconfined, Some(Vec::from_iter(is_bound.then(|| "native = true".into()))))
            }
            Some(_) => (Runs::Python, (!is_bound).then(Vec::new)),
            None if is_bound => (
                Runs::Native,
                Some(lacking(plugin.package.manifest().full_grant(), &granted.unwrap_or_default())),
            ),
            None => (Runs::Native, Some(Vec::new())),
        }
    }
}

fn lacking(mut wanted: Terms, granted: &Terms) -> Vec<String> {
    let sides = [(Side::Main, &mut wanted.main)]
        .into_iter()
        .chain(wanted.controller.as_mut().map(|lists| (Side::Controller, lists)));
    for (side, lists) in sides {
        let allowed = granted.allowed(side);
        lists.0.retain(|capability, entries| {
            !allowed.has_all(*capability)
                && !entries.iter().all(|entry| allowed.get(*capability).contains(entry))
        });
    }
    wanted.limits.retain(|limit, amount| granted.limits.get(limit).is_none_or(|allowed| allowed < amount));
    wanted.lines()
}

impl Report {
    pub fn to_value(&self) -> Value {
        let list = |texts: &[String]| Value::from_iter(texts.iter().cloned());
        let entries = |runs| {
            let describe = |entry: &Entry| {
                let map = Map::new()
                    .with("kind", entry.kind)
                    .with("name", entry.name.as_str())
                    .with("package", entry.package.clone());
                map.with("needs_grant", entry.grant.as_deref().map(list)).with("places", list(&entry.places))
            };
            Value::from_iter(self.entries.iter().filter(|entry| entry.runs == runs).map(describe))
        };
        let remarks = |all: &[Remark]| {
            let describe = |remark: &Remark| {
                Map::new()
                    .with("message", remark.message.as_str())
                    .with("hint", remark.hint.clone())
                    .with("places", list(&remark.places))
            };
            Value::from_iter(all.iter().map(describe))
        };
        let found = Map::new()
            .with("format", FORMAT)
            .with("playbooks", list(&self.playbooks))
            .with("roles", list(&self.roles));
        let found = found
            .with("native", entries(Runs::Native))
            .with("python", entries(Runs::Python))
            .with("unconfined", entries(Runs::Unconfined));
        found.with("unsupported", remarks(&self.problems)).with("unchecked", remarks(&self.gaps)).into()
    }

    pub fn to_text(&self) -> String {
        let needs = self.entries.iter().filter_map(Entry::need).chain(self.unknown_needs()).collect();
        let sections = [
            ("Runs natively", self.names(Runs::Native)),
            ("Runs in the Python sandbox", self.names(Runs::Python)),
            ("Runs only outside the sandbox", self.names(Runs::Unconfined)),
            ("Needs a grant", needs),
            ("Could not be checked", self.gaps.iter().map(Remark::text).collect()),
            ("Won't run", self.problems.iter().map(Remark::text).collect()),
        ];
        let mut text =
            format!("Read {} playbook(s) and {} role(s).\n", self.playbooks.len(), self.roles.len());
        for (title, items) in sections.iter().filter(|(_, items)| !items.is_empty()) {
            text += &format!("\n{title}:\n");
            text.extend(items.iter().flat_map(|item| item.lines()).map(|line| format!("  {line}\n")));
        }
        text + if self.problems.is_empty() { "\nNothing was found that won't run.\n" } else { "" }
    }

    /// Filters and tests are left out, since they seldom touch anything.
    fn unknown_needs(&self) -> Option<String> {
        let is_open = |entry: &&Entry| entry.grant.is_none() && !matches!(entry.kind, "filter" | "test");
        let flags = Vec::from_iter(
            self.entries.iter().filter(is_open).map(|entry| format!("--trust {}", entry.name)),
        );
        let advice = "then `drover plugin grant --from-audit FILE` grants what they used";
        (!flags.is_empty()).then(|| {
            format!("Python plugins declare nothing. Run once on a test host with:\n  {} --audit FILE\n  {advice}", flags.join(" "))
        })
    }

    /// A line for each kind.
    fn names(&self, runs: Runs) -> Vec<String> {
        let entries = Vec::from_iter(self.entries.iter().filter(|entry| entry.runs == runs));
        let line = |same: &[&Entry]| {
            let names =
                Vec::from_iter(same.iter().map(|entry| entry.name.trim_start_matches("ansible.builtin.")));
            format!("{}s: {}", same[0].kind, names.join(", "))
        };
        entries.chunk_by(|one, other| one.kind == other.kind).map(line).collect()
    }
}

impl Entry {
    fn need(&self) -> Option<String> {
        let lines = self.grant.as_deref().filter(|lines| !lines.is_empty())?;
        Some(format!(
            "the {} {} in {}:\n  {}",
            self.kind,
            self.name,
            self.package.as_ref()?,
            lines.join("\n  ")
        ))
    }
}

impl Remark {
    fn text(&self) -> String {
        let mut lines = vec![self.message.clone()];
        lines.extend(self.places.iter().take(SHOWN_PLACES).map(|place| format!("at {place}")));
        lines.extend(
            self.places
                .len()
                .checked_sub(SHOWN_PLACES)
                .filter(|more| *more > 0)
                .map(|more| format!("and in {more} more place(s)")),
        );
        lines.extend(self.hint.iter().map(|hint| format!("hint: {hint}")));
        lines.join("\n  ")
    }
}
