use std::path::{Path, PathBuf};

use drover_document::Loader;
use drover_value::{Author, Diagnostic, Origin, Result, Text, Warn};

use crate::config_file::ConfigFile;
use crate::declare::declarations;
use crate::read::{self, Written};
use crate::{Environment, Settings, refused};

impl Settings {
    /// Finds and reads `ansible.cfg`, and lets the environment override it.
    pub fn load(warn: &Warn) -> Result<Self> {
        Self::load_in(&Environment::of_process()?, warn)
    }

    /// Like [`load`](Self::load), with other variables and another current folder than the process has.
    pub fn load_in(environment: &Environment, warn: &Warn) -> Result<Self> {
        let sources = Sources::open(environment, warn)?;
        refused::check(&sources)?;
        Self::read(&sources)
    }

    /// The same, but a setting that drover refuses is only told to `endure`.
    pub fn load_enduring(
        environment: &Environment,
        warn: &Warn,
        endure: &dyn Fn(Diagnostic),
    ) -> Result<Self> {
        let sources = Sources::open(environment, warn)?;
        refused::check(&sources).unwrap_or_else(endure);
        Self::read(&sources)
    }

    /// Any key of the file, without the quotes around it: for plugins' options.
    pub fn ini(&self, section: &str, key: &str) -> Option<Text> {
        self.file.get(section, key).map(|text| text.derive(read::unquote(&text)))
    }
}

pub struct Sources<'a> {
    pub path: Option<PathBuf>,
    pub file: ConfigFile,
    environment: &'a Environment,
    /// Has the variables that the default paths refer to.
    for_defaults: Environment,
    warn: &'a Warn,
}

impl<'a> Sources<'a> {
    pub fn open(environment: &'a Environment, warn: &'a Warn) -> Result<Self> {
        let path = environment.find_config_file(warn)?;
        let file = match &path {
            Some(path) => {
                ConfigFile::parse(&Loader::new(warn.clone()).read_source(path, &Author::Operator)?)?
            }
            None => ConfigFile::default(),
        };
        check_names(&file, warn)?;
        let mut sources = Self { path, file, environment, for_defaults: environment.clone(), warn };
        sources.define_default_folders().map(|()| sources)
    }

    /// The value under the strongest of `names` that is set.
    pub fn find(&self, names: &'static str) -> Option<Written<'_>> {
        let Self { environment, warn, .. } = *self;
        names.split_whitespace().rev().find_map(|name| {
            let (text, base) = match name.split_once('.') {
                Some((section, key)) => {
                    (self.file.get(section, key)?, self.path.as_deref().and_then(Path::parent)?)
                }
                None => {
                    let text =
                        Text::trusted(&**environment.variables.get(name)?, Origin::labelled("environment"));
                    (text, &*environment.current_dir)
                }
            };
            Some(Written { name, text, base, environment, warn })
        })
    }

    pub fn find_or(&self, names: &'static str, default: &str) -> Written<'_> {
        let (environment, warn) = (&self.for_defaults, self.warn);
        let base = &environment.current_dir;
        self.find(names).unwrap_or_else(|| Written {
            name: "",
            text: default.into(),
            base,
            environment,
            warn,
        })
    }

    pub fn read_with<T>(&self, read: fn(&Self) -> Result<T>) -> Result<T> {
        read(self)
    }

    fn define_default_folders(&mut self) -> Result<()> {
        for declaration in declarations().filter(|declaration| declaration.names.ends_with(" ANSIBLE_HOME")) {
            let home = read::path(&self.find_or(declaration.names, declaration.default))?;
            self.for_defaults.variables.insert("ANSIBLE_HOME".to_owned(), home.display().to_string());
        }
        // The XDG specification has a relative or empty path ignored.
        let cache = self.for_defaults.variables.entry("XDG_CACHE_HOME".to_owned()).or_default();
        if !cache.starts_with('/') {
            "~/.cache".clone_into(cache);
        }
        Ok(())
    }
}

/// Plugins may read any section, so only `[drover]` can be checked for unknown keys.
fn check_names(file: &ConfigFile, warn: &Warn) -> Result<()> {
    let names = || declarations().flat_map(|declaration| declaration.names.split_whitespace());
    for (name, section) in &file.sections {
        let meant = name.trim().to_lowercase();
        if *name != meant
            && names().any(|known| known.split_once('.').is_some_and(|(known, _)| known == meant))
        {
            let warning = Diagnostic::new(format!("the section [{name}] is ignored")).at(&section.origin);
            warn(warning.hint(format!("write it as [{meant}]")));
        }
    }
    let known: Vec<&str> = names().filter_map(|name| name.strip_prefix("drover.")).collect();
    let mut keys = file.sections.get("drover").into_iter().flat_map(|section| &section.values);
    match keys.find(|(key, _)| !known.contains(&key.as_str())) {
        None => Ok(()),
        Some((key, (_, origin))) => Err(Diagnostic::new(format!("[drover] has no setting '{key}'"))
            .at(origin)
            .hint(format!("its settings are {}", known.join(", ")))
            .suggest(key, &known)),
    }
}
