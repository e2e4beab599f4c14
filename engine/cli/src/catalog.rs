//! Finds plugins where Ansible looks for them.

use std::path::PathBuf;
use std::sync::Arc;

use drover_document::absolute_path;
use drover_grants::{Act, Ceilings};
use drover_plugin::{
    Binding, Catalog, Instances, Kind, Level, Log, Permit, Place, Plugin, Policy, Sandbox, Shelf,
};
use drover_runner::Audit;
use drover_sandbox::Runtime;
use drover_scripts::{Ask, Opener, SearchPaths, Tools};
use drover_settings::Settings;
use drover_template::{Callable, built_in_names};
use drover_value::{Author, Map, Result, Warn};

/// How scripts are asked what they provide.
pub struct Inquiry {
    pub sandbox: Arc<Runtime>,
    /// Its catalog is not used.
    pub policy: Policy,
    pub audit: Option<Arc<Audit>>,
    /// Whether modules are asked too, for their documentation.
    pub documents: bool,
}

pub fn sandbox(settings: &Settings) -> Result<Arc<Runtime>> {
    Ok(Arc::new(Runtime::new(settings.cache_dir.clone(), Some(crate::plugin::compiler()?))))
}

/// For a command that only reads about plugins. It grants them nothing.
pub fn browse(project: &std::path::Path, settings: &Settings, warn: Warn) -> Result<Catalog> {
    let policy = Policy {
        ceilings: Arc::new(Ceilings::default()),
        trusted: Vec::new(),
        reserved: Vec::new(),
        catalog: Arc::new(Catalog::new(Vec::new(), warn.clone())),
        audited: false,
    };
    let mut settings = settings.clone();
    settings.collections_path.insert(0, absolute_path(&project.join("collections"))?);
    gather(
        &[project.to_owned()],
        &settings,
        Inquiry { sandbox: sandbox(&settings)?, policy, audit: None, documents: true },
        warn,
    )
}

/// As in Ansible, the folders of the projects come before those of the settings.
pub fn gather(projects: &[PathBuf], settings: &Settings, inquiry: Inquiry, warn: Warn) -> Result<Catalog> {
    let catalog = Catalog::new(drover_bundle::packages()?, warn)
        .with_built_in(Kind::Filter, built_in_names(Callable::Filter))
        .with_built_in(Kind::Test, built_in_names(Callable::Test))
        .with_scripts(opener(settings, inquiry));
    for project in projects {
        catalog.add_project(&absolute_path(project)?)?;
    }
    for (shelf, folders) in [
        (Shelf::Of(Kind::Module), &settings.library),
        (Shelf::Actions, &settings.action_plugins),
        (Shelf::Of(Kind::Filter), &settings.filter_plugins),
        (Shelf::Of(Kind::Test), &settings.test_plugins),
        (Shelf::Of(Kind::Lookup), &settings.lookup_plugins),
        (Shelf::Of(Kind::Callback), &settings.callback_plugins),
    ] {
        folders.iter().try_for_each(|folder| catalog.add_folder(shelf, folder))?;
    }
    Ok(catalog)
}

fn opener(settings: &Settings, Inquiry { sandbox, policy, audit, documents }: Inquiry) -> Opener {
    let tools = Tools {
        interpreter: drover_bundle::python().map(Arc::new),
        launcher: Arc::new(drover_bundle::launcher()),
        api: drover_bundle::PYTHON_API,
    };
    let mut libraries = settings.python_path.clone();
    libraries.extend(
        std::env::var_os("PYTHONPATH").iter().flat_map(std::env::split_paths).filter(|path| path.is_dir()),
    );
    let paths = SearchPaths {
        collections: settings.collections_path.clone(),
        module_utils: settings.module_utils.clone(),
        libraries,
    };
    let ask: Ask = Box::new(move |plugin, arguments| {
        let rights = policy.rights(
            plugin,
            Place::Controller,
            plugin.package.bounded().map_or(&Author::Operator, |role| &role.author),
            &Binding::default(),
        )?;
        let permit = Permit {
            rights: Arc::new(rights),
            log: Arc::new(Loading {
                plugin: plugin.clone(),
                audit: audit.clone(),
                grants: policy.ceilings.file.path.clone(),
            }),
        };
        sandbox
            .filter(plugin, arguments, Map::new(), &Instances::default(), permit)
            .map_err(|fault| fault.cause)
    });
    Opener::new(tools, paths, ask, documents)
}

/// Hears a file's own top level.
struct Loading {
    plugin: Plugin,
    audit: Option<Arc<Audit>>,
    grants: PathBuf,
}

impl Log for Loading {
    /// It says the same again whenever one of its plugins is called.
    fn write(&self, _: Level, _: &str) {}

    fn record(&self, act: &Act) {
        self.audit.iter().for_each(|audit| audit.record_loading(&self.plugin.package, act, &self.grants));
    }
}
