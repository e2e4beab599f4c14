//! `drover doc`: a plugin's manifest, for reading.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use drover_plugin::{Declaration, Half, Kind, Package, Parameter, Plugin};
use drover_settings::Settings;
use drover_value::{Diagnostic, Result, Value, Warn};

use crate::flags::one_of;

#[derive(Args)]
pub struct Flags {
    /// A plugin's name, or a .wasm file
    #[arg(required_unless_present = "list")]
    name: Option<String>,
    /// Only plugins of this kind
    #[arg(short = 't', long = "type", alias = "kind", value_name = "KIND", value_parser = one_of(&Kind::ALL))]
    kind: Option<Kind>,
    /// List every plugin
    #[arg(short, long, conflicts_with = "name")]
    list: bool,
    /// The folder that has library/, filter_plugins/ and the like
    #[arg(long, value_name = "DIR", default_value = ".")]
    playbook_dir: PathBuf,
}

pub fn run(flags: &Flags) -> Result<Vec<String>> {
    let kinds =
        Vec::from_iter(Kind::ALL.into_iter().filter(|kind| flags.kind.is_none_or(|wanted| wanted == *kind)));
    let file =
        flags.name.as_deref().map(Path::new).filter(|path| path.extension().is_some_and(|end| end == "wasm"));
    if let Some(file) = file {
        let package = Package::read(file)?;
        let declared = package.manifest().plugins.iter().filter(|plugin| kinds.contains(&plugin.kind));
        return Ok(Vec::from_iter(declared.map(|plugin| page(plugin, &package))).join(&String::new()));
    }
    let warn: Warn = Arc::new(drop);
    let catalog =
        crate::catalog::gather(std::slice::from_ref(&flags.playbook_dir), &Settings::load(&warn)?, warn)?;
    let Some(name) = &flags.name else {
        return Ok(kinds.iter().flat_map(|kind| catalog.all(*kind)).map(|plugin| summary(&plugin)).collect());
    };
    let found = kinds.iter().filter_map(|kind| catalog.find(*kind, name));
    let pages = Vec::from_iter(found.map(|plugin| page(plugin.declaration(), &plugin.package)));
    if pages.is_empty() {
        let names = kinds.iter().flat_map(|kind| catalog.all(*kind)).map(|plugin| plugin.name().to_owned());
        let unknown = Diagnostic::new(format!("no plugin here is called '{name}'"));
        let hint = "`drover doc --list` names them all; the engine's own actions and Jinja's filters have no manifest";
        return Err(unknown.hint(hint).suggest(name, names));
    }
    Ok(pages.join(&String::new()))
}

fn summary(plugin: &Plugin) -> String {
    let description = plugin.declaration().description.as_deref().unwrap_or_default();
    let first_line = description.trim().lines().next().unwrap_or_default();
    format!("{:<8}  {:<36}  {first_line}", plugin.kind.to_string(), plugin.full_name()).trim_end().to_owned()
}

fn page(plugin: &Declaration, package: &Package) -> Vec<String> {
    let collection = package.collection().map(|collection| format!("{collection}.")).unwrap_or_default();
    let place = package.path.as_ref().map_or("bundled".to_owned(), |path| path.display().to_string());
    let mut lines = vec![format!("{} {collection}{} ({place})", plugin.kind, plugin.name)];
    lines.extend(indented(plugin.description.as_deref(), "  "));
    lines.extend(traits(plugin).iter().map(|line| format!("  {line}")));
    let parameters = plugin.parameters.iter().flat_map(|(name, declared)| parameter(name, declared));
    let sections = [
        ("Parameters", parameters.collect()),
        ("Rules", rules(plugin)),
        ("Needs", crate::plugin::requests(plugin)),
        ("Notes", plugin.notes.iter().flat_map(|note| indented(Some(note), "  ")).collect()),
        ("Examples", indented(plugin.examples.as_deref(), "  ")),
    ];
    for (title, body) in sections.into_iter().filter(|(_, body)| !body.is_empty()) {
        lines.extend([String::new(), format!("{title}:")].into_iter().chain(body));
    }
    lines
}

