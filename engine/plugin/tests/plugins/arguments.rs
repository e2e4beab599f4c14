use drover_plugin::Kind;
use drover_value::{Diagnostic, Map, Value};

use crate::component::plugin;

const MANIFEST: &str = include_str!("../arguments/plugin.toml");

/// Each case is a module's name and its arguments as JSON, then a line with what comes of them. The
/// messages are those of ansible-core 2.22, but that a secret is never quoted.
const CASES: &str = include_str!("../arguments/cases.txt");

#[test]
fn arguments_are_checked_as_ansible_checks_them() {
    let lines: Vec<_> = CASES.lines().filter(|line| !line.is_empty()).collect();
    for case in lines.chunks(2) {
        let (name, arguments) = case[0].split_once(' ').unwrap();
        let given: Value = serde_json::from_str(arguments).unwrap();
        let outcome = match plugin(MANIFEST, Kind::Module, name).check_arguments(given.as_map().unwrap()) {
            Ok(checked) => Value::Map(checked).to_string(),
            Err(error) => error.message,
        };
        assert_eq!(outcome, case[1].trim_start(), "{}", case[0]);
    }
}

#[test]
fn omit_is_as_if_not_given_and_only_raw_takes_what_is_undefined() {
    let module = plugin(MANIFEST, Kind::Module, "types");
    let check = |name: &str, value: Value| module.check_arguments(&Map::new().with(name, value));
    let undefined = Value::undefined(Diagnostic::new("'x' is undefined"));
    assert_eq!(check("int", Value::Omit).unwrap(), Map::new());
    assert_eq!(check("stranger", Value::Omit).unwrap(), Map::new());
    assert_eq!(check("str", undefined.clone()).unwrap_err().message, "'x' is undefined");
    assert_eq!(check("raw", undefined.clone()).unwrap().get("raw"), Some(&undefined));
}

#[test]
fn a_lookup_takes_settings_and_undeclared_options() {
    let lookup = plugin(MANIFEST, Kind::Lookup, "settings");
    let configured = lookup
        .configured(&|section, key| (section == "acme").then(|| format!("{key}, b").into()), &|_, _| Ok(()))
        .unwrap();
    let checked = lookup.check_arguments(&configured.with("other", 1).with("retries", Value::Null)).unwrap();
    let expected = "{'package': 'drover-plugin', 'servers': ['servers', 'b'], 'retries': 3, 'other': 1}";
    assert_eq!(Value::Map(checked).to_string(), expected);
}

#[test]
fn parameters_are_known_by_alias_and_by_type() {
    assert_eq!(plugin(MANIFEST, Kind::Module, "types").path_parameters(), ["path", "paths"]);
    let module = plugin(MANIFEST, Kind::Module, "names");
    assert!(module.has_parameter("name") && module.has_parameter("id") && !module.has_parameter("path"));
}
