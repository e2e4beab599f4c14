//! A script has no manifest, so one is made for it. It requests all that its kind can use.

use drover_grants::Capability::{self, Env, Exec, Ini, Net, Read, Vars, Write};
use drover_grants::Lists;
use drover_plugin::{Declaration, Half, Kind, Manifest, Plugin, ScriptFile, Shelf};
use drover_value::Result;

use crate::Ask;

fn holding(declaration: Declaration) -> Manifest {
    Manifest { plugins: vec![declaration], ..Manifest::default() }
}

pub fn of_module(file: &ScriptFile, source: &[u8]) -> Manifest {
    let takes_text = file.shelf == Shelf::Actions
        && String::from_utf8_lossy(source).contains("supports_raw_params = True");
    let free_form = takes_text.then(|| "_raw_params".into());
    holding(Declaration { kind: Kind::Module, name: file.name.clone(), free_form, ..Declaration::default() })
}

/// An interpreter's filter without a name gives the manifest.
pub fn for_asking() -> Manifest {
    let mut declaration = Declaration { kind: Kind::Filter, ..Declaration::default() };
    declaration.requests.main = everything(&[Read, Env]);
    holding(declaration)
}

pub fn ask(file: &ScriptFile, asking: &Plugin, ask: &Ask) -> Result<Manifest> {
    let text =
        ask(asking, vec![file.shelf.kind().to_string().into(), file.name.as_str().into()])?.to_string();
    let has_nothing = text.trim().is_empty();
    let mut manifest =
        if has_nothing { Manifest::default() } else { Manifest::from_text(text.as_bytes(), &file.path)? };
    // The plugin's own code has had a say in it.
    let is_named = file.shelf.is_named_by_file();
    manifest.plugins.retain(|own| own.kind == file.shelf.kind() && (!is_named || own.name == file.name));
    manifest.plugins.iter_mut().for_each(|own| own.aliases.clear());
    Ok(manifest)
}

pub fn completed(mut manifest: Manifest, file: &ScriptFile) -> Manifest {
    manifest.collection.clone_from(&file.collection);
    for declaration in &mut manifest.plugins {
        declaration.requests.main = everything(match declaration.kind {
            Kind::Filter | Kind::Test => &[Read, Env],
            Kind::Callback => &[Write, Net, Env, Ini],
            Kind::Lookup => &[Write, Exec, Net, Env, Vars, Ini],
            Kind::Module => &[Write, Exec, Net, Env],
        });
        if declaration.kind == Kind::Module {
            // It checks its own arguments, and skips itself in check mode.
            (declaration.accepts_undeclared, declaration.check_mode) = (true, true);
        }
        if file.shelf == Shelf::Actions {
            declaration.halves = Some(vec![Half::Controller]);
            declaration.requests.controller = Some(everything(&[Write, Exec, Net, Env, Vars, Ini]));
        }
    }
    manifest
}

fn everything(capabilities: &[Capability]) -> Lists {
    Lists(
        capabilities
            .iter()
            .map(|capability| (*capability, vec![capability.everything().to_owned()]))
            .collect(),
    )
}
