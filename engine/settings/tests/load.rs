//! Each file in `files/` lies beside the settings that it changes, or its error. Its `#env` lines
//! give the environment. `DROVER_BLESS=1` rewrites what is expected, and the manual's page.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::{Arc, Mutex};

use drover_settings::{Environment, Settings, reference};
use drover_value::{Result, Warn};

fn assert_recorded(path: &Path, actual: &str) {
    if std::env::var_os("DROVER_BLESS").is_some() {
        fs::write(path, actual).unwrap();
    }
    assert_eq!(actual, fs::read_to_string(path).unwrap(), "{}", path.display());
}

/// The settings and the warnings.
fn load(current_dir: &Path, variables: &[(&str, &str)]) -> (Result<Settings>, String) {
    let warnings = Arc::new(Mutex::new(String::new()));
    let sink = warnings.clone();
    let warn: Warn = Arc::new(move |warning| *sink.lock().unwrap() += &format!("warning: {warning}\n"));
    let variables = [("HOME", "/home/user")].iter().chain(variables);
    let variables = variables.map(|(name, value)| (name.to_string(), value.to_string())).collect();
    let settings = Settings::load_in(&Environment { variables, current_dir: current_dir.to_owned() }, &warn);
    (settings, warnings.lock().unwrap().clone())
}

fn fields(settings: &Settings) -> Vec<String> {
    let Settings { connection, inventory, vault, .. } = settings;
    let text = format!("{settings:#?}{inventory:#?}{connection:#?}{vault:#?}")
        .replace("\n        ", "")
        .replace(",\n    ]", "]")
        .replace(",\n    )", ")");
    text.lines().filter_map(|line| line.strip_prefix("    ")).map(|line| format!("{line}\n")).collect()
}

#[test]
fn recorded_files() {
    let defaults = fields(&load(Path::new("/current"), &[("ANSIBLE_CONFIG", "/dev/null")]).0.unwrap());
    let tests = fs::canonicalize("tests").unwrap();
    assert_recorded(&tests.join("defaults.expected"), &defaults.concat());
    for entry in fs::read_dir(tests.join("files")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().unwrap() != "cfg" {
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let mut variables: Vec<_> =
            text.lines().filter_map(|line| line.strip_prefix("#env ")?.split_once('=')).collect();
        variables.push(("ANSIBLE_CONFIG", path.to_str().unwrap()));
        let (settings, mut report) = load(Path::new("/current"), &variables);
        match settings {
            Ok(settings) => {
                report.extend(fields(&settings).into_iter().filter(|field| !defaults.contains(field)))
            }
            Err(error) => report += &format!("error: {error}\n"),
        }
        assert_recorded(&path.with_extension("expected"), &report.replace(tests.to_str().unwrap(), "/tests"));
    }
}

#[test]
fn the_manual_is_current() {
    assert_recorded(Path::new("../../docs/settings.md"), &reference());
}

#[test]
fn the_first_file_is_the_only_one() {
    let root = tempfile::tempdir().unwrap();
    let root = root.path();
    fs::create_dir(root.join("named")).unwrap();
    for (file, forks) in [("named/ansible.cfg", 1), ("ansible.cfg", 2), (".ansible.cfg", 3)] {
        fs::write(root.join(file), format!("[defaults]\nforks = {forks}\n")).unwrap();
    }
    let forks = |named| {
        let (settings, warnings) = load(root, &[("HOME", root.to_str().unwrap()), ("ANSIBLE_CONFIG", named)]);
        (settings.unwrap().forks, warnings.contains("anyone can write to its folder"))
    };
    assert_eq!(forks("named"), (1, false));
    assert_eq!(forks("absent.cfg"), (2, false));
    fs::set_permissions(root, fs::Permissions::from_mode(0o777)).unwrap();
    assert_eq!(forks("absent.cfg"), (3, true));
    assert_eq!(forks("ansible.cfg"), (2, false));
}

#[test]
fn python_plugins_that_would_load_unasked_are_refused() {
    let root = tempfile::tempdir().unwrap();
    let load = || load(root.path(), &[("ANSIBLE_CONFIG", "/dev/null"), ("ANSIBLE_VARS_PLUGINS", ".")]).0;
    assert!(load().is_ok());
    fs::write(root.path().join("secrets.py"), "").unwrap();
    assert_eq!(load().unwrap_err().message, "the setting ANSIBLE_VARS_PLUGINS is not supported");
}

#[test]
fn plugins_can_read_any_key() {
    let settings =
        load(&fs::canonicalize("tests/files").unwrap(), &[("ANSIBLE_CONFIG", "syntax.cfg")]).0.unwrap();
    let user = settings.ini("defaults", "Remote_User").unwrap();
    assert_eq!((user.as_str(), user.origin().unwrap().line), ("bob", 7));
    assert_eq!(settings.ini("defaults", "nobody_knows_this").as_deref(), Some("1"));
    assert_eq!(settings.ini("absent", "timeout"), None);
}
