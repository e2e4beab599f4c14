//! `requirements.yml`, and the same entries on the command line and in dependencies.

use std::path::Path;

use drover_document::Loader;
use drover_grants::is_name;
use drover_value::{Author, Diagnostic, Map, Origin, Result, Value};

use crate::source::Source;
use crate::version::Range;

const DEEPEST_INCLUDE: usize = 16;

#[derive(Default)]
pub struct Requirements {
    pub roles: Vec<RoleRequirement>,
    pub collections: Vec<CollectionRequirement>,
}

#[derive(Clone, Debug)]
pub struct RoleRequirement {
    /// Its folder's.
    pub(crate) name: String,
    pub(crate) origin: RoleOrigin,
    pub(crate) version: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum RoleOrigin {
    Galaxy(String),
    Elsewhere(Source),
}

#[derive(Clone, Debug)]
pub struct CollectionRequirement(pub(crate) Wanted);

#[derive(Clone, Debug)]
pub(crate) enum Wanted {
    Galaxy { name: String, range: Range, server: Option<String> },
    Elsewhere(Source),
}

impl Requirements {
    pub fn read(path: &Path, loader: &Loader) -> Result<Self> {
        let (mut requirements, whole) = (Self::default(), Origin::new(path, String::new(), Author::Operator));
        let sections = match loader.load(path, &Author::Operator)? {
            Value::Map(sections) => sections,
            roles @ Value::List(_) => Map::new().with("roles", roles),
            _ => {
                return Err(Diagnostic::new("It has no requirements.")
                    .at(&whole)
                    .hint("list them under 'roles' and 'collections'"));
            }
        };
        check_keys(&sections, &["roles", "collections"])?;
        requirements.add_roles(entries(&sections, "roles")?, path, loader, 0)?;
        for entry in entries(&sections, "collections")? {
            requirements
                .collections
                .push(CollectionRequirement::read(entry).map_err(|cause| cause.at(place(entry)))?);
        }
        Ok(requirements)
    }

    fn add_roles(&mut self, entries: &[Value], file: &Path, loader: &Loader, depth: usize) -> Result<()> {
        for entry in entries {
            let Some(name) = entry.as_map().and_then(|entry| entry.get("include")) else {
                self.roles.push(RoleRequirement::read(entry, true).map_err(|cause| cause.at(place(entry)))?);
                continue;
            };
            if depth == DEEPEST_INCLUDE {
                return Err(Diagnostic::new(format!("Includes nest more than {DEEPEST_INCLUDE} deep."))
                    .at(name.origin()));
            }
            // Ansible starts from the working directory.
            let path = Some(name.to_string().into()).filter(|path: &std::path::PathBuf| path.exists());
            let path = path.unwrap_or_else(|| file.with_file_name(name.to_string()));
            let included = loader.load(&path, &Author::Operator).map_err(|cause| cause.at(name.origin()))?;
            self.add_roles(included.one_or_many(), &path, loader, depth + 1)?;
        }
        Ok(())
    }
}

fn entries<'a>(sections: &'a Map, name: &str) -> Result<&'a [Value]> {
    match sections.definition(name) {
        None | Some((_, Value::Null)) => Ok(&[]),
        Some((key, list)) => list
            .as_list()
            .ok_or_else(|| Diagnostic::new(format!("'{name}' must be a list.")).at(key.origin())),
    }
}

fn place(entry: &Value) -> Option<&Origin> {
    entry.origin().or_else(|| entry.as_map()?.keys().next()?.origin())
}

fn check_keys(map: &Map, known: &[&str]) -> Result<()> {
    match map.keys().find(|key| !key.as_str().is_some_and(|key| known.contains(&key))) {
        Some(key) => Err(Diagnostic::new(format!("'{key}' is not supported here."))
            .at(key.origin())
            .hint(format!("use {}", known.join(", ")))
            .suggest(&key.to_string(), known)),
        None => Ok(()),
    }
}

fn text(map: &Map, key: &str) -> Option<String> {
    map.get(key).filter(|value| !value.is_null()).map(Value::to_string).filter(|text| !text.is_empty())
}

impl RoleRequirement {
    /// `SOURCE[,VERSION[,NAME]]`.
    pub fn parse(line: &str) -> Result<Self> {
        let parts = Vec::from_iter(
            line.split(',').map(|part| Some(part.trim().to_owned()).filter(|part| !part.is_empty())),
        );
        match &parts[..] {
            [Some(source), rest @ ..] if rest.len() <= 2 => {
                Self::new(source, None, rest.first().cloned().flatten(), rest.get(1).cloned().flatten())
            }
            _ => {
                Err(Diagnostic::new(format!("{line:?} is not a role")).hint("write SOURCE[,VERSION[,NAME]]"))
            }
        }
    }

    /// A dependency isn't `strict`, since it holds the role's variables too.
    pub(crate) fn read(entry: &Value, is_strict: bool) -> Result<Self> {
        let Some(entry) = entry.as_map() else { return Self::parse(&entry.to_string()) };
        if is_strict {
            check_keys(entry, &["name", "role", "scm", "src", "version"])?;
        }
        let (name, version) = (text(entry, "role").or(text(entry, "name")), text(entry, "version"));
        match (text(entry, "src"), name) {
            (Some(source), name) if !source.contains(',') => {
                Self::new(&source, text(entry, "scm"), version, name)
            }
            (None, Some(source)) if !source.contains(',') => {
                Self::new(&source, text(entry, "scm"), version, None)
            }
            (Some(line), _) | (None, Some(line)) => Self::parse(&line),
            (None, None) => Err(Diagnostic::new("A role needs a 'name' or a 'src'.")),
        }
    }

