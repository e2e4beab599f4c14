//! The kinds of inventory source, and what happens when one can't be read.

use std::fs::File;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use drover_document::{Loader, absolute_path};
use drover_value::{Author, Diagnostic, Map, Origin, Result, Value, Warn};

use crate::entry::Entries;
use crate::{Inventory, ini, split_port, yaml};

/// Nobody is warned that this one is missing.
const DEFAULT_SOURCE: &str = "/etc/ansible/hosts";
const IGNORED_NAMES: [&str; 3] = ["group_vars", "host_vars", "vars_plugins"];
const IGNORED_ENDINGS: [&str; 12] =
    ["~", ".bak", ".cfg", ".md", ".orig", ".pyc", ".pyo", ".retry", ".rpm", ".rst", ".swp", ".txt"];

impl Inventory {
    /// Reads files, folders and lists such as `a,b,`, in order.
    ///
    /// As in Ansible, a source that is missing or malformed is a warning, and what came before the
    /// mistake stays. A source of a kind that isn't supported is an error.
    pub fn load(sources: &[String], loader: &Loader, warn: &Warn) -> Result<Self> {
        let mut reader = Reader { inventory: Self::default(), loader, warn, open_folders: Vec::new() };
        let mut parsed = false;
        for source in sources.iter().filter(|source| !source.is_empty()) {
            parsed |= reader.source(source)?;
        }
        let mut inventory = reader.inventory;
        if parsed {
            inventory.settle_groups();
            (0..inventory.hosts.len()).for_each(|host| inventory.settle_host(host));
        } else {
            warn(Diagnostic::new("No inventory was parsed, only implicit localhost is available"));
        }
        Ok(inventory)
    }
}

/// Each method returns whether anything was parsed.
struct Reader<'a> {
    inventory: Inventory,
    loader: &'a Loader,
    warn: &'a Warn,
    open_folders: Vec<PathBuf>,
}

impl Reader<'_> {
    fn source(&mut self, source: &str) -> Result<bool> {
        let path = absolute_path(Path::new(source))?;
        if source.contains(',') && !path.exists() {
            let outcome = self.host_list(source);
            return Ok(self.report(Path::new(source), outcome));
        }
        let folder = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
        self.inventory.folders.retain(|earlier| earlier != folder);
        self.inventory.folders.push(folder.to_owned());
        if source == DEFAULT_SOURCE && !path.exists() {
            return Ok(false);
        }
        self.path(&path)
    }

    fn report(&self, source: &Path, outcome: Result<()>) -> bool {
        let Err(cause) = outcome else { return true };
        (self.warn)(cause.during(format!("Unable to parse {} as an inventory source", source.display())));
        false
    }

    fn host_list(&mut self, list: &str) -> Result<()> {
        // Ansible turns its lack of a folder into text.
        let source = Map::new().with("inventory_file", list).with("inventory_dir", "None");
        let mut entries = Entries { inventory: &mut self.inventory, source, warn: self.warn };
        for entry in list.split(',').map(str::trim).filter(|entry| !entry.is_empty()) {
            let (name, port) = split_port(entry)?;
            if entries.inventory.host(&name).is_none() {
                entries.host(&name, port, crate::group::UNGROUPED, None)?;
            }
        }
        Ok(())
    }

    fn path(&mut self, path: &Path) -> Result<bool> {
        let outcome = if path.is_dir() { self.folder(path)? } else { self.file(path)? };
        Ok(self.report(path, outcome))
    }

    /// The outer error ends the run, and the inner one only this source.
    fn folder(&mut self, folder: &Path) -> Result<Result<()>> {
        let (real, paths) = match folder.canonicalize().and_then(|real| Ok((real, sources_in(folder)?))) {
            Ok((real, _)) if self.open_folders.contains(&real) => {
                return Ok(Err(Diagnostic::new("it links back to a folder that holds it")));
            }
            Ok(listing) => listing,
            Err(error) => return Ok(Err(Diagnostic::new(error))),
        };
        self.open_folders.push(real);
        let mut parsed = false;
        for path in paths {
            parsed |= self.path(&path)?;
        }
        self.open_folders.pop();
        Ok(if parsed { Ok(()) } else { Err(Diagnostic::new("nothing in the folder could be parsed")) })
    }

    /// The outer error ends the run, and the inner one only this source.
    fn file(&mut self, path: &Path) -> Result<Result<()>> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match is_program(path) {
            Err(error) => return Ok(Err(Diagnostic::new(error))),
            Ok(true) => return Err(unsupported("inventory scripts", path)),
            Ok(false) if extension == "toml" => return Err(unsupported("TOML inventories", path)),
            Ok(false) => {}
        }
        let text = self.loader.read_source(path, &Author::Operator)?;
        let is_named_yaml = matches!(&*extension, "yml" | "yaml" | "json");
        let document = (is_named_yaml || extension.is_empty()).then(|| self.loader.parse(&text));
        let source = Map::new()
            .with("inventory_file", path.display().to_string())
            .with("inventory_dir", path.parent().unwrap_or(path).display().to_string());
        let mut entries = Entries { inventory: &mut self.inventory, source, warn: self.warn };
        Ok(match document {
            Some(Ok(Value::Map(groups))) if groups.is_set("plugin") => {
                return Err(unsupported("inventory plugins", path));
            }
            Some(Ok(Value::Map(groups))) => {
                yaml::read(&groups, &mut entries).map_err(|error| error.at(&text))
            }
            Some(Ok(Value::Null)) => Ok(()),
            // Ansible falls back on INI whatever the file's name, but the likelier mistake is told.
            Some(other) if is_named_yaml || looks_like_yaml(&text) => {
                ini::read(&text, &mut entries).map_err(|_| {
                    other
                        .err()
                        .unwrap_or(Diagnostic::new("a YAML inventory is a mapping of groups").at(&text))
                })
            }
            _ => ini::read(&text, &mut entries),
        })
    }
}

fn sources_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let name = entry.file_name();
        let name = name.to_string_lossy();
        let is_ignored =
            IGNORED_NAMES.contains(&&*name) || IGNORED_ENDINGS.iter().any(|end| name.ends_with(end));
        if !is_ignored && !name.starts_with('.') {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

/// The executable bit alone says little: on some file systems every file has it.
fn is_program(path: &Path) -> std::io::Result<bool> {
    let metadata = path.metadata()?;
    let mut start = Vec::new();
    // Reading from a pipe, as in `-i <(…)`, would use up its start.
    if metadata.is_file() {
        File::open(path)?.take(4).read_to_end(&mut start)?;
    }
    Ok(metadata.permissions().mode() & 0o111 != 0 && (start.starts_with(b"#!") || start == b"\x7fELF"))
}

fn looks_like_yaml(text: &Origin) -> bool {
    let first =
        text.source.text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    first.is_some_and(|line| line == "---" || line.ends_with(':'))
}

fn unsupported(kind: &str, path: &Path) -> Diagnostic {
    Diagnostic::new(format!("{kind} are not supported"))
        .at(&Origin::new(path, String::new(), Author::Operator))
        .hint("write the hosts to a file with `ansible-inventory --list --yaml --output FILE`, and use that")
}
