//! What a manifest requests, a grant gives or a ceiling leaves. All three are written alike.

use std::collections::BTreeMap;

use drover_value::{Diagnostic, Result};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::Capability::{Env, Ini, Look, Net, Read, Vars};
use crate::{Capability, Limit, Lists, TomlSource};

const CONTROLLER: &str = "controller";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    pub main: Lists,
    /// For the controller, where `main` is for targets.
    pub controller: Option<Lists>,
    pub limits: BTreeMap<Limit, u32>,
}

/// Which lists of some [`Terms`] apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// On a target or, for what has no module, on the controller.
    Main,
    /// On the controller, for what also runs on targets.
    Controller,
}

impl Terms {
    /// `own` are the keys that the caller reads.
    pub fn read(source: &TomlSource, table: &DeTable, own: &[&str], has_limits: bool) -> Result<Self> {
        let limits = if has_limits { &Limit::ALL[..] } else { &[] };
        let mut known = [own, &Capability::ALL.map(Capability::key), &[CONTROLLER]].concat();
        known.extend(limits.iter().map(|limit| limit.key()));
        source.check_keys(table, &known)?;
        let mut terms = Self { main: lists(source, table)?, ..Self::default() };
        if let Some(value) = table.get(CONTROLLER) {
            let table = source.table(value, "controller.read = [\"/srv\"]")?;
            source.check_keys(table, &Capability::ALL.map(Capability::key))?;
            terms.controller = Some(lists(source, table)?);
        }
        for limit in limits {
            if let Some(value) = table.get(limit.key()) {
                terms.limits.insert(*limit, amount(source, *limit, value)?);
            }
        }
        Ok(terms)
    }

    pub fn merge(&mut self, other: &Self) {
        self.main.merge(&other.main);
        if let Some(lists) = &other.controller {
            self.controller.get_or_insert_default().merge(lists);
        }
        for (limit, amount) in &other.limits {
            let highest = self.limits.entry(*limit).or_default();
            *highest = (*highest).max(*amount);
        }
    }

    /// What the operator allows. Without a list of its own, the controller shares those that change
    /// nothing there, short of all its files.
    pub fn allowed(&self, side: Side) -> Lists {
        if side == Side::Main {
            return self.main.clone();
        }
        let mut lists = self.controller.clone().unwrap_or_default();
        for capability in [Read, Net, Env, Vars, Ini, Look] {
            if let Some(entries) = self.main.0.get(&capability) {
                let shared = entries.iter().filter(|entry| *entry != "/").cloned();
                lists.0.entry(capability).or_insert_with(|| shared.collect());
            }
        }
        lists
    }

    /// As TOML.
    pub fn lines(&self) -> Vec<String> {
        let of = |lists: &Lists| lists.0.keys().map(|capability| lists.line(*capability)).collect::<Vec<_>>();
        let controller = self.controller.iter().flat_map(of).map(|line| format!("{CONTROLLER}.{line}"));
        let limits = self.limits.iter().map(|(limit, amount)| format!("{} = {amount}", limit.key()));
        of(&self.main).into_iter().chain(controller).chain(limits).collect()
    }

    pub fn sides(&self) -> impl Iterator<Item = &Lists> {
        std::iter::once(&self.main).chain(&self.controller)
    }

    pub fn entries(&self) -> impl Iterator<Item = &String> {
        self.sides().flat_map(|lists| lists.0.values().flatten())
    }
}

fn lists(source: &TomlSource, table: &DeTable) -> Result<Lists> {
    let mut lists = Lists::default();
    for capability in Capability::ALL {
        let Some(value) = table.get(capability.key()) else { continue };
        let hint = || format!("write a list of strings: {} = [\"…\"]", capability.key());
        let entries: Vec<Spanned<String>> = source.read(value).map_err(|error| error.hint(hint()))?;
        let check = |entry: &Spanned<String>| {
            capability.entry(entry.get_ref()).map_err(|error| error.at(&source.origin(entry.span())))
        };
        lists.add(capability, entries.iter().map(check).collect::<Result<Vec<_>>>()?);
    }
    Ok(lists)
}

fn amount(source: &TomlSource, limit: Limit, value: &Spanned<DeValue>) -> Result<u32> {
    source.read(value).ok().filter(|amount| (1..=limit.most()).contains(amount)).ok_or_else(|| {
        Diagnostic::new(format!("'{}' must be a whole number from 1 to {}", limit.key(), limit.most()))
            .at(&source.origin(value.span()))
    })
}
