//! Command lines, and the `validate` parameter.

use drover_sdk::fs::{self, Access, Links};
use drover_sdk::process::{Command, Output};
use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Error, Result, bail, env, error};

use crate::path;

/// Splits a command line as Python's `shlex.split` does. Unlike in a shell, `#` starts no comment,
/// and between double quotes a backslash escapes only `"` and itself.
pub fn split(line: &str) -> Result<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut quote = None;
    let mut characters = line.chars();
    while let Some(character) = characters.next() {
        match (quote, character) {
            (None, ' ' | '\t' | '\r' | '\n') => words.extend(word.take()),
            (None, '\'' | '"') => {
                quote = Some(character);
                word.get_or_insert_default();
            }
            (Some(open), _) if open == character => quote = None,
            (None | Some('"'), '\\') => {
                let Some(escaped) = characters.next() else { bail!("No escaped character") };
                let word = word.get_or_insert_default();
                if quote.is_some() && !matches!(escaped, '"' | '\\') {
                    word.push('\\');
                }
                word.push(escaped);
            }
            _ => word.get_or_insert_default().push(character),
        }
    }
    if let Some(quote) = quote {
        return Err(error!("No closing quotation").hint(format!("close the {quote}, or put a \\ before it")));
    }
    words.extend(word);
    Ok(words)
}

/// Finds a program on `PATH` or in the `sbin` directories, which a login's `PATH` often lacks.
pub fn find(name: &str) -> Option<String> {
    let search_path = env::get("PATH").unwrap_or_default();
    let directories = search_path.split(':').chain(["/sbin", "/usr/sbin", "/usr/local/sbin"]);
    directories.filter(|directory| !directory.is_empty()).map(|directory| path::join(directory, name)).find(
        |path| {
            fs::stat(path, Links::Follow).is_ok_and(|metadata| metadata.is_file())
                && fs::can_access(path, Access::EXECUTE)
        },
    )
}

/// Runs a program and its arguments. One that can't start fails with Ansible's `msg` and `rc`.
pub fn run(words: &[String], configure: impl FnOnce(Command) -> Command) -> Result<Output> {
    let Some((program, arguments)) = words.split_first() else { bail!("no command given") };
    configure(Command::new(program).arguments(arguments)).run().map_err(|error| {
        Error::new("Error executing command.")
            .hint(format!("{program} could not be started: {}", error.message))
            .with("rc", error.errno)
            .with("cmd", words.to_vec())
            .with("stdout", "")
            .with("stderr", "")
    })
}

/// Runs a `validate` command with `file` in place of `%s`, and fails unless it succeeds.
pub fn validate(command: &str, file: &str, failure: fn(&Output) -> Error) -> Result<()> {
    let output = run_validation(command, file)?;
    if output.succeeded() { Ok(()) } else { Err(failure(&output)) }
}

/// The same, with any exit code as an outcome.
pub fn run_validation(command: &str, file: &str) -> Result<Output> {
    if !command.contains("%s") {
        bail!("validate must contain %s: {command}");
    }
    let words = split(command).map_err(|cause| {
        error!("Invalid command syntax in run_command")
            .hint(format!("validate: {cause}"))
            .with("cmd", command)
    })?;
    // The path goes in after splitting and expansion, so that nothing in it is read as syntax.
    run(&Vec::from_iter(words.iter().map(|word| fill_in(&path::expand(word), file))), |command| command)
}

/// A failed validation, as `copy` reports it.
pub fn validation_failure(output: &Output) -> Error {
    Error::new("failed to validate")
        .with("exit_status", output.status)
        .with("stdout", decode_os_text(&output.stdout))
        .with("stderr", decode_os_text(&output.stderr))
}

/// A failed validation, as `lineinfile` reports it.
pub fn brief_validation_failure(output: &Output) -> Error {
    error!("failed to validate: rc:{} error:{}", output.status, decode_os_text(&output.stderr))
}

fn fill_in(word: &str, file: &str) -> String {
    word.split("%%").map(|part| part.replace("%s", file)).collect::<Vec<_>>().join("%")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_split_as_in_python() {
        let words = split(r#" a\ b '' #c "d\$e\"\\" 'f\'g"#).unwrap();
        assert_eq!(words, ["a b", "", "#c", r#"d\$e"\"#, r"f\g"]);
        assert_eq!(split("a 'b").unwrap_err().message(), "No closing quotation");
        assert_eq!(split("a \\").unwrap_err().message(), "No escaped character");
    }

    #[test]
    fn a_doubled_percent_sign_is_one() {
        assert_eq!(fill_in("%%s=%s", "a b"), "%s=a b");
    }
}
