//! Compares what a case does with what it should.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use drover_plugin::event::{Outcome, Status};
use drover_plugin::{Kind, Package};
use drover_runner::CALLBACK_FAILED;
use drover_value::{Diagnostic, Result, Value};

use super::case::{Case, Subject};
use super::trial::Trial;

/// Runs a case in the current folder. It has passed if there are none.
pub fn problems(case: &Case, package: &Package) -> Result<Vec<String>> {
    match &case.subject {
        Subject::Module { name, idempotent, .. } => {
            let has_check_mode = case.declaration(package, Kind::Module, name)?.check_mode;
            let succeeds = case.error.is_none();
            module(case, succeeds && has_check_mode, succeeds && *idempotent)
        }
        _ => expectations(case, &Trial::run(case, false)?),
    }
}

fn module(case: &Case, checks: bool, repeats: bool) -> Result<Vec<String>> {
    let check = checks.then(|| Harmless::run(case, true)).transpose()?;
    let trial = Trial::run(case, false)?;
    let (mut problems, real) = (expectations(case, &trial)?, subject(&trial)?.status);
    if !problems.is_empty() {
        return Ok(problems);
    }
    if let Some(check) = check {
        problems.extend(check.problem("in check mode", &[real, Status::Skipped]));
    }
    if repeats {
        let second = Harmless::run(case, false)?.problem("on a second run", &[Status::Ok, Status::Skipped]);
        problems.extend(second.map(|problem| problem + "\nhint: if that is meant, say `idempotent: false`"));
    }
    Ok(problems)
}

/// A run of a module that must leave every file as it is.
struct Harmless {
    outcome: Outcome,
    touched: Option<PathBuf>,
}

impl Harmless {
    fn run(case: &Case, check_mode: bool) -> Result<Self> {
        let look = || {
            files_below(Path::new("."))
                .map_err(|error| Diagnostic::new(error).during("can't read the case's files"))
        };
        let (before, trial, after) = (look()?, Trial::run(case, check_mode)?, look()?);
        let touched = before.keys().chain(after.keys()).find(|path| before.get(*path) != after.get(*path));
        Ok(Self { outcome: subject(&trial)?.clone(), touched: touched.cloned() })
    }

    fn problem(&self, when: &str, allowed: &[Status]) -> Option<String> {
        let word = |status: Status| format!("{status:?}").to_lowercase();
        let status = self.outcome.status;
        match (error(&self.outcome), &self.touched) {
            (Some(error), _) => Some(format!("{when} it failed: {error}")),
            (_, Some(path)) => Some(format!("{when} it changed {}", path.display())),
            _ if allowed.contains(&status) => None,
            _ => Some(format!("{when} it reported '{}', not '{}'", word(status), word(allowed[0]))),
        }
    }
}

/// The mode, owner and contents of each, apart from the case's own playbook and package.
type Files = BTreeMap<PathBuf, ([u32; 3], Vec<u8>)>;

fn files_below(folder: &Path) -> io::Result<Files> {
    let mut files = Files::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        let found = path.symlink_metadata()?;
        let contents = match found.file_type() {
            _ if path == Path::new("./.case.json") || path == Path::new("./library") => continue,
            kind if kind.is_dir() => {
                files_below(&path).map(|below| files.extend(below)).map(|()| Vec::new())?
            }
            kind if kind.is_symlink() => path.read_link()?.into_os_string().into_encoded_bytes(),
            kind if kind.is_file() => fs::read(&path)?,
            _ => Vec::new(),
        };
        files.insert(path, ([found.mode(), found.uid(), found.gid()], contents));
    }
    Ok(files)
}

fn subject(trial: &Trial) -> Result<&Outcome> {
    trial.outcomes.first().ok_or_else(|| Diagnostic::new(format!("its task didn't run:\n{}", trial.output)))
}

fn error(outcome: &Outcome) -> Option<String> {
    let cause =
        || outcome.error.clone().unwrap_or_else(|| Diagnostic::new(Value::from(outcome.result.clone())));
    // The quoted source is left out, or the case's own `error` would be found there.
    let unquoted = || Diagnostic { origin: None, ..cause() }.to_string();
    matches!(outcome.status, Status::Failed | Status::Unreachable).then(unquoted)
}

