//! `plugin: generator`: a host for each combination of some lists' items.

use drover_template::Scope;
use drover_value::{Diagnostic, Map, Result, Value};

use crate::Surroundings;
use crate::entry::Entries;
use crate::host_range::MOST_HOSTS;
use crate::options::Options;

const OPTIONS: [&str; 4] = ["plugin", "hosts", "layers", "use_extra_vars"];

pub fn read(document: &Value, entries: &mut Entries<'_>, around: &Surroundings) -> Result<()> {
    let options = Options::read(document, &OPTIONS)?;
    let pattern = Options::read(options.require("hosts")?, &["name", "parents"])?;
    let uses_extra = options.flag("use_extra_vars")?.unwrap_or(around.settings.generator_uses_extra_vars);
    for variables in combinations(&options.mapping("layers")?)? {
        let scope = (around.scope)(variables);
        let scope = if uses_extra { scope.with_variables(around.extra.clone()) } else { scope };
        let name = pattern.require("name")?;
        let resolved = scope.resolve(name)?.to_string();
        let host = entries.lone_host(&resolved, None, name.origin())?;
        for group in parents(&resolved, &pattern, &scope, entries)? {
            entries.inventory.enrol(host, group);
        }
    }
    Ok(())
}

/// The last layer changes fastest.
fn combinations(layers: &Map) -> Result<Vec<Map>> {
    let mut all = vec![Map::new()];
    for (name, items) in layers {
        let refuse = |fault: String| Diagnostic::new(fault).at(name.origin());
        let items = items.as_list().ok_or_else(|| refuse(format!("the layer '{name}' must be a list")))?;
        if all.len() * items.len() > MOST_HOSTS {
            return Err(refuse(format!("the layers stand for more than {MOST_HOSTS} hosts")));
        }
        all = all
            .iter()
            .flat_map(|some| items.iter().map(|item| some.clone().with(name.clone(), item.clone())))
            .collect();
    }
    Ok(all)
}

fn parents(owner: &str, child: &Options, scope: &Scope, entries: &mut Entries<'_>) -> Result<Vec<usize>> {
    let mut groups = Vec::new();
    for parent in child.list("parents")? {
        let parent = Options::read(parent, &["name", "parents", "vars"])?;
        let name = parent.require("name").map_err(|cause| Diagnostic {
            message: format!("Element {owner} has a parent with no name."),
            ..cause
        })?;
        let resolved = scope.resolve(name)?.to_string();
        let group = entries.group(&resolved, name.origin())?;
        // A list or a mapping is left for the play to template.
        let resolve = |(name, value): (&Value, &Value)| match value {
            Value::Str(_) => Ok((name.clone(), scope.resolve(value)?)),
            _ => Ok((name.clone(), value.clone())),
        };
        entries
            .group_variables(group, &parent.mapping("vars")?.iter().map(resolve).collect::<Result<Map>>()?)?;
        parents(&resolved, &parent, scope, entries)?
            .into_iter()
            .try_for_each(|above| entries.inventory.add_child(above, group))?;
        groups.push(group);
    }
    Ok(groups)
}
