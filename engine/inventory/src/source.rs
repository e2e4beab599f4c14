//! The kinds of inventory source, and what happens when one can't be read.

use std::fs::File;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_document::{Loader, absolute_path};
use drover_regex::{Flags, Regex};
use drover_template::{Scope, short_name};
use drover_value::{Author, Diagnostic, Map, Origin, Result, Value, Warn};

use crate::entry::Entries;
use crate::group::UNGROUPED;
use crate::{Inventory, constructed, generator, ini, script, split_port, yaml};

/// Nobody is warned that this one is missing.
const DEFAULT_SOURCE: &str = "/etc/ansible/hosts";
const IGNORED_NAMES: [&str; 3] = ["group_vars", "host_vars", "vars_plugins"];

/// What reading an inventory needs.
pub struct Surroundings<'a> {
    pub settings: &'a drover_settings::Inventory,
    pub loader: &'a Arc<Loader>,
    pub warn: &'a Warn,
    /// Gives a scope with these variables alone.
    pub scope: &'a dyn Fn(Map) -> Scope,
    /// Gives a host's cached facts.
    pub facts: &'a dyn Fn(&Arc<str>) -> Map,
    pub extra: &'a Map,
}

impl Inventory {
    /// Reads files, folders and lists such as `a,b,`, in order.
    ///
    /// As in Ansible, a source that is missing or malformed is a warning, and what came before the
    /// mistake stays. One that needs a plugin that drover lacks is an error.
    pub fn load(around: &Surroundings) -> Result<Self> {
        let settings = around.settings;
        let inventory = Self {
            mismatch: settings.host_pattern_mismatch,
            odd_names: settings.odd_group_names,
            ..Self::default()
        };
        let mut reader = Reader { inventory, around, open_folders: Vec::new() };
        let mut parsed = false;
        for source in settings.sources.iter().filter(|source| !source.is_empty()) {
            parsed |= reader.source(source)?;
        }
        let mut inventory = reader.inventory;
        if parsed {
            inventory.settle_groups();
            (0..inventory.hosts.len()).for_each(|host| inventory.settle_host(host));
        } else if settings.unparsed_is_failed {
            return Err(Diagnostic::new(
                "No inventory was parsed, please check your configuration and options.",
            ));
        } else if settings.unparsed_warning {
            (around.warn)(Diagnostic::new("No inventory was parsed, only implicit localhost is available"));
        }
        Ok(inventory)
    }
}

/// The outer error ends the run, and the inner one only the source.
type Outcome = Result<Result<()>>;

struct Reader<'a> {
    inventory: Inventory,
    around: &'a Surroundings<'a>,
    open_folders: Vec<PathBuf>,
}