fn expectations(case: &Case, trial: &Trial) -> Result<Vec<String>> {
    let failure = match case.subject {
        Subject::Callback { .. } => {
            trial.output.find(CALLBACK_FAILED).map(|start| trial.output[start..].to_owned())
        }
        _ => error(subject(trial)?),
    };
    let mut problems = match (&case.error, failure) {
        (None, Some(failure)) => return Ok(vec![format!("it failed: {failure}")]),
        (Some(wanted), None) => vec![format!("expected the error {wanted:?}, but it succeeded")],
        (Some(wanted), Some(failure)) if !failure.contains(wanted) => {
            vec![format!("expected the error {wanted:?}, but got: {failure}")]
        }
        _ => Vec::new(),
    };
    if case.expect.is_some() {
        problems.extend(result(case, trial)?);
    }
    problems.extend(case.expect_files.iter().filter_map(|(path, wanted)| file(path, wanted.as_deref())));
    problems.extend(output(&case.expect_output, &trial.output));
    Ok(problems)
}

fn result(case: &Case, trial: &Trial) -> Result<Vec<String>> {
    let fact = |outcome: &Outcome| outcome.result.get("ansible_facts")?.as_map()?.get("value").cloned();
    let (outcome, evaluation) = (subject(trial)?, trial.outcomes.get(1));
    let Some(expected) = evaluation.and_then(fact) else {
        return Ok(vec![format!(
            "its 'expect' can't be evaluated: {}",
            evaluation.and_then(error).unwrap_or_default()
        )]);
    };
    let compare = |what: String, expected: &Value, found: Option<&Value>| match found {
        Some(found) if is_same(expected, found) => None,
        Some(found) => Some(format!("expected{what}: {expected:?}\n but got{what}: {found:?}")),
        None => Some(format!(
            "expected{what}: {expected:?}, but the result is {}",
            Value::from(outcome.result.clone())
        )),
    };
    Ok(match (&case.subject, expected.as_map()) {
        (Subject::Module { .. }, Some(keys)) => keys
            .iter()
            .filter_map(|(key, value)| compare(format!(" {key}"), value, outcome.result.get_by(key)))
            .collect(),
        _ => Vec::from_iter(compare(String::new(), &expected, fact(outcome).as_ref())),
    })
}

/// Unlike in a template, `1`, `1.0` and `true` differ. The order of a mapping doesn't count.
fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::List(ones), Value::List(others)) => {
            ones.len() == others.len()
                && ones.iter().zip(others.iter()).all(|(one, other)| is_same(one, other))
        }
        (Value::Map(ones), Value::Map(others)) => {
            let key_types = |map: &drover_value::Map| {
                map.keys().map(|key| (key.clone(), key.type_name())).collect::<std::collections::HashSet<_>>()
            };
            key_types(ones) == key_types(others)
                && ones.iter().all(|(key, one)| others.get_by(key).is_some_and(|other| is_same(one, other)))
        }
        _ => one.type_name() == other.type_name() && one == other,
    }
}

fn file(path: &Path, wanted: Option<&[u8]>) -> Option<String> {
    let (name, shown) = (path.display(), |bytes| format!("{:?}", String::from_utf8_lossy(bytes)));
    match (wanted, &fs::read(path)) {
        (None, _) => path.symlink_metadata().ok().map(|_| format!("{name} exists, and should not")),
        (Some(_), Err(error)) => Some(format!("can't read {name}: {error}")),
        (Some(wanted), Ok(found)) => (wanted != found)
            .then(|| format!("expected in {name}: {}\n but got in {name}: {}", shown(wanted), shown(found))),
    }
}

/// The texts must come in their order.
fn output(texts: &[String], output: &str) -> Option<String> {
    let mut rest = output;
    for text in texts {
        let Some((_, after)) = rest.split_once(text) else {
            let place = if output.contains(text) { " after the texts before it" } else { "" };
            return Some(format!("expected {text:?}{place} in the output:\n{output}"));
        };
        rest = after;
    }
    None
}
