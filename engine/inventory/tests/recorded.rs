//! Each source in `sources/` lies beside what it loads as, and `patterns.expected` has what each
//! pattern selects from `patterns.ini`. `DROVER_BLESS=1` rewrites what is expected.

mod common;

use std::fs;
use std::path::Path;
use std::sync::Arc;

use drover_inventory::Inventory;
use drover_value::{Map, Value, Warn};
use parking_lot::Mutex;

fn assert_recorded(path: &Path, actual: &str) {
    let actual = actual.replace(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sources/"), "");
    if std::env::var_os("DROVER_BLESS").is_some() {
        fs::write(path, &actual).unwrap();
    }
    assert_eq!(actual, fs::read_to_string(path).unwrap(), "{}", path.display());
}

fn warnings() -> (Warn, Arc<Mutex<Vec<String>>>) {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let sink = seen.clone();
    (Arc::new(move |warning| sink.lock().push(format!("warning: {warning}"))), seen)
}

fn describe(inventory: &Inventory) -> Vec<String> {
    let mut lines = vec![format!("groups: {:?}", Value::from(inventory.group_members()))];
    let mut group_lines = Vec::new();
    for host in inventory.hosts() {
        let groups = inventory.groups_of(host);
        let names: Vec<&str> = groups.iter().map(|group| &*group.name).collect();
        let mut vars = Map::clone(&host.vars);
        assert!(vars.remove("inventory_file").is_some() && vars.remove("inventory_dir").is_some());
        lines.push(format!("host {} in {}: {:?}", host.name, names.join(" < "), Value::from(vars)));
        for group in groups {
            group_lines.extend(
                group.vars.iter().map(|(name, value)| format!("group {}: {name}={value:?}", group.name)),
            );
        }
    }
    lines.extend(indexmap::IndexSet::<String>::from_iter(group_lines));
    lines
}

fn report(sources: &[String]) -> String {
    let (warn, seen) = warnings();
    let outcome = match common::load(sources, &warn) {
        Ok(inventory) => describe(&inventory),
        Err(error) => vec![format!("error: {error}")],
    };
    seen.lock().iter().chain(&outcome).map(|line| format!("{line}\n")).collect()
}

#[test]
fn sources() {
    for entry in fs::read_dir("tests/sources").unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "expected") {
            assert_recorded(&path.with_extension("expected"), &report(&[path.display().to_string()]));
        }
    }
}

#[test]
fn a_list_of_hosts_and_a_missing_file() {
    let sources = ["a, b:22,[2001:db8::1]:3,w[1:2],,a", "tests/sources/absent"].map(str::to_owned);
    assert_recorded(Path::new("tests/host-list.expected"), &report(&sources));
}

#[test]
fn patterns() {
    let quiet: Warn = Arc::new(drop);
    let inventory = common::load(&["tests/patterns.ini".to_owned()], &quiet).unwrap();
    let path = Path::new("tests/patterns.expected");
    let mut report = String::new();
    for line in fs::read_to_string(path).unwrap().lines() {
        let (pattern, _) = line.split_once(" =>").unwrap();
        let (warn, seen) = warnings();
        let mut words: Vec<String> = match inventory.select_limit(pattern, &warn) {
            Ok(hosts) => hosts.iter().map(|host| host.name.to_string()).collect(),
            Err(error) => vec![format!("error: {}", error.message)],
        };
        words.append(&mut seen.lock());
        report +=
            &format!("{pattern} =>{}\n", words.iter().map(|word| format!(" {word}")).collect::<String>());
    }
    assert_recorded(path, &report);
}
