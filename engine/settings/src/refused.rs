//! The settings that would change what a run does, and that drover doesn't implement.

use drover_value::{Author, Diagnostic, Origin, Result};

use self::Allowed::{Flag, NoPlugins, OneOf, Unset};
use crate::load::Sources;
use crate::read::{self, Written};

/// The values that ask for nothing but what drover does anyway.
pub enum Allowed {
    Unset,
    Flag(bool),
    /// A list is written with `, ` between its items.
    OneOf(&'static [&'static str]),
    /// Folders without Python plugins, which Ansible would load unasked or in place of its own.
    NoPlugins,
}

#[rustfmt::skip]
pub const REFUSED: &[(&str, Allowed)] = &[
    ("defaults.allow_embedded_templates ANSIBLE_ALLOW_EMBEDDED_TEMPLATES", Flag(true)),
    ("defaults.facts_modules ANSIBLE_FACTS_MODULES", OneOf(&["smart", "setup", "ansible.builtin.setup"])),
    ("defaults.invalid_task_attribute_failed ANSIBLE_INVALID_TASK_ATTRIBUTE_FAILED", Flag(true)),
    ("defaults.plugin_filters_cfg", Unset),
    ("selinux.special_context_filesystems ANSIBLE_SELINUX_SPECIAL_FS",
        OneOf(&["fuse, nfs, vboxsf, ramfs, 9p, vfat"])),
    ("_ANSIBLE_TEMPLAR_SANDBOX_MODE", OneOf(&["default"])),
    ("_ANSIBLE_TEMPLAR_UNKNOWN_TYPE_CONVERSION", OneOf(&["warning", "ignore"])),
    ("_ANSIBLE_TEMPLAR_UNKNOWN_TYPE_ENCOUNTERED", OneOf(&["warning", "ignore"])),
];

pub fn check(sources: &Sources<'_>) -> Result<()> {
    for (names, allowed) in crate::declare::refusals() {
        if let Some(written) = sources.find(names)
            && !allowed.covers(&written)?
        {
            return Err(refusal(&written, allowed));
        }
    }
    Ok(())
}

fn refusal(written: &Written<'_>, allowed: &Allowed) -> Diagnostic {
    let error = Diagnostic::new(format!("the setting {} is not supported", written.label()));
    let error = match allowed {
        Unset => error.hint("remove it"),
        _ => error.hint(format!("remove it, or set it to {}", allowed.describe())),
    };
    match written.text.origin() {
        // Without its text, the file can't be quoted.
        Some(secret) if written.name.ends_with(".password") => {
            error.at(&Origin::new(&secret.source.path, String::new(), Author::Operator).at(secret.line, 0))
        }
        origin => error.at(origin),
    }
}

impl Allowed {
    fn covers(&self, written: &Written<'_>) -> Result<bool> {
        let items = read::list(written)?;
        Ok(match self {
            Unset => items.is_empty(),
            Flag(flag) => read::flag(written)? == *flag,
            OneOf(values) => values.contains(&items.join(", ").as_str()),
            NoPlugins => {
                let folders = read::search_path(written)?;
                let mut entries =
                    folders.iter().filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
                !entries.any(|entry| entry.path().extension().is_some_and(|extension| extension == "py"))
            }
        })
    }

    pub fn describe(&self) -> String {
        match self {
            Unset => "nothing".to_owned(),
            Flag(flag) => format!("`{flag}`"),
            OneOf(values) => Vec::from_iter(
                values.iter().filter(|value| !value.is_empty()).map(|value| format!("`{value}`")),
            )
            .join(" or "),
            NoPlugins => "folders without Python plugins".to_owned(),
        }
    }
}