    fn new(source: &str, scm: Option<String>, version: Option<String>, name: Option<String>) -> Result<Self> {
        let is_repository = source.starts_with("https://github.com/") && !source.ends_with(".tar.gz");
        let git =
            |url: &str| Source::Git { url: url.trim_start_matches("git+").into(), version: version.clone() };
        let found = match scm.as_deref().or(source.starts_with("hg+").then_some("hg")) {
            Some("git") => Some(git(source)),
            Some(other) => {
                return Err(Diagnostic::new(format!("drover doesn't install from '{other}'."))
                    .hint("use git, or an archive"));
            }
            None if is_repository => Some(git(source)),
            None => Source::guess(source, version.clone()),
        };
        let last = source.trim_end_matches('/').rsplit(['/', ':']).next().unwrap_or(source);
        let name = name.unwrap_or_else(|| {
            [".git", ".tar.gz", ".tgz", ".tar"]
                .iter()
                .fold(last, |name, ending| name.trim_end_matches(ending))
                .into()
        });
        if name
            .split('/')
            .any(|part| part.is_empty() || part.starts_with('.') || part.contains(char::is_control))
        {
            return Err(Diagnostic::new(format!("{name:?} can't be the name of a role's folder."))
                .hint("give it a 'name'"));
        }
        Ok(Self {
            name,
            origin: found.map_or_else(|| RoleOrigin::Galaxy(source.into()), RoleOrigin::Elsewhere),
            version,
        })
    }
}

impl CollectionRequirement {
    /// `NAME[:RANGE]`, a path, a URL or `git+URL[#FOLDER][,VERSION]`.
    pub fn parse(line: &str) -> Result<Self> {
        match line
            .find([':', '<', '>', '=', '!'])
            .map(|at| line.split_at(at))
            .filter(|(name, _)| is_collection_name(name))
        {
            Some((name, range)) => Self::named(name, Some(range.trim_start_matches(':').into()), None),
            None => Self::named(line, None, None),
        }
    }

    pub(crate) fn named(name: &str, version: Option<String>, server: Option<String>) -> Result<Self> {
        if is_collection_name(name) && !Path::new(name).is_file() {
            return Ok(Self(Wanted::Galaxy {
                name: name.into(),
                range: Range::parse(&version.unwrap_or_default())?,
                server,
            }));
        }
        let (name, version) = split_version(name, version);
        let source =
            Source::guess(name, version).or_else(|| Path::new(name).is_dir().then(|| Source::local(name)));
        let invalid = || {
            Diagnostic::new(format!("{name:?} is not a collection's name, a path or a URL."))
                .hint("a name is like acme.tools")
        };
        source.map(|source| Self(Wanted::Elsewhere(source))).ok_or_else(invalid)
    }

    fn read(entry: &Value) -> Result<Self> {
        let Some(entry) = entry.as_map() else { return Self::parse(&entry.to_string()) };
        if let Some((key, _)) = entry.definition("signatures") {
            return Err(Diagnostic::new("drover doesn't verify signatures.")
                .at(key.origin())
                .hint("rely on the lock file's digests"));
        }
        check_keys(entry, &["name", "source", "type", "version"])?;
        let (name, source, version) = (text(entry, "name"), text(entry, "source"), text(entry, "version"));
        let place =
            source.clone().or(name.clone()).ok_or_else(|| Diagnostic::new("A collection needs a 'name'."))?;
        let elsewhere = |source| Ok(Self(Wanted::Elsewhere(source)));
        match (text(entry, "type").as_deref(), name) {
            (Some("git"), _) => {
                let (url, version) = split_version(&place, version);
                elsewhere(Source::Git { url: url.trim_start_matches("git+").into(), version })
            }
            (Some("url"), _) => elsewhere(Source::Url(place)),
            (Some("file" | "dir" | "subdirs"), _) => elsewhere(Source::local(&place)),
            (Some("galaxy") | None, Some(name)) if version.is_none() && source.is_none() => {
                Self::parse(&name)
            }
            (Some("galaxy") | None, Some(name)) => Self::named(&name, version, source),
            (Some("galaxy") | None, None) => Self::named(&place, version, None),
            (Some(other), _) => Err(Diagnostic::new(format!("'{other}' is no type."))
                .hint("use galaxy, git, url, file, dir or subdirs")),
        }
    }
}

fn split_version(place: &str, version: Option<String>) -> (&str, Option<String>) {
    match place.rsplit_once(',').filter(|_| place.starts_with("git") || place.contains(".git")) {
        Some((url, own)) => (url, Some(own.into())),
        None => (place, version.filter(|version| version != "*")),
    }
}

pub(crate) fn is_collection_name(name: &str) -> bool {
    name.split_once('.')
        .is_some_and(|(space, name)| [space, name].iter().all(|part| is_name(part) && !part.contains('-')))
}
