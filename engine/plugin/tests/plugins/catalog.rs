use std::fs;
use std::sync::Arc;

use drover_plugin::{Catalog, Index, Kind, Package};
use drover_value::{Diagnostic, Result};
use parking_lot::Mutex;
use tempfile::TempDir;

use crate::component::{bundled, component};

struct Project {
    folder: TempDir,
    catalog: Catalog,
    warnings: Arc<Mutex<Vec<String>>>,
}

impl Project {
    fn new() -> Self {
        let core = bundled("[modules.copy]\naliases = ['cp']\n[lookups.file]\n[filters.to_json]");
        let posix = bundled("collection = 'ansible.posix'\n[modules.mount]");
        let warnings = Arc::new(Mutex::new(Vec::new()));
        let sink = warnings.clone();
        let warn = Arc::new(move |warning: Diagnostic| sink.lock().push(warning.message));
        Self { folder: TempDir::new().unwrap(), catalog: Catalog::new(vec![core, posix], warn), warnings }
    }

    /// Writes a file, then adds the project that it is in.
    fn add(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        self.catalog.add_project(&self.folder.path().join(name.split('/').next().unwrap()))
    }

    /// The package and full name of a plugin, or the error.
    fn resolve(&self, kind: Kind, name: &str) -> String {
        match self.catalog.find(kind, name) {
            Some(plugin) => format!("{} {}", plugin.package.name, plugin.full_name()),
            None => self.relative(self.catalog.unknown(kind, name).to_string()),
        }
    }

    fn warnings(&self) -> String {
        self.relative(self.warnings.lock().join("\n"))
    }

    fn relative(&self, text: String) -> String {
        text.replace(&format!("{}/", self.folder.path().display()), "")
    }
}

#[test]
fn a_bundled_plugin_answers_to_every_spelling() {
    let project = Project::new();
    for name in ["copy", "cp", "ansible.builtin.copy", "ansible.legacy.cp"] {
        assert_eq!(project.resolve(Kind::Module, name), "sample ansible.builtin.copy");
    }
    for name in ["mount", "ansible.posix.mount", "ansible.builtin.mount"] {
        assert_eq!(project.resolve(Kind::Module, name), "sample ansible.posix.mount");
    }
    assert_eq!(project.resolve(Kind::Module, "acme.tools.copy"), "unknown module 'acme.tools.copy'");
    assert_eq!(project.resolve(Kind::Filter, "copy"), "unknown filter 'copy'");
    assert_eq!(project.resolve(Kind::Module, "cpoy"), "unknown module 'cpoy'\nhint: did you mean 'copy'?");
}

#[test]
fn the_first_third_party_hides_a_short_name_with_one_warning() {
    let project = Project::new();
    project.add("a/library/first.wasm", component("[modules.copy]\n[filters.shout]")).unwrap();
    project.add("b/library/second.wasm", component("collection = 'acme.tools'\n[modules.copy]")).unwrap();
    project.catalog.add_project(&project.folder.path().join("a")).unwrap();
    assert_eq!(project.resolve(Kind::Module, "copy"), "first copy");
    assert_eq!(project.resolve(Kind::Module, "ansible.legacy.copy"), "first copy");
    assert_eq!(project.resolve(Kind::Module, "ansible.builtin.copy"), "sample ansible.builtin.copy");
    assert_eq!(project.resolve(Kind::Module, "acme.tools.copy"), "second acme.tools.copy");
    assert_eq!(project.resolve(Kind::Filter, "shout"), "first shout");
    assert_eq!(project.warnings(), "the module 'copy' in a/library/first.wasm hides the bundled one");
}

#[test]
fn a_third_party_takes_no_full_name_of_a_bundled_plugin() {
    let project = Project::new();
    let error = project.add("a/library/x.wasm", component("collection = 'ansible.builtin'\n[modules.new]"));
    assert!(error.unwrap_err().message.ends_with("x.wasm can't be in 'ansible.builtin': it is not bundled"));
    project.add("b/library/y.wasm", component("collection = 'ansible.posix'\n[modules.mount]")).unwrap();
    assert_eq!(project.resolve(Kind::Module, "ansible.posix.mount"), "sample ansible.posix.mount");
}

#[test]
fn a_script_that_cannot_load_is_an_error_until_it_is_ported() {
    for (file, kind, name) in [
        ("a/library/copy.py", Kind::Module, "copy"),
        ("a/library/below/copy", Kind::Module, "copy"),
        ("a/action_plugins/copy.py", Kind::Module, "copy"),
        ("a/lookup_plugins/file.py", Kind::Lookup, "file"),
    ] {
        let project = Project::new();
        project.add(file, "").unwrap();
        assert_eq!(project.resolve(kind, name), format!("can't load {file}: this command runs no scripts"));
        assert!(project.catalog.find(kind, &format!("ansible.builtin.{name}")).is_some());
        project.add("b/library/port.wasm", component(format!("[{}.{name}]", kind.plural()))).unwrap();
        assert_eq!(project.resolve(kind, name), format!("port {name}"));
    }
}

#[test]
fn files_that_are_no_plugins_hide_nothing() {
    for file in ["copy.md", "copy.yml", "copy.py~", "copy.ps1", "._copy.wasm"] {
        let project = Project::new();
        project.add(&format!("a/library/{file}"), "").unwrap();
        assert_eq!(project.resolve(Kind::Module, "copy"), "sample ansible.builtin.copy", "{file}");
    }
}

#[test]
fn an_indexed_package_is_found_without_its_manifest() {
    let index = Index {
        collection: None,
        plugins: &[(Kind::Test, &["version", "version_compare"])],
        precompiled: None,
    };
    let catalog = Catalog::new(vec![Package::indexed("unread", b"", "0", index)], Arc::new(drop));
    assert_eq!(catalog.find(Kind::Test, "version_compare").unwrap().name(), "version");
}
