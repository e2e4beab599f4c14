//! Each file in `files/` lies beside what it loads as. `DROVER_BLESS=1` rewrites the latter.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_document::{Loader, VariableFolder, find_variable_files};
use drover_value::{Author, Value};
use parking_lot::Mutex;

/// Python's `repr()`, with the place of each trusted string.
fn show(value: &Value) -> String {
    match value {
        Value::List(items) => format!("[{}]", items.iter().map(show).collect::<Vec<_>>().join(", ")),
        Value::Map(map) => {
            let entries = map.iter().map(|(key, value)| format!("{}: {}", show(key), show(value)));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
        }
        _ => match value.origin() {
            Some(origin) => format!("{value:?}@{}:{}", origin.line, origin.column),
            None => format!("{value:?}"),
        },
    }
}

fn report(path: &Path) -> String {
    let warnings = Arc::new(Mutex::new(String::new()));
    let sink = warnings.clone();
    let loader = Loader::new(Arc::new(move |warning| *sink.lock() += &format!("warning: {warning}\n")));
    let load = || match loader.load(path, &Author::Operator) {
        Ok(value) => show(&value),
        Err(error) => format!("error: {error}"),
    };
    let outcome = load();
    assert_eq!(outcome, load());
    format!("{}{outcome}\n", warnings.lock())
}

#[test]
fn recorded_files() {
    for entry in fs::read_dir("tests/files").unwrap() {
        let path = entry.unwrap().path();
        let expected = path.with_added_extension("expected");
        if path.extension().is_some_and(|extension| extension == "expected") {
            continue;
        } else if std::env::var_os("DROVER_BLESS").is_some() {
            fs::write(&expected, report(&path)).unwrap();
        }
        assert_eq!(report(&path), fs::read_to_string(expected).unwrap(), "{}", path.display());
    }
}

#[test]
fn variables_are_a_mapping_or_nothing() {
    let loader = Loader::new(Arc::new(drop));
    let load = |name| loader.load_variables(&Path::new("tests/files").join(name), &Author::Operator);
    assert!(load("empty.yml").unwrap().is_empty());
    assert_eq!(
        load("positions.yml").unwrap_err().message,
        "a file of variables must hold a mapping, not a list"
    );
    assert!(load("absent.yml").unwrap_err().message.starts_with("could not read 'tests/files/absent.yml': "));
}

#[test]
fn each_author_gets_its_own_strings() {
    let loader = Loader::new(Arc::new(drop));
    for author in [Author::Operator, Author::Operator.within(Path::new("web"))] {
        let variables = loader.load_variables(Path::new("tests/files/bom.json"), &author).unwrap();
        assert_eq!(variables.keys().next().unwrap().origin().unwrap().source.author, author);
    }
}

#[test]
fn the_first_spelling_of_a_name_hides_the_others() {
    let root = tempfile::tempdir().unwrap();
    let used = ["all.yml", "web/10.yml", "web/9.json", "web/bare", "web/deep/more.yaml"];
    let unused = ["all.yaml", "web.yml", "web/.hidden.yml", "web/bare~", "web/notes.txt", "web/conf.d/a.yml"];
    for file in used.iter().chain(&unused).map(|name| root.path().join(name)) {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, "").unwrap();
    }
    let expected: Vec<PathBuf> = used.iter().map(|name| root.path().join(name)).collect();
    let names = ["all", "absent", "web"];
    assert_eq!(names.map(|name| find_variable_files(root.path(), name).unwrap()).concat(), expected);
    let folder = VariableFolder::list(root.path().to_owned()).unwrap();
    assert_eq!(names.map(|name| folder.find(name).unwrap()).concat(), expected);
    assert_eq!(folder.find("web/bare").unwrap(), [root.path().join("web/bare")]);
    assert!(folder.find("web/../all").unwrap().is_empty());

    std::os::unix::fs::symlink("..", root.path().join("web/deep/up")).unwrap();
    assert!(folder.find("web").unwrap_err().message.ends_with("links back to a folder that holds it"));
}
