//! `drover plugin inspect`.

use std::path::Path;
use std::sync::Arc;

use drover_grants::{Capability, Lists, Terms};
use drover_plugin::{Catalog, Declaration, Kind, Package, Place};
use drover_value::{Diagnostic, Result};

pub fn run(name: &Path) -> Result<Vec<String>> {
    let catalog = Catalog::new(drover_bundle::packages()?, Arc::new(drop));
    let bundled = |kind, name: &str| catalog.find(kind, name);
    let named: Vec<_> = Kind::ALL.into_iter().filter_map(|kind| bundled(kind, name.to_str()?)).collect();
    if !named.is_empty() && !name.is_file() {
        let describe = |plugin: &drover_plugin::Plugin| {
            [declaration(plugin.declaration()), warnings(&plugin.declaration().requests)].concat()
        };
        return Ok(named.iter().flat_map(describe).collect());
    }
    if name.extension().is_some_and(|ending| ending == "py") {
        return Err(Diagnostic::new(format!("{} is a Python plugin, which has no manifest", name.display()))
            .hint("`drover doc NAME` shows its options; a denial, or the audit log, gives its digest"));
    }
    let package = Package::read(name)?;
    let manifest = package.manifest();
    let mut lines = vec![format!("package {} in {}", package.name, name.display())];
    lines.extend(manifest.description.as_deref().map(about));
    lines.push(format!("  sha256: {}", package.digest));
    lines.extend(manifest.collection.iter().map(|collection| format!("  collection: {collection}")));
    for plugin in &manifest.plugins {
        lines.push(String::new());
        lines.extend(declaration(plugin));
        let hidden = plugin.names().filter(|name| bundled(plugin.kind, name).is_some());
        lines.extend(hidden.map(|name| format!("  warning: it hides the bundled {} '{name}'", plugin.kind)));
    }
    lines.extend(warnings(&manifest.full_grant()));
    Ok(lines)
}

/// Marked and on one line, so that an author's text can't pass for drover's.
fn about(description: &str) -> String {
    format!("  description: {}", description.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn declaration(plugin: &Declaration) -> Vec<String> {
    let mut lines = vec![format!("{} {}", plugin.kind, plugin.names().collect::<Vec<_>>().join(", "))];
    lines.extend(plugin.description.as_deref().map(about));
    lines.extend(requests(plugin));
    lines
}

pub fn requests(plugin: &Declaration) -> Vec<String> {
    let mut terms = Terms { main: plugin.requested(Place::Target), ..plugin.requests.clone() };
    terms.main.tidy();
    let requests = terms.lines();
    let mut lines = vec![match (requests.is_empty(), plugin.kind) {
        (true, _) => "  requests nothing".into(),
        (false, Kind::Module) => "  requests, on the target unless it says controller:".into(),
        (false, _) => "  requests, on the controller:".into(),
    }];
    lines.extend(requests.iter().map(|line| format!("    {line}")));
    lines
}

/// What an operator must know before they grant this.
pub fn warnings(terms: &Terms) -> Vec<String> {
    let any = |holds: &dyn Fn(&Lists) -> bool| terms.sides().any(holds);
    let programs = if any(&|lists| lists.has_all(Capability::Exec)) {
        Some("exec = [\"*\"] runs any program unconfined: this grant ends the sandbox")
    } else if !any(&|lists| !lists.get(Capability::Exec).is_empty()) {
        None
    } else if drover_sandbox::can_confine() {
        Some("its programs are confined by Landlock; on a machine without that, this grant ends the sandbox")
    } else {
        Some("this machine has no Landlock to confine its programs: here, this grant ends the sandbox")
    };
    let files = any(&|lists| lists.has_all(Capability::Write))
        .then_some("write = [\"/\"] can change any file that its user can: this grant ends the sandbox");
    programs.into_iter().chain(files).map(|warning| format!("warning: {warning}")).collect()
}
