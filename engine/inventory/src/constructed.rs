//! `plugin: constructed`: variables and groups that expressions give the hosts of earlier sources.

use drover_template::Scope;
use drover_value::{Diagnostic, Fault, Map, Result, Value};

use crate::entry::Entries;
use crate::group::{ALL, sanitized};
use crate::options::Options;
use crate::{Host, Inventory, Surroundings, VarsFolder, short_name};

const OPTIONS: [&str; 8] = [
    "plugin",
    "strict",
    "compose",
    "groups",
    "keyed_groups",
    "leading_separator",
    "use_extra_vars",
    "use_vars_plugins",
];
const KEYED_OPTIONS: [&str; 6] =
    ["key", "prefix", "separator", "parent_group", "default_value", "trailing_separator"];

struct Recipe<'a> {
    around: &'a Surroundings<'a>,
    strict: bool,
    leading_separator: bool,
    compose: Map,
    groups: Map,
    keyed: Vec<Options>,
    extra: Map,
    folders: Vec<VarsFolder>,
}

pub fn read(document: &Value, entries: &mut Entries<'_>, around: &Surroundings) -> Result<()> {
    let options = Options::read(document, &OPTIONS)?;
    let uses_extra = options.flag("use_extra_vars")?.unwrap_or(around.settings.use_extra_vars);
    let uses_folders = options.flag("use_vars_plugins")?.unwrap_or(false);
    let folders = entries.inventory.folders.iter().filter(|_| uses_folders);
    let recipe = Recipe {
        around,
        strict: options.flag("strict")?.unwrap_or(false),
        leading_separator: options.flag("leading_separator")?.unwrap_or(true),
        compose: options.mapping("compose")?,
        groups: options.mapping("groups")?,
        keyed: options
            .list("keyed_groups")?
            .iter()
            .map(|entry| Options::read(entry, &KEYED_OPTIONS))
            .collect::<Result<_>>()?,
        extra: if uses_extra { around.extra.clone() } else { Map::new() },
        folders: folders
            .map(|folder| VarsFolder::new(folder, around.loader.clone()))
            .collect::<Result<_>>()?,
    };
    let mut ranked = entries.inventory.clone();
    ranked.settle_groups();
    (0..entries.inventory.hosts.len()).try_for_each(|host| recipe.apply(host, &ranked, entries))
}

