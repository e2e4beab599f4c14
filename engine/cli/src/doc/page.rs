//! One plugin's page.

use drover_plugin::{Declaration, Half, Kind, Parameter};
use drover_value::Value;

pub fn page(plugin: &Declaration, full_name: &str, place: &str, is_script: bool) -> Vec<String> {
    let mut lines = vec![format!("{} {full_name} ({place})", plugin.kind)];
    lines.extend(indented(plugin.description.as_deref(), "  "));
    lines.extend(traits(plugin, is_script).iter().map(|line| format!("  {line}")));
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

fn traits(plugin: &Declaration, is_script: bool) -> Vec<String> {
    let has_half = |half| plugin.halves.as_ref().is_some_and(|halves| halves.contains(&half));
    // A script decides on check mode and on its arguments when it runs.
    let is_module = plugin.kind == Kind::Module && !is_script;
    let flags = [
        (is_module && plugin.check_mode, "It supports check mode."),
        (is_module && !plugin.check_mode, "It is skipped in check mode."),
        (has_half(Half::Controller), "It has a half that runs on the controller."),
        (plugin.stdout, "Choose it with `stdout_callback`."),
        (plugin.kind == Kind::Callback && !plugin.stdout, "Enable it with `callbacks_enabled`."),
        (plugin.background, "It runs in the background, and displays nothing."),
        (plugin.accepts_undefined, "It accepts undefined arguments."),
        (plugin.secret_results, "What it gives is masked in output."),
        (plugin.accepts_undeclared && !is_script, "It accepts other arguments too."),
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
