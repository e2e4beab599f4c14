//! A collection on disk: built, with a `MANIFEST.json`, or as its source, with a `galaxy.yml`.

use std::fs;
use std::path::{Path, PathBuf};

use drover_document::Loader;
use drover_value::{Author, Diagnostic, Map, Result, Value};
use glob::Pattern;
use semver::Version;
use serde_json::json;

use crate::requirements::is_collection_name;
use crate::{tree, version};

pub const ROOT: &str = "ansible_collections";
const MANIFEST: &str = "MANIFEST.json";
const FILES: &str = "FILES.json";
const SOURCE: &str = "galaxy.yml";

/// What no build takes. A `*` matches a slash too.
const IGNORED: [&str; 9] =
    [SOURCE, "galaxy.yaml", MANIFEST, FILES, ".ansible", ".tox", "*.pyc", "*.retry", "tests/output"];

const DETAILS: [&str; 13] = [
    "namespace",
    "name",
    "version",
    "authors",
    "readme",
    "tags",
    "description",
    "license",
    "license_file",
    "repository",
    "documentation",
    "homepage",
    "issues",
];

pub struct Description {
    pub name: String,
    pub version: Version,
    pub dependencies: Vec<(String, String)>,
}

pub fn root_in(path: &Path) -> PathBuf {
    if path.ends_with(ROOT) { path.to_owned() } else { path.join(ROOT) }
}

/// The folder that holds them, and each with its version, or `*`.
pub fn installed_collections(path: &Path) -> (PathBuf, Vec<(String, String)>) {
    let root = root_in(path);
    let describe = |folder: PathBuf| {
        let name = folder.strip_prefix(&root).ok()?.to_str()?.replace('/', ".");
        let version =
            Description::of_installed(&folder).map_or("*".into(), |found| found.version.to_string());
        is_collection_name(&name).then_some((name, version))
    };
    let found = folders_in(&root).iter().flat_map(|space| folders_in(space)).filter_map(describe).collect();
    (root, found)
}

fn folders_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut folders = Vec::from_iter(paths.filter(|path| path.is_dir()));
    folders.sort();
    folders
}

/// The folder itself if it is a collection, or else those right below it that are.
pub fn collections_in(folder: &Path) -> Vec<PathBuf> {
    let is_collection = |folder: &Path| [MANIFEST, SOURCE].iter().any(|name| folder.join(name).is_file());
    match is_collection(folder) {
        true => vec![folder.to_owned()],
        false => folders_in(folder)
            .into_iter()
            .filter(|below| !below.is_symlink() && is_collection(below))
            .collect(),
    }
}

fn load(path: &Path) -> Result<Map> {
    Loader::new(std::sync::Arc::new(drop)).load_mapping(path, &Author::Operator)
}

impl Description {
    pub fn of_installed(folder: &Path) -> Option<Self> {
        Self::of_built(folder).or_else(|_| Self::read(&load(&folder.join(SOURCE))?, SOURCE)).ok()
    }

    pub fn of_built(folder: &Path) -> Result<Self> {
        let manifest = load(&folder.join(MANIFEST))?;
        Self::read(
            &manifest.get("collection_info").and_then(Value::as_map).cloned().unwrap_or_default(),
            MANIFEST,
        )
    }

    fn read(details: &Map, file: &str) -> Result<Self> {
        let text =
            |key| details.get(key).filter(|value| !value.is_null()).map(Value::to_string).unwrap_or_default();
        let name = format!("{}.{}", text("namespace"), text("name"));
        if !is_collection_name(&name) {
            return Err(Diagnostic::new(format!(
                "its {file} calls it {name:?}, which is not a collection's name"
            )));
        }
        // A repository may leave the version to its release script.
        let written = Some(text("version")).filter(|written| !written.is_empty()).unwrap_or("0.0.0".into());
        let version = version::parse(&written)
            .ok_or_else(|| Diagnostic::new(format!("its {file} has {written:?} for a version")))?;
        let dependencies = details.get("dependencies").and_then(Value::as_map).into_iter().flatten();
        Ok(Self {
            name,
            version,
            dependencies: dependencies.map(|(name, range)| (name.to_string(), range.to_string())).collect(),
        })
    }
}

/// Makes at `to` what would be installed.
pub fn build(from: &Path, to: &Path, is_operators: bool) -> Result<Description> {
    if from.join(MANIFEST).is_file() {
        return tree::copy(from, to, is_operators, &|_| true).and_then(|()| Description::of_built(to));
    }
    let details = load(&from.join(SOURCE))?;
    if let Some((key, _)) = details.definition("manifest").filter(|(_, directives)| directives.is_truthy()) {
        let cause =
            Diagnostic::new("drover doesn't build a collection by 'manifest' directives.").at(key.origin());
        return Err(cause.hint("install a built archive, or use 'build_ignore'"));
    }
    let description = Description::read(&details, SOURCE)?;
    let own =
        details.get("build_ignore").and_then(Value::as_list).unwrap_or_default().iter().map(Value::to_string);
    let ignored = IGNORED
        .map(String::from)
        .into_iter()
        .chain([format!("{}-*.tar.gz", description.name.replace('.', "-"))])
        .chain(own);
    let ignored =
        Vec::from_iter(ignored.filter_map(|pattern| Pattern::new(&pattern.replace("**", "*")).ok()));
    tree::copy(from, to, is_operators, &|name| !ignored.iter().any(|pattern| pattern.matches_path(name)))?;
    write_manifests(to, &details, &description).map_err(|error| tree::cannot_write(to, error))?;
    Ok(description)
}

fn write_manifests(folder: &Path, details: &Map, description: &Description) -> std::io::Result<()> {
    let entry = |name: &Path| -> std::io::Result<_> {
        let sum = folder.join(name).is_file().then(|| tree::file_digest(&folder.join(name))).transpose()?;
        let (kind, method) = if sum.is_some() { ("file", Some("sha256")) } else { ("dir", None) };
        Ok(
            json!({"name": name.to_string_lossy(), "ftype": kind, "chksum_type": method, "chksum_sha256": sum, "format": 1}),
        )
    };
    let names =
        [".".into()].into_iter().chain(tree::walk(folder, &|_| true)?.into_iter().map(|(name, _)| name));
    let files = names.map(|name: PathBuf| entry(&name)).collect::<std::io::Result<Vec<_>>>()?;
    fs::write(folder.join(FILES), serde_json::to_vec_pretty(&json!({"files": files, "format": 1}))?)?;
    let about = Map::from_iter(DETAILS.map(|key| (key, details.get(key).cloned())))
        .with("version", description.version.to_string())
        .with("dependencies", Map::from_iter(description.dependencies.clone()));
    let manifest = json!({"collection_info": Value::from(about), "file_manifest_file": entry(FILES.as_ref())?, "format": 1});
    fs::write(folder.join(MANIFEST), serde_json::to_vec_pretty(&manifest)?)
}
