use std::path::{Path, PathBuf};

use drover_regex::{Flags, Regex};
use drover_value::{Diagnostic, Layering, Map, Result, Value};
use drover_vars::{Change, check_variable_name};

use super::{ACTION_FAILED, Call};
use crate::pipeline::{Effect, Report};

const FOLDER_OPTIONS: [&str; 6] =
    ["dir", "depth", "extensions", "files_matching", "ignore_files", "ignore_unknown_extensions"];

pub(super) fn run(call: &Call) -> Result<Report> {
    let known = [&FOLDER_OPTIONS[..], &["file", "hash_behaviour", "name"]].concat();
    if let Some(stray) =
        call.arguments.keys().map(Value::to_string).find(|key| !known.contains(&key.as_str()))
    {
        return Err(
            Diagnostic::new(format!("{stray} is not a valid option in include_vars")).suggest(&stray, known)
        );
    }
    for name in ["extensions", "ignore_files"] {
        if call.argument(&[name]).is_some_and(|value| !matches!(value, Value::List(_) | Value::Str(_))) {
            return Err(Diagnostic::new(format!("The '{name}' option must be a list.")));
        }
    }
    if call.argument(&["file"]).is_some() && call.argument(&FOLDER_OPTIONS).is_some() {
        return Err(Diagnostic::new(
            "You are mixing file only and dir only arguments, these are incompatible",
        ));
    }
    let files = match files(call) {
        Ok(files) => files,
        Err(cause) => {
            let message = cause.message.clone();
            let report = Report::failure(cause, ACTION_FAILED).with("message", message);
            return Ok(report
                .with("ansible_facts", Map::new())
                .with("ansible_included_var_files", Vec::new()));
        }
    };
    let layering = match call.argument(&["hash_behaviour"]).map(Value::to_string).as_deref() {
        None | Some("replace") => Layering::Replace,
        Some("merge") => Layering::Merge,
        Some(other) => {
            return Err(Diagnostic::new(format!(
                "'hash_behaviour' must be replace or merge, not '{other}'."
            )));
        }
    };
    let mut variables = Map::new();
    for file in &files {
        let loaded =
            call.job.engine().services.loader.load_variables(file, &call.job.assignment.context.author)?;
        variables.update(&loaded);
    }
    let is_vaulted = variables.keys().filter_map(Value::origin).any(|origin| origin.source.is_secret);
    if let Some(name) = call.argument(&["name"]) {
        variables = Map::new().with(name.clone(), variables);
    }
    variables.keys().try_for_each(|name| check_variable_name(name).map(drop))?;
    if layering == Layering::Merge {
        let current = variables
            .keys()
            .filter_map(|name| Some((name.clone(), call.view.defined(name.as_str()?)?.clone())));
        variables = layering.flatten([&current.collect(), &variables]);
    }
    Ok(Report { no_log: is_vaulted, ..Report::default() }
        .with("ansible_facts", variables.clone())
        .with(
            "ansible_included_var_files",
            Value::from_iter(files.iter().map(|file| file.display().to_string())),
        )
        .causing(Effect::Learn(Change::Included(variables))))
}

fn files(call: &Call) -> Result<Vec<PathBuf>> {
    let name = call
        .argument(&["file", "dir"])
        .ok_or_else(|| Diagnostic::new("Could not find file: include_vars needs a 'file' or a 'dir'."))?;
    let (context, text) = (&call.job.assignment.context, name.to_string());
    if call.argument(&["dir"]).is_none() {
        let found = context.find_file("vars", Path::new(text.trim_end_matches('\n')));
        return found.map(|path| vec![path]).map_err(|tried| {
            let tried: String = tried.iter().map(|path| format!("\n\t{}", path.display())).collect();
            Diagnostic::new(format!(
                "Could not find or access '{name}'\nSearched in:{tried} on the Ansible Controller."
            ))
        });
    }
    // A folder is not searched for, as a file is.
    let path = match &context.role {
        Some(role) if Path::new(&text).starts_with("vars") => role.path.join(text),
        Some(role) => role.path.join("vars").join(text),
        None => call.job.assignment.task.origin.source.path.with_file_name("").join(text),
    };
    if !path.is_dir() {
        let fault = if path.exists() { "is not a directory" } else { "directory does not exist" };
        return Err(Diagnostic::new(format!("{} {fault}", path.display())));
    }
    let pattern = |text: &str| Regex::new(text, Flags::default()).map_err(Diagnostic::new);
    let ignored = call.list(&["ignore_files"]).unwrap_or_default();
    let selection = Selection {
        matching: call.argument(&["files_matching"]).map(|text| pattern(&text.to_string())).transpose()?,
        ignored: ignored.iter().map(|text| pattern(&format!("{text}$"))).collect::<Result<_>>()?,
        extensions: call.list(&["extensions"]).unwrap_or(["yaml", "yml", "json"].map(String::from).to_vec()),
        skips_unknown: call.flag("ignore_unknown_extensions")?.unwrap_or(false),
    };
    selection.below(&path, call.integer("depth")?.filter(|depth| *depth > 0).unwrap_or(i128::MAX))
}

/// Which files of a folder are read.
struct Selection {
    matching: Option<Regex>,
    ignored: Vec<Regex>,
    extensions: Vec<String>,
    skips_unknown: bool,
}

impl Selection {
    /// A folder's files by name, and then those of its folders, `depth` levels down.
    fn below(&self, folder: &Path, depth: i128) -> Result<Vec<PathBuf>> {
        let unreadable = |error| Diagnostic::new(format!("Can't list {}: {error}", folder.display()));
        let entries =
            std::fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut entries: Vec<PathBuf> = entries.map_err(unreadable)?;
        entries.sort_by_key(|path| (path.is_dir(), path.clone()));
        let mut files = Vec::new();
        for path in entries {
            if path.is_dir() {
                let leads_back = |real: PathBuf| {
                    folder.ancestors().any(|above| above.canonicalize().is_ok_and(|above| above == real))
                };
                if depth > 1 && !path.canonicalize().is_ok_and(leads_back) {
                    files.extend(self.below(&path, depth - 1)?);
                }
            } else if self.selects(&path)? {
                files.push(path);
            }
        }
        Ok(files)
    }

    fn selects(&self, path: &Path) -> Result<bool> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let found = |pattern: &Regex| pattern.is_found(&name).map_err(Diagnostic::new);
        let ignored = self.ignored.iter().map(found).collect::<Result<Vec<_>>>()?.contains(&true);
        if ignored || self.matching.as_ref().map(found).transpose()? == Some(false) {
            return Ok(false);
        }
        let is_known =
            self.extensions.iter().any(|known| path.extension().unwrap_or_default() == known.as_str());
        if !is_known && !self.skips_unknown {
            let cause =
                format!("{} does not have a valid extension: {}", path.display(), self.extensions.join(", "));
            return Err(Diagnostic::new(cause).hint("set ignore_unknown_extensions"));
        }
        Ok(is_known)
    }
}