impl Recipe<'_> {
    fn apply(&self, index: usize, ranked: &Inventory, entries: &mut Entries<'_>) -> Result<()> {
        let host = entries.inventory.hosts[index].clone();
        let mut variables = self.variables(&host, entries.inventory, ranked)?;
        let scope = (self.around.scope)(variables.clone()).with_variables(self.extra.clone());
        let mut composed = Map::new();
        for (name, expression) in &self.compose {
            let during = format!("Could not set {name} for host {}", host.name);
            composed.extend(
                self.tolerate(evaluate(&scope, expression), &during)?.map(|value| (name.clone(), value)),
            );
        }
        entries.inventory.host_mut(index).vars.define(&composed);
        variables.update(&composed);
        let scope = (self.around.scope)(variables);
        for (name, condition) in &self.groups {
            let during = format!("Could not add host {} to group {name}", host.name);
            if self.tolerate(scope.condition(condition), &during)? == Some(true) {
                let group = entries.group(&sanitized(&name.to_string()), name.origin())?;
                entries.inventory.enrol(index, group);
            }
        }
        let scope = scope.with_variables(self.extra.clone());
        self.keyed.iter().try_for_each(|keyed| self.add_keyed(index, keyed, &scope, entries))
    }

    /// As in Ansible, `all` counts only where an earlier source has put the host below it.
    fn variables(&self, host: &Host, inventory: &Inventory, ranked: &Inventory) -> Result<Map> {
        let is_below_all = inventory.with_ancestors(host.groups.iter().copied()).contains(&ALL);
        let groups = &ranked.groups_of(host)[usize::from(!is_below_all)..];
        let mut layers = Vec::from_iter(groups.iter().flat_map(|group| group.vars.layers()).cloned());
        for folder in &self.folders {
            groups
                .iter()
                .try_for_each(|group| folder.group(&group.name).map(|files| layers.extend(files)))?;
        }
        layers.extend(host.vars.layers().cloned());
        for folder in &self.folders {
            layers.extend(folder.host(&host.name)?);
        }
        layers.push((self.around.facts)(&host.name));
        let mut names =
            Vec::from_iter(groups.iter().map(|group| group.name.clone()).filter(|name| &**name != "all"));
        names.sort();
        Ok(self
            .around
            .settings
            .hash_behaviour
            .flatten(&layers)
            .with("inventory_hostname", host.name.clone())
            .with("inventory_hostname_short", short_name(&host.name))
            .with("group_names", Value::from_iter(names)))
    }

    fn add_keyed(
        &self,
        host: usize,
        keyed: &Options,
        scope: &Scope,
        entries: &mut Entries<'_>,
    ) -> Result<()> {
        let (name, expression) = (entries.inventory.hosts[host].name.clone(), keyed.require("key")?);
        let during = format!("Could not generate group for host {name} from {expression} entry");
        let Some(key) = self.tolerate(evaluate(scope, expression), &during)? else { return Ok(()) };
        let separator = keyed.text("separator").unwrap_or("_".into());
        let endings = endings(&key, keyed, &separator)
            .map_err(|cause| cause.during(&during).at(expression.origin()))?;
        if endings.is_empty() && self.strict && !matches!(key, Value::List(_) | Value::Map(_)) {
            return Err(Diagnostic::new("the key is empty").during(&during).at(expression.origin()));
        }
        let parent = scope.resolve(keyed.get("parent_group").unwrap_or(&Value::Null));
        let Some(parent) = self.tolerate(parent, &during)? else { return Ok(()) };
        let prefix = keyed.text("prefix").unwrap_or_default();
        let joint = if prefix.is_empty() && !self.leading_separator { "" } else { &separator };
        for ending in endings {
            let group =
                entries.group(&sanitized(&format!("{prefix}{joint}{ending}")), expression.origin())?;
            entries.inventory.enrol(host, group);
            if parent.is_truthy() {
                let parent = entries.group(&sanitized(&parent.to_string()), expression.origin())?;
                entries.inventory.add_child(parent, group)?;
            }
        }
        Ok(())
    }

    /// Without `strict`, Ansible passes over every failure in silence. Only a missing variable deserves that.
    fn tolerate<T>(&self, result: Result<T, Fault>, during: &str) -> Result<Option<T>> {
        match result {
            Ok(value) => return Ok(Some(value)),
            Err(fault) if self.strict => return Err(fault.cause.during(during)),
            Err(fault) if fault.is_undefined() => {}
            Err(fault) => {
                (self.around.warn)(fault.cause.during("An entry of a constructed inventory is passed over"))
            }
        }
        Ok(None)
    }
}

fn evaluate(scope: &Scope, expression: &Value) -> Result<Value, Fault> {
    match expression.as_text() {
        Some(text) => scope.resolve(&scope.expression(text)?),
        None => Ok(expression.clone()),
    }
}

/// What follows the prefix in the name of each of a key's groups.
fn endings(key: &Value, keyed: &Options, separator: &str) -> Result<Vec<String>> {
    let (default, trailing) = (keyed.text("default_value"), keyed.flag("trailing_separator")?);
    if default.is_some() && trailing.is_some() {
        return Err(Diagnostic::new(
            "parameters are mutually exclusive for keyed groups: default_value|trailing_separator",
        ));
    }
    let is_blank = |value: &Value| value.is_null() || value.as_str() == Some("");
    let or_default =
        |value: &Value| default.clone().filter(|_| is_blank(value)).unwrap_or_else(|| value.to_string());
    let entry = |(name, value): (&Value, &Value)| match is_blank(value) && trailing == Some(false) {
        true => name.to_string(),
        false => format!("{name}{separator}{}", or_default(value)),
    };
    match key {
        Value::List(items) => Ok(items.iter().map(or_default).collect()),
        Value::Map(entries) => Ok(entries.iter().map(entry).collect()),
        _ if is_blank(key) => Ok(default.into_iter().collect()),
        Value::Str(text) => Ok(vec![text.to_string()]),
        _ if !key.is_truthy() => Ok(Vec::new()),
        _ => Err(Diagnostic::new(format!("a group's name can't be made from a {}", key.type_name()))
            .hint("add `| string`")),
    }
}
