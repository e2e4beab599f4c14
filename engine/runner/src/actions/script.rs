//! `script`: sends a file of the project's to the target and runs it, with no agent.

use std::path::{Path, PathBuf};

use drover_transport::Route;
use drover_value::{Diagnostic, Result};

use super::raw::{execute, quote, report};
use super::{ACTION_FAILED, Call};
use crate::pipeline::Report;

/// Starts the line that answers drover, unlike a login's own noise.
const ANSWER: &str = "drover-script:";

/// Makes a private folder, for choice in the home, since /tmp is often mounted noexec.
const MAKE_FOLDER: &str = r#"umask 077
{ [ -O "${HOME-}" ] && mkdir -p "$HOME/.cache" && d=$(mktemp -d "$HOME/.cache/drover-script.XXXXXX"); } 2>/dev/null ||
d=$(mktemp -d) || exit"#;

pub(super) fn run(call: &Call) -> Result<Report> {
    call.accept(&["chdir", "cmd", "creates", "decrypt", "executable", "removes"])?;
    call.job.ceilings().forbid(&call.job.assignment.context.author, "use 'script'")?;
    let line = call
        .text("cmd")
        .ok_or_else(|| Diagnostic::new("one of the following is required: _raw_params, cmd"))?;
    let (name, arguments) = split(&line)?;
    if let Some(folder) = call.text("chdir").filter(|folder| !folder.starts_with('/')) {
        return Err(Diagnostic::new(format!(
            "chdir {folder} must be an absolute path for a Unix-aware remote node"
        )));
    }
    let is_guarded = call.argument(&["creates", "removes"]).is_some();
    if call.modes.check && !is_guarded {
        return Ok(Report::default()
            .with("skipped", true)
            .with("msg", "Check mode is not supported for this task."));
    }
    let route = call.route("script")?;
    if let Some(report) = skip(call, &route)? {
        return Ok(report);
    }
    let (source, contents) = read(call, &name)?;
    if call.modes.check {
        return Ok(Report::default().with("changed", true));
    }
    // Only the command removes the upload, so nothing may fail between the two.
    let environment = call.environment()?;
    let file = quote(&source.file_name().unwrap_or_default().to_string_lossy())?;
    let upload =
        format!("{MAKE_FOLDER}\ncat >\"$d\"/{file} && chmod 700 \"$d\"/{file} && echo \"{ANSWER}$d\"");
    let folder = match ask(call, &route, &upload, contents)? {
        Ok(folder) => quote(&folder)?,
        Err(report) => return Ok(*report),
    };
    let command = command(call, environment, &folder, &file, arguments)?;
    Ok(execute(call, &route, command, None).map_or_else(|report| *report, report))
}

/// The script's name, and the rest as it is written, for the target's shell to expand.
fn split(line: &str) -> Result<(String, &str)> {
    let line = line.trim();
    let ends = line.match_indices(char::is_whitespace).map(|(end, _)| end).chain([line.len()]);
    let mut splits = ends.filter_map(|end| Some((shlex::split(&line[..end])?.pop()?, &line[end..])));
    splits
        .next()
        .ok_or_else(|| Diagnostic::new("The script's name is missing, or has a quote that is left open."))
}

fn read(call: &Call, name: &str) -> Result<(PathBuf, Vec<u8>)> {
    let context = &call.job.assignment.context;
    let path = context.find_file("files", Path::new(name)).map_err(|tried| {
        let tried: String = tried.iter().map(|path| format!("\n\t{}", path.display())).collect();
        Diagnostic::new(format!(
            "Could not find or access '{name}'\nSearched in:{tried} on the Ansible Controller."
        ))
    })?;
    let mut contents = std::fs::read(&path).map_err(|error| Diagnostic::new(error).during(path.display()))?;
    if call.flag("decrypt")?.unwrap_or(true) {
        contents = call.job.engine().services.loader.decrypt(&path, contents, &context.author)?;
    }
    Ok((path, contents))
}

/// The report, if `creates` or `removes` settles the task or can't be looked at.
fn skip(call: &Call, route: &Route) -> Result<Option<Report>> {
    for (option, settling, words) in [("creates", "0", "exists"), ("removes", "1", "does not exist")] {
        let Some(path) = call.text(option) else { continue };
        let word = match path.strip_prefix("~/") {
            Some(rest) => format!("~/{}", quote(rest)?),
            None => quote(&path)?,
        };
        match ask(call, route, &format!("test -e {word}; echo \"{ANSWER}$?\""), Vec::new())? {
            Ok(answer) if answer == settling => {
                let message = format!("{path} {words}, matching {option} option");
                return Ok(Some(Report::default().with("skipped", true).with("msg", message)));
            }
            Ok(_) => {}
            Err(report) => return Ok(Some(*report)),
        }
    }
    Ok(None)
}

fn ask(call: &Call, route: &Route, script: &str, input: Vec<u8>) -> Result<Result<String, Box<Report>>> {
    Ok(execute(call, route, in_shell(script)?, Some(input)).and_then(|output| {
        let stdout = String::from_utf8_lossy(&output.stdout);
        let answer = stdout.rsplit_once(ANSWER).and_then(|(_, rest)| rest.lines().next());
        answer.map(str::to_owned).ok_or_else(|| {
            let cause = Diagnostic::new(String::from_utf8_lossy(&output.stderr).trim());
            Box::new(Report::failure(cause.during("could not prepare the script"), ACTION_FAILED))
        })
    }))
}

/// `folder` and `file` are quoted already.
fn command(
    call: &Call,
    environment: Vec<(String, String)>,
    folder: &str,
    file: &str,
    arguments: &str,
) -> Result<String> {
    let mut script =
        format!("drover_folder={folder}\ntrap 'rm -rf \"$drover_folder\"' EXIT\ntrap 'exit 1' HUP TERM\n");
    if let Some(directory) = call.text("chdir") {
        script += &format!("cd {} || exit\n", quote(&directory)?);
    }
    for (name, value) in environment {
        script += &format!("export {}\n", quote(&format!("{name}={value}"))?);
    }
    let interpreter = call.text("executable").unwrap_or_default();
    in_shell(&format!("{script}({interpreter} {folder}/{file}{arguments}\n)"))
}

/// The login's own shell may be any.
fn in_shell(script: &str) -> Result<String> {
    Ok(format!("/bin/sh -c {}", quote(script)?))
}
