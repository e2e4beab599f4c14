//! What a playbook takes from installed collections, apart from plugins: roles, playbooks and action groups.

use std::collections::HashSet;
use std::path::PathBuf;

use drover_scripts::{find_collection, runtime_table, split_name};
use drover_value::{Diagnostic, Result, Value};

use crate::{Action, Reader};

/// The groups that have short names, each with the collections that define it.
const SHORT_GROUPS: [(&str, &[&str]); 10] = [
    ("acme", &["community.crypto"]),
    ("aws", &["amazon.aws", "community.aws"]),
    ("azure", &["azure.azcollection"]),
    ("cpm", &["wti.remote"]),
    ("docker", &["community.docker"]),
    ("gcp", &["google.cloud"]),
    ("k8s", &["kubernetes.core", "community.okd", "community.kubevirt"]),
    ("os", &["openstack.cloud"]),
    ("ovirt", &["ovirt.ovirt"]),
    ("vmware", &["community.vmware"]),
];

/// The file that `namespace.collection.name` means as a playbook, and that collection.
pub fn find_playbook<'a>(search_path: &[PathBuf], name: &'a str) -> Option<(PathBuf, &'a str)> {
    let (collection, rest) = split_name(name)?;
    let stem = rest.strip_suffix(".yml").or(rest.strip_suffix(".yaml")).unwrap_or(rest).replace('.', "/");
    let folder = find_collection(search_path, collection)?.join("playbooks");
    let mut files = ["yml", "yaml"].into_iter().map(|ending| folder.join(format!("{stem}.{ending}")));
    Some((files.find(|file| file.is_file())?, collection))
}

impl Reader {
    pub(crate) fn role_in_collection(&self, name: &str) -> Option<PathBuf> {
        let (collection, rest) = split_name(name)?;
        let folder =
            find_collection(&self.collections_path, collection)?.join("roles").join(rest.replace('.', "/"));
        Some(folder).filter(|folder| folder.is_dir())
    }

    /// Whether `group/NAME` in `module_defaults` covers the action.
    pub fn is_in_group(&self, action: &Action, group: &str) -> Result<bool> {
        let short = group.strip_prefix("ansible.builtin.").unwrap_or(group);
        let mut waiting = match SHORT_GROUPS.iter().find(|(name, _)| *name == short) {
            Some((_, collections)) => {
                collections.iter().map(|collection| format!("{collection}.{short}")).collect()
            }
            None => vec![group.to_owned()],
        };
        let mut seen = HashSet::new();
        while let Some(name) = waiting.pop() {
            if !seen.insert(name.clone()) {
                continue;
            }
            let (collection, own) = split_name(&name).ok_or_else(|| unknown_group(&name))?;
            let qualified = |entry: &Value| match entry.to_string() {
                full if split_name(&full).is_some() => full,
                short => format!("{collection}.{short}"),
            };
            let Some(folder) = find_collection(&self.collections_path, collection) else {
                // Only a bundled module can be run without its collection.
                if split_name(&action.full_name()).is_some_and(|(home, _)| home == collection) {
                    return Err(unknown_group(&name));
                }
                continue;
            };
            let members = runtime_table(&folder, "action_groups")?.get(own).cloned();
            for entry in members.ok_or_else(|| unknown_group(&name))?.one_or_many() {
                match entry.as_map().and_then(|entry| entry.get("metadata")?.as_map()?.get("extend_group")) {
                    Some(groups) => waiting.extend(groups.one_or_many().iter().map(qualified)),
                    None if action.answers_to(&qualified(entry)) => return Ok(true),
                    None => {}
                }
            }
        }
        Ok(false)
    }
}

fn unknown_group(name: &str) -> Diagnostic {
    Diagnostic::new(format!("could not resolve the module_defaults group {name}"))
        .hint("install its collection, whose meta/runtime.yml lists its groups")
}
