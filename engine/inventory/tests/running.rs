//! What a running playbook asks of the inventory.

mod common;

use std::path::Path;
use std::sync::Arc;

use drover_document::Loader;
use drover_inventory::{Host, Inventory, VarsFolder, split_port};
use drover_value::{Layering, Map, Value, Warn};

fn quiet() -> Warn {
    Arc::new(drop)
}

fn load(source: &str) -> Inventory {
    common::load(&[source.to_owned()], &quiet()).unwrap()
}

fn select(inventory: &Inventory, pattern: &str) -> Vec<String> {
    inventory.select(pattern, &quiet()).unwrap().iter().map(|host| host.name.to_string()).collect()
}

fn groups_of<'a>(inventory: &'a Inventory, host: &Host) -> Vec<&'a str> {
    inventory.groups_of(host).iter().map(|group| &*group.name).collect()
}

#[test]
fn add_host_says_whether_anything_changed() {
    let before = load("a,");
    before.group_members();
    let mut inventory = before.clone();
    let (web, vars) = (["web".to_owned()], Map::new().with("x", 1));
    assert!(inventory.add_host("b", &[], &Map::new()).unwrap());
    assert_eq!(select(&inventory, "ungrouped"), ["a", "b"]);
    assert!(inventory.add_host("b", &web, &Map::new()).unwrap());
    assert!(inventory.add_host("b", &web, &vars).unwrap());
    assert!(!inventory.add_host("b", &web, &vars).unwrap());
    let groups = Value::from(inventory.group_members()).to_string();
    assert_eq!(groups, "{'all': ['b', 'a'], 'ungrouped': ['a'], 'web': ['b']}");
    assert_eq!(select(&before, "all"), ["a"]);
    assert_eq!(inventory.add_host("", &[], &vars).unwrap_err().message, "the name of a host can't be empty");
}

#[test]
fn group_by_nests_groups_and_refuses_loops() {
    let mut inventory = load("a,b,");
    let host = inventory.find("a").unwrap();
    assert!(inventory.add_to_group("a", "debian", &["linux".to_owned()]).unwrap());
    assert!(!inventory.add_to_group("a", "debian", &["linux".to_owned()]).unwrap());
    assert_eq!(groups_of(&inventory, &host), ["all", "linux", "debian"]);
    let error = inventory.add_to_group("b", "linux", &["new".to_owned(), "debian".to_owned()]).unwrap_err();
    assert_eq!(error.message, "the group 'linux' can't be a child of 'debian': it would contain itself");
    assert!(!inventory.group_members().contains("new"));
    assert_eq!(select(&inventory, "ungrouped"), ["b"]);
}

#[test]
fn the_implicit_localhost_stays_out_of_all() {
    let mut inventory = load("a,");
    let local = inventory.find("localhost").unwrap();
    assert_eq!(local.vars.get("ansible_connection"), Some(&"local".into()));
    assert_eq!(groups_of(&inventory, &local), ["all"]);
    assert_eq!(groups_of(&inventory, &Host::outside("stranger")), ["all"]);
    assert_eq!(select(&inventory, "127.0.0.1,localhost"), ["127.0.0.1"]);

    assert!(inventory.add_to_group("localhost", "sorted", &["all".to_owned()]).unwrap());
    assert_eq!(select(&inventory, "sorted"), ["127.0.0.1"]);
    assert_eq!(select(&inventory, "all"), ["a"]);
    assert_eq!(inventory.hosts().count(), 1);
}

#[test]
fn an_inventory_s_own_localhost_answers_to_every_alias() {
    let inventory = load("localhost,");
    let found = inventory.find("::1").unwrap();
    assert_eq!((&*found.name, found.implicit), ("localhost", false));
    assert!(inventory.host("::1").is_none() && inventory.find("other").is_none());
    assert!(inventory.folders().is_empty());
}

#[test]
fn a_source_says_where_variables_are() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/sources/folder");
    let inventory = load("tests/../tests/sources/folder/10-hosts");
    assert_eq!(inventory.folders(), std::slice::from_ref(&folder));
    assert_eq!(inventory.folders(), load("tests/sources/folder/").folders());
    let vars = &inventory.host("b").unwrap().vars;
    assert_eq!(vars.get("inventory_dir").unwrap().as_str(), folder.to_str());
    assert_eq!(vars.get("inventory_file").unwrap().as_str(), folder.join("10-hosts").to_str());

    let files = VarsFolder::new(&folder, Arc::new(Loader::new(quiet()))).unwrap();
    assert_eq!(Layering::Replace.flatten(&files.group("web").unwrap()), Map::new().with("a", 1).with("b", 2));
    assert_eq!(files.host("a").unwrap(), [Map::new().with("c", 3)]);
    assert!(files.host("web").unwrap().is_empty());
    assert_eq!(files.group("db").unwrap_err().message, "a file of variables must hold a mapping, not a list");
}

#[test]
fn values_in_ini_files_are_templates() {
    let inventory = load("tests/sources/values.ini");
    let groups = inventory.groups_of(inventory.host("h1").unwrap());
    let template = groups[1].vars.get("g_template").and_then(Value::as_text).unwrap();
    assert!(template.is_template());
    assert_eq!(template.origin().unwrap().line, 15);
}

#[test]
fn ports() {
    assert_eq!(split_port("web:2222").unwrap(), ("web".to_owned(), Some(2222)));
    assert_eq!(split_port("[::1]:22").unwrap(), ("::1".to_owned(), Some(22)));
    assert_eq!(split_port("fe80::22").unwrap(), ("fe80::22".to_owned(), None));
    assert_eq!(split_port("web:70000").unwrap_err().message, "'web:70000' has no valid port");
}

#[test]
fn ten_thousand_hosts_in_a_thousand_groups() {
    let mut inventory = Inventory::default();
    let names: Vec<String> = (0..10_000).map(|number| format!("h{number}")).collect();
    for name in &names {
        inventory.add_host(name, &[], &Map::new()).unwrap();
    }
    for (number, name) in names.iter().enumerate() {
        inventory.add_to_group(name, &format!("g{}", number / 10), &["site".to_owned()]).unwrap();
    }
    assert_eq!(select(&inventory, "site"), names);
    assert_eq!(select(&inventory, &names.join(",")), names);
    assert_eq!(select(&inventory, "g*:!g1*:&site").len(), 8890);
    assert_eq!(inventory.group_members().len(), 1003);
}