impl Reader<'_> {
    /// Says whether anything was parsed.
    fn source(&mut self, source: &str) -> Result<bool> {
        let path = absolute_path(Path::new(source))?;
        if source.contains(',') && !path.exists() {
            let outcome = self.host_list(source);
            return self.report(Path::new(source), outcome);
        }
        let folder = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
        self.inventory.folders.retain(|earlier| earlier != folder);
        self.inventory.folders.push(folder.to_owned());
        if source == DEFAULT_SOURCE && !path.exists() {
            return Ok(false);
        }
        self.path(&path)
    }

    fn report(&self, source: &Path, outcome: Result<()>) -> Result<bool> {
        let Err(cause) = outcome else { return Ok(true) };
        let cause = cause.during(format!("Unable to parse {} as an inventory source", source.display()));
        if self.around.settings.any_unparsed_is_failed {
            return Err(cause);
        }
        (self.around.warn)(cause);
        Ok(false)
    }

    fn rank(&self, plugin: &str) -> Option<usize> {
        self.around.settings.plugins.iter().position(|enabled| short_name(enabled) == plugin)
    }

    /// Reads with a plugin, if the settings enable it.
    fn with(
        &mut self,
        plugin: &str,
        source: Map,
        read: impl FnOnce(&mut Entries) -> Result<()>,
    ) -> Result<()> {
        if self.rank(plugin).is_none()
            && !(self.rank("auto").is_some() && matches!(plugin, "constructed" | "generator"))
        {
            let cause = Diagnostic::new(format!("the inventory plugin '{plugin}' is not enabled"));
            return Err(cause.hint("add it to [inventory] enable_plugins"));
        }
        let read = read(&mut Entries { inventory: &mut self.inventory, source, warn: self.around.warn });
        read.map_err(|cause| cause.during(format_args!("Failed to parse inventory with '{plugin}' plugin")))
    }

    fn host_list(&mut self, list: &str) -> Result<()> {
        let has_ranges = self
            .rank("advanced_host_list")
            .is_some_and(|own| self.rank("host_list").is_none_or(|plain| own < plain));
        // Ansible turns its lack of a folder into text.
        let source = Map::new().with("inventory_file", list).with("inventory_dir", "None");
        self.with(if has_ranges { "advanced_host_list" } else { "host_list" }, source, |entries| {
            for entry in list.split(',').map(str::trim).filter(|entry| !entry.is_empty()) {
                if has_ranges && !entry.contains(":]") {
                    entries.hosts(entry, &Map::new(), UNGROUPED, None)?;
                    continue;
                } else if has_ranges {
                    let cause = Diagnostic::new(format!("{entry}: host range must specify end value"));
                    (entries.warn)(cause.during("Unable to parse address from hostname, leaving unchanged"));
                }
                let (name, port) = split_port(entry)?;
                if entries.inventory.host(&name).is_none() {
                    entries.host(&name, port, UNGROUPED, None)?;
                }
            }
            Ok(())
        })
    }

    fn path(&mut self, path: &Path) -> Result<bool> {
        let outcome = if path.is_dir() { self.folder(path)? } else { self.file(path)? };
        self.report(path, outcome)
    }

    fn folder(&mut self, folder: &Path) -> Outcome {
        let (real, mut paths) = match folder.canonicalize().and_then(|real| Ok((real, list(folder)?))) {
            Ok((real, _)) if self.open_folders.contains(&real) => {
                return Ok(Err(Diagnostic::new("it links back to a folder that holds it")));
            }
            Ok(listing) => listing,
            Err(error) => return Ok(Err(Diagnostic::new(error))),
        };
        paths.sort();
        self.open_folders.push(real);
        let mut parsed = false;
        for path in paths {
            parsed |= !self.ignores(&path.file_name().unwrap_or_default().to_string_lossy())?
                && self.path(&path)?;
        }
        self.open_folders.pop();
        Ok(if parsed { Ok(()) } else { Err(Diagnostic::new("nothing in the folder could be parsed")) })
    }

    fn ignores(&self, name: &str) -> Result<bool> {
        let settings = self.around.settings;
        for pattern in &settings.ignore_patterns {
            let found = Regex::new(pattern, Flags::default()).and_then(|pattern| pattern.is_found(name));
            if found.map_err(|error| Diagnostic::new(error).during("[inventory] ignore_patterns"))? {
                return Ok(true);
            }
        }
        Ok(name.starts_with('.')
            || IGNORED_NAMES.contains(&name)
            || settings.ignore_extensions.iter().any(|end| name.ends_with(end)))
    }

    fn file(&mut self, path: &Path) -> Outcome {
        let around = self.around;
        let source = Map::new()
            .with("inventory_file", path.display().to_string())
            .with("inventory_dir", path.parent().unwrap_or(path).display().to_string());
        match is_program(path) {
            Err(error) => return Ok(Err(Diagnostic::new(error))),
            Ok(true) => return Ok(self.with("script", source, |entries| script::read(path, entries, around))),
            Ok(false) => {}
        }
        let text = around.loader.read_source(path, &Author::Operator)?;
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if extension == "toml" {
            return Ok(self.with("toml", source, |entries| {
                yaml::read_toml(&around.loader.parse_toml(&text)?, entries)
            }));
        }
        let is_named_yaml = matches!(&*extension, "yml" | "yaml" | "json");
        let may_be_yaml = is_named_yaml || extension.is_empty();
        Ok(match (may_be_yaml || extension == "config").then(|| around.loader.parse(&text)) {
            Some(Ok(Value::Map(options))) if options.is_set("plugin") => return self.plugin(options, source),
            Some(Ok(Value::Map(groups))) if may_be_yaml => self.with("yaml", source, |entries| {
                yaml::read(&groups, entries).map_err(|error| error.at(&text))
            }),
            Some(Ok(Value::Null)) => Ok(()),
            // Ansible falls back on INI whatever the file's name, but the likelier mistake is told.
            Some(other) if is_named_yaml || looks_like_yaml(&text) => {
                let shape = Diagnostic::new("a YAML inventory is a mapping of groups").at(&text);
                self.with("ini", source, |entries| ini::read(&text, entries))
                    .map_err(|_| other.err().unwrap_or(shape))
            }
            _ => self.with("ini", source, |entries| ini::read(&text, entries)),
        })
    }

    fn plugin(&mut self, options: Map, source: Map) -> Outcome {
        let (around, name) = (self.around, options.get("plugin").cloned().unwrap_or_default());
        let (plugin, read): (_, fn(&Value, &mut Entries, &Surroundings) -> _) = match short_name(
            &name.to_string(),
        ) {
            "constructed" => ("constructed", constructed::read),
            "generator" => ("generator", generator::read),
            _ => {
                let hint = "drover doesn't run inventory plugins; write the hosts to a file with Ansible's \
                            `ansible-inventory --list --yaml --output FILE`";
                return Err(Diagnostic::new(format!("the inventory plugin '{name}' is not supported"))
                    .at(name.origin())
                    .hint(hint));
            }
        };
        Ok(self.with(plugin, source, |entries| read(&options.into(), entries, around)))
    }
}

fn list(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    folder.read_dir()?.map(|entry| Ok(entry?.path())).collect()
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
