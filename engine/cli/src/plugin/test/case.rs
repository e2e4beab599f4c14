//! A plugin's test cases, as `docs/testing-plugins.md` describes them.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use drover_document::Loader;
use drover_plugin::{Declaration, Kind, Package};
use drover_value::{Author, Diagnostic, Map, Origin, Result, Value};

const SHARED_KEYS: [&str; 9] =
    ["name", "files", "vars", "env", "trusted", "verbosity", "error", "expect_files", "expect_output"];

/// The key that says what a case runs, and those that go with it.
const SUBJECT_KEYS: [(&str, &[&str]); 3] =
    [("template", &["expect"]), ("module", &["args", "expect", "idempotent"]), ("callback", &["tasks"])];

pub struct Case {
    pub name: String,
    pub origin: Origin,
    /// In its file.
    pub position: usize,
    pub subject: Subject,
    pub files: Vec<(PathBuf, Vec<u8>)>,
    pub variables: Map,
    pub environment: Vec<(String, String)>,
    pub trusted: bool,
    pub verbosity: u8,
    pub expect: Option<Value>,
    pub error: Option<String>,
    /// With no contents for one that must not exist.
    pub expect_files: Vec<(PathBuf, Option<Vec<u8>>)>,
    pub expect_output: Vec<String>,
}

pub enum Subject {
    Template(Value),
    Module { name: String, arguments: Map, idempotent: bool },
    Callback { name: String, tasks: Value },
}

pub fn read_folder(folder: &Path) -> Result<Vec<Case>> {
    let is_yaml = |path: &PathBuf| {
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let ending = path.extension().unwrap_or_default();
        !is_hidden && ["yml", "yaml"].iter().any(|known| ending.eq_ignore_ascii_case(known))
    };
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut files = Vec::from_iter(entries.map(|entry| entry.path()).filter(is_yaml));
    files.sort();
    Ok(files.iter().map(|file| read_file(file)).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

pub fn read_file(path: &Path) -> Result<Vec<Case>> {
    let file = Origin::new(path, String::new(), Author::Operator);
    let document = Loader::new(Arc::new(drop)).load(path, &Author::Operator)?;
    let wrong = || Diagnostic::new("a file of cases must be a list of mappings").at(&file);
    let cases = document.as_list().ok_or_else(wrong)?.iter().enumerate();
    cases.map(|(position, case)| Case::read(case.as_map().ok_or_else(wrong)?, position, &file)).collect()
}

impl Case {
    fn read(map: &Map, position: usize, file: &Origin) -> Result<Self> {
        let origin = map.keys().find_map(Value::origin).unwrap_or(file).clone();
        let fields = Fields { map, origin: &origin };
        let subject = fields.subject()?;
        let entries = |key| {
            Ok::<_, Diagnostic>(
                fields.get(key, "a mapping", |value| value.as_map().cloned())?.unwrap_or_default(),
            )
        };
        let (files, expect_files) = (entries("files")?, entries("expect_files")?);
        let expected_file = |(name, value): (&Value, &Value)| {
            Ok((relative(name)?, (!value.is_null()).then(|| contents(name, value)).transpose()?))
        };
        let texts = |value: &Value| value.one_or_many().iter().map(text).collect();
        let case = Self {
            name: fields.need("name", "text", text)?,
            position,
            subject,
            files: files
                .iter()
                .map(|(name, value)| Ok((relative(name)?, contents(name, value)?)))
                .collect::<Result<_>>()?,
            variables: entries("vars")?,
            environment: entries("env")?
                .iter()
                .map(|(name, value)| (name.to_string(), value.to_string()))
                .collect(),
            trusted: fields.get("trusted", "true or false", Value::as_bool)?.unwrap_or(true),
            verbosity: fields
                .get("verbosity", "a small number", |value| value.to_integer()?.try_into().ok())?
                .unwrap_or(0),
            expect: map.get("expect").cloned(),
            error: fields.get("error", "text", text)?,
            expect_files: expect_files.iter().map(expected_file).collect::<Result<_>>()?,
            expect_output: fields.get("expect_output", "a list of texts", texts)?.unwrap_or_default(),
            origin: origin.clone(),
        };
        let is_module = matches!(case.subject, Subject::Module { .. });
        match (&case.subject, &case.expect, &case.error) {
            (Subject::Template(_), None, None) => Err(fields.fault("it needs 'expect' or 'error'")),
            (Subject::Template(_), Some(_), Some(_)) => {
                Err(fields.fault("it can't have both 'expect' and 'error'"))
            }
            (_, Some(expect), _) if is_module && expect.as_map().is_none() => {
                Err(fields.fault("a module's 'expect' must be a mapping of result keys"))
            }
            _ => Ok(case),
        }
    }

    pub fn declaration<'a>(&self, package: &'a Package, kind: Kind, name: &str) -> Result<&'a Declaration> {
        let mut declared = package.manifest().plugins.iter().filter(|plugin| plugin.kind == kind);
        let names = Vec::from_iter(declared.clone().flat_map(Declaration::names));
        declared.find(|plugin| plugin.names().any(|known| known == name)).ok_or_else(|| {
            Diagnostic::new(format!("the package has no {kind} '{name}'"))
                .at(&self.origin)
                .suggest(name, names)
        })
    }
}