fn indented(text: Option<&str>, indent: &str) -> Vec<String> {
    text.unwrap_or_default()
        .trim()
        .lines()
        .map(|line| format!("{indent}{line}").trim_end().to_owned())
        .collect()
}

fn traits(plugin: &Declaration) -> Vec<String> {
    let has_half = |half| plugin.halves.as_ref().is_some_and(|halves| halves.contains(&half));
    let is_module = plugin.kind == Kind::Module;
    let flags = [
        (is_module && plugin.check_mode, "It supports check mode."),
        (is_module && !plugin.check_mode, "It is skipped in check mode."),
        (has_half(Half::Controller), "It has a half that runs on the controller."),
        (plugin.stdout, "Choose it with `stdout_callback`."),
        (plugin.kind == Kind::Callback && !plugin.stdout, "Enable it with `callbacks_enabled`."),
        (plugin.background, "It runs in the background, and displays nothing."),
        (plugin.accepts_undefined, "It accepts undefined arguments."),
        (plugin.secret_results, "What it gives is masked in output."),
        (plugin.accepts_undeclared, "It accepts other arguments too."),
    ];
    let mut lines =
        Vec::from_iter(flags.into_iter().filter(|(holds, _)| *holds).map(|(_, line)| line.to_owned()));
    lines.extend(plugin.free_form.iter().map(|name| format!("A task's own text sets `{name}`.")));
    lines.extend((!plugin.aliases.is_empty()).then(|| format!("Aliases: {}", plugin.aliases.join(", "))));
    lines
}

fn parameter(name: &str, declared: &Parameter) -> Vec<String> {
    let spelled =
        |value: &Value| value.as_bool().map_or_else(|| format!("{value:?}"), |flag| flag.to_string());
    let elements = declared.elements.map(|elements| format!(" of {elements}")).unwrap_or_default();
    let mut notes = vec![format!("{}{elements}", declared.r#type)];
    notes.extend(declared.required.then(|| "required".into()));
    notes.extend(declared.default.iter().map(|default| format!("default {}", spelled(default))));
    notes.extend(declared.secret.then(|| "secret".into()));
    let lists = [
        ("choices", Vec::from_iter(declared.choices.iter().map(spelled))),
        ("aliases", declared.aliases.clone()),
        ("environment", declared.env.clone()),
        (
            "ansible.cfg",
            declared.ini.iter().map(|entry| format!("[{}] {}", entry.section, entry.key)).collect(),
        ),
    ];
    let lists = lists.into_iter().filter(|(_, items)| !items.is_empty());
    let mut lines = vec![format!("  {name} ({})", notes.join(", "))];
    lines.extend(indented(declared.description.as_deref(), "      "));
    lines.extend(lists.map(|(label, items)| format!("      {label}: {}", items.join(", "))));
    lines
}

fn rules(plugin: &Declaration) -> Vec<String> {
    let groups = [
        ("At most one of", &plugin.mutually_exclusive),
        ("At least one of", &plugin.required_one_of),
        ("All or none of", &plugin.required_together),
    ];
    let groups =
        groups.into_iter().flat_map(|(lead, lists)| lists.iter().map(move |names| (lead.to_owned(), names)));
    let conditional = plugin.required_if.iter().map(|rule| {
        let (quantity, names) =
            if rule.one_of.is_empty() { ("all", &rule.all_of) } else { ("one", &rule.one_of) };
        (format!("If {} is {}, {quantity} of", rule.parameter, rule.equals), names)
    });
    let dependent = plugin.required_by.iter().map(|(name, needed)| (format!("With {name}, all of"), needed));
    groups
        .chain(conditional)
        .chain(dependent)
        .map(|(lead, names)| format!("  {lead}: {}", names.join(", ")))
        .collect()
}
