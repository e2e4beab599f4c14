//! What running `git` and `svn` has in common.

use drover_files::Ran;
use drover_sdk::fs::{self, Links};
use drover_sdk::{Error, Result, error};

/// Fails for a value that the client would take for an option.
pub fn refuse_option(parameter: &str, value: &str) -> Result<()> {
    if value.starts_with('-') {
        return Err(error!("{parameter} can't start with '-': {value}").hint("write a path as ./-name"));
    }
    Ok(())
}

/// Fails with the client's own complaint, unless it succeeded.
pub fn succeeded(ran: Ran) -> Result<Ran> {
    if ran.succeeded() { Ok(ran) } else { Err(failure(&ran, ran.stderr.trim_end())) }
}

pub fn failure(ran: &Ran, message: &str) -> Error {
    ran.failure(message).with("cmd", command_line(ran))
}

/// The words that were run, without the password of any URL.
pub fn command_line(ran: &Ran) -> Vec<String> {
    ran.words.iter().map(|word| without_password(word)).collect()
}

pub fn without_password(url: &str) -> String {
    let hidden = url.split_once("://").and_then(|(scheme, rest)| {
        let (credentials, _) = rest.split('/').next()?.rsplit_once('@')?;
        let (user, _) = credentials.split_once(':')?;
        Some(format!("{scheme}://{user}:********{}", rest.strip_prefix(credentials)?))
    });
    hidden.unwrap_or_else(|| url.to_owned())
}

pub fn exists(path: &str) -> bool {
    fs::stat(path, Links::Follow).is_ok()
}