struct Fields<'a> {
    map: &'a Map,
    origin: &'a Origin,
}

impl Fields<'_> {
    fn fault(&self, problem: &str) -> Diagnostic {
        Diagnostic::new(problem).during("invalid case").at(self.origin)
    }

    fn get<T>(&self, key: &str, kind: &str, read: impl Fn(&Value) -> Option<T>) -> Result<Option<T>> {
        let wrong = || self.fault(&format!("'{key}' must be {kind}"));
        self.map.get(key).map(|value| read(value).ok_or_else(wrong)).transpose()
    }

    fn need<T>(&self, key: &str, kind: &str, read: impl Fn(&Value) -> Option<T>) -> Result<T> {
        self.get(key, kind, read)?.ok_or_else(|| self.fault(&format!("it needs '{key}'")))
    }

    fn subject(&self) -> Result<Subject> {
        let lacking = || self.fault("it needs 'template', 'module' or 'callback'");
        let (key, own) =
            SUBJECT_KEYS.into_iter().find(|(key, _)| self.map.contains(key)).ok_or_else(lacking)?;
        let known = [&[key], own, &SHARED_KEYS].concat();
        if let Some(stray) =
            self.map.keys().find(|name| !name.as_str().is_some_and(|name| known.contains(&name)))
        {
            let cause = Diagnostic::new(format!("a case with '{key}' has no key '{stray}'"));
            return Err(cause.at(stray.origin()).at(self.origin).suggest(&stray.to_string(), known));
        }
        Ok(match key {
            "template" => {
                Subject::Template(self.need(key, "text", |value| value.as_str().map(|_| value.clone()))?)
            }
            "module" => Subject::Module {
                name: self.need(key, "a name", text)?,
                arguments: self
                    .get("args", "a mapping", |value| value.as_map().cloned())?
                    .unwrap_or_default(),
                idempotent: self.get("idempotent", "true or false", Value::as_bool)?.unwrap_or(true),
            },
            _ => Subject::Callback {
                name: self.need(key, "a name", text)?,
                tasks: self.need("tasks", "a list", |value| value.as_list().map(|_| value.clone()))?,
            },
        })
    }
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned)
}

fn relative(name: &Value) -> Result<PathBuf> {
    let path = PathBuf::from(name.to_string());
    if path.file_name().is_some() && path.components().all(|part| matches!(part, Component::Normal(_))) {
        return Ok(path);
    }
    Err(Diagnostic::new(format!("{name:?} is not a file inside the case's folder")).at(name.origin()))
}

fn contents(name: &Value, value: &Value) -> Result<Vec<u8>> {
    match value {
        Value::Str(text) => Ok(text.as_bytes().to_vec()),
        Value::Bytes(bytes) => Ok(bytes.to_vec()),
        _ => Err(Diagnostic::new(format!("the contents of {name:?} must be text or !!binary"))
            .at(name.origin())
            .hint("quote them")),
    }
}
