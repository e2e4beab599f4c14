//! The `command` and `shell` modules.

use drover_files::{directory, path, program, wildcard};
use drover_sdk::fs::{self, Access, Links};
use drover_sdk::pytext::{decode_os_text, encode_os_text};
use drover_sdk::{Call, Error, ModuleResult, OsError, Result, Value, bail, error};
use serde::Deserialize;

use drover_files::Stopwatch;

#[derive(Deserialize)]
struct Arguments {
    #[serde(alias = "_raw_params")]
    cmd: Option<String>,
    argv: Option<Vec<String>>,
    chdir: Option<String>,
    creates: Option<String>,
    removes: Option<String>,
    executable: Option<String>,
    stdin: Option<String>,
    stdin_add_newline: bool,
    strip_empty_ends: bool,
    expand_argument_vars: Option<bool>,
}

fn command(arguments: Arguments, call: &Call) -> Result<ModuleResult> {
    let mut words = match (&arguments.argv, &arguments.cmd) {
        (Some(words), _) => words.clone(),
        (None, line) => program::split(line.as_deref().unwrap_or_default())?,
    };
    if words.is_empty() {
        return Err(no_command());
    }
    let shown = words.clone().into();
    if arguments.expand_argument_vars == Some(true) {
        words = words.iter().map(|word| path::expand(word)).collect();
    }
    let result = run(&words, shown, &arguments, call)?;
    Ok(match given(&arguments.executable) {
        Some(executable) => result.warning(format!(
            "As of Ansible 2.4, the parameter 'executable' is no longer supported with the 'command' module. \
             Not using '{executable}'."
        )),
        None => result,
    })
}

fn shell(arguments: Arguments, call: &Call) -> Result<ModuleResult> {
    if arguments.expand_argument_vars.is_some() {
        bail!("Unsupported parameters for (shell) module: expand_argument_vars");
    }
    let (line, shown) = match (&arguments.argv, &arguments.cmd) {
        (Some(words), _) => {
            (words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" "), words.clone().into())
        }
        (None, line) => (line.clone().unwrap_or_default(), line.clone().into()),
    };
    if line.trim().is_empty() {
        return Err(no_command());
    }
    let shell = given(&arguments.executable).unwrap_or("/bin/sh");
    run(&[shell.to_owned(), "-c".to_owned(), line], shown, &arguments, call)
}

fn run(words: &[String], shown: Value, arguments: &Arguments, call: &Call) -> Result<ModuleResult> {
    let mut result = ModuleResult::new().with("cmd", shown).with("stdout", "").with("stderr", "");
    result.extend(["start", "end", "delta"].map(|key| (key, Value::Null)));
    arguments.check_sight()?;
    if let Some(chdir) = given(&arguments.chdir)
        && !(directory::is_directory(chdir) && fs::can_access(chdir, Access::EXECUTE))
    {
        let hint = format!("{chdir} must be a directory that this user can enter");
        return Ok(result.failed("Unable to change directory before execution.").with("hint", hint));
    }
    let result = result.with("rc", 0);
    if let Some((pattern, state)) = arguments.reason_not_to_run() {
        let verb = if call.check_mode { "Would" } else { "Did" };
        let result = result.with("stdout", format!("skipped, since {pattern} {state}"));
        return Ok(result.message(format!("{verb} not run command since '{pattern}' {state}")));
    }
    if call.check_mode {
        let message = "Command would have run if not in check mode";
        let is_known = arguments.creates.is_some() || arguments.removes.is_some();
        return Ok(if is_known { result.changed(true).message(message) } else { result.skipped(message) });
    }
    execute(words, arguments, result)
}

fn execute(words: &[String], arguments: &Arguments, mut result: ModuleResult) -> Result<ModuleResult> {
    let stopwatch = Stopwatch::start();
    let output = program::run(words, |command| match given(&arguments.chdir) {
        Some(directory) => command.live().stdin(arguments.input()).directory(directory),
        None => command.live().stdin(arguments.input()),
    })?;
    result.extend(stopwatch.stop()?);
    let result = result
        .changed(true)
        .with("rc", output.status)
        .with("stdout", arguments.text_of(&output.stdout))
        .with("stderr", arguments.text_of(&output.stderr));
    Ok(if output.succeeded() {
        result.message("")
    } else {
        result.failed("The command exited with a non-zero return code.")
    })
}

impl Arguments {
    /// A path that is out of sight must not pass for one that is missing.
    fn check_sight(&self) -> Result<()> {
        for name in [&self.creates, &self.removes].into_iter().filter_map(given) {
            let found = fs::stat(&path::join(given(&self.chdir).unwrap_or_default(), name), Links::NoFollow);
            found.err().filter(OsError::is_refused_look).map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    fn reason_not_to_run(&self) -> Option<(&str, &'static str)> {
        let exists =
            |pattern: &&str| !wildcard::find(given(&self.chdir).unwrap_or_default(), pattern).is_empty();
        let created = given(&self.creates).filter(exists).map(|pattern| (pattern, "exists"));
        created.or_else(|| {
            given(&self.removes).filter(|pattern| !exists(pattern)).map(|pattern| (pattern, "does not exist"))
        })
    }

    fn input(&self) -> Vec<u8> {
        let mut input = encode_os_text(self.stdin.as_deref().unwrap_or_default());
        if self.stdin_add_newline && !input.is_empty() {
            input.push(b'\n');
        }
        input
    }

    fn text_of(&self, output: &[u8]) -> String {
        let mut text = decode_os_text(output);
        if self.strip_empty_ends {
            text.truncate(text.trim_end_matches(['\r', '\n']).len());
        }
        text
    }
}

/// Roles pass an empty string to mean that a parameter doesn't apply.
fn given(parameter: &Option<String>) -> Option<&str> {
    parameter.as_deref().filter(|text| !text.is_empty())
}

fn quote(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}

fn no_command() -> Error {
    error!("no command given").hint("give one after the module's name, or as `cmd` or `argv`").with("rc", 256)
}

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: { "command" => command, "shell" => shell },
}
