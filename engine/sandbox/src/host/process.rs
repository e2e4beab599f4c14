mod descriptors;
mod pipes;
mod search;
#[cfg(test)]
mod tests;

use std::ffi::{OsStr, OsString};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

pub(super) use self::pipes::communicate;
pub(super) use self::search::search;
use super::Host;
use super::fs::Intent;
use crate::bindings::wit::process;
use crate::os_error::{OsFailure, OsResult};
use crate::os_string;
use crate::world::Interface;

/// Where programs are looked for when there is no `PATH`.
const DEFAULT_PATH: &str = "/bin:/usr/bin";

impl Host {
    /// The gate for programs. It finds the file to run, which may be relative to `directory`.
    pub(super) fn program(&self, name: &OsStr, path: &OsStr, directory: Option<&Path>) -> OsResult<PathBuf> {
        self.permit(Interface::Process)?;
        if name.as_encoded_bytes().contains(&b'/') {
            return Ok(name.into());
        }
        Ok(search(name, path, directory.unwrap_or(Path::new(".")))?)
    }

    /// Later entries replace earlier ones of the same name.
    fn program_environment(&self, extra: &[(String, String)]) -> OsResult<Vec<(OsString, OsString)>> {
        let mut all = self.environment()?.all();
        all.extend(extra.iter().map(|(name, value)| (os_string::decode(name), os_string::decode(value))));
        // `A=B` set to `C` would reach the program as `A` set to `B=C`.
        match all.iter().find(|(name, _)| name.as_encoded_bytes().contains(&b'=')) {
            Some((name, _)) => {
                Err(OsFailure::invalid(&format!("{name:?} can't name an environment variable")))
            }
            None => Ok(all),
        }
    }
}

impl process::Host for Host {
    fn run(&mut self, wanted: process::Command) -> OsResult<process::Output> {
        self.permit(Interface::Process)?;
        let directory = match &wanted.directory {
            Some(directory) => Some(self.path(directory, Intent::Look)?),
            None => self.working_directory().map(Path::to_owned),
        };
        let environment = self.program_environment(&wanted.environment)?;
        let path = environment.iter().rfind(|(name, _)| name == "PATH");
        let path = path.map_or(OsStr::new(DEFAULT_PATH), |(_, path)| path);
        let name = os_string::decode(&wanted.program);

        let mut command = Command::new(self.program(&name, path, directory.as_deref())?);
        command.arg0(name).args(wanted.arguments.iter().map(|argument| os_string::decode(argument)));
        command.env_clear().envs(environment);
        if let Some(directory) = directory {
            command.current_dir(directory);
        }
        // The program may be `useradd`.
        self.accounts.forget();
        communicate(command, &wanted.stdin)
    }
}
