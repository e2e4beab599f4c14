#[cfg_attr(not(target_os = "linux"), path = "process/unconfinable.rs")]
mod confinement;
mod descriptors;
mod pipes;
mod search;
#[cfg(target_os = "linux")]
mod system_calls;
mod terminal;
#[cfg(test)]
mod tests;

use std::ffi::{OsStr, OsString};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use drover_grants::{Act, Capability, SYSTEM_PATH, real_parent};
use wasmtime::component::Resource;

use self::confinement::Confinement;
pub use self::confinement::can_confine;
use self::pipes::converse;
pub use self::pipes::{communicate, report_programs_to};
pub(super) use self::search::search;
pub use self::terminal::Terminal;
use super::Host;
use crate::bindings::wit::process;
use crate::os_error::{OsFailure, OsResult};
use crate::world::Interface;
use crate::{limits, os_string};

/// Where programs are looked for when there is no `PATH`.
const DEFAULT_PATH: &str = "/bin:/usr/bin";

impl Host {
    fn confines_programs(&self) -> bool {
        let rights = &self.gate.rights;
        rights.read_only || !rights.layers.iter().all(|layer| layer.lists.has_all(Capability::Exec))
    }

    /// The gate for programs. It gives the file to run.
    fn program(&mut self, found: PathBuf, directory: &Path, arguments: &[String]) -> OsResult<PathBuf> {
        let (mut program, mut verdict) = (found, Ok(()));
        if self.confines_programs() {
            program = real_parent(&directory.join(program))?;
            verdict = self.reach().judge_program(&program);
        }
        let subject = || os_string::encode(program.components().collect::<PathBuf>());
        let arguments = || arguments.to_vec();
        let act = |allowed| Act { arguments: arguments(), ..Act::new(Capability::Exec, &subject(), allowed) };
        self.gate.record(verdict.is_ok(), act)?;
        Ok(verdict.map(|()| program)?)
    }

    /// Later entries replace earlier ones of the same name.
    fn program_environment(&mut self, extra: &[(String, String)]) -> OsResult<Vec<(OsString, OsString)>> {
        let mut all = self.environment.all();
        if self.confines_programs() {
            let scratch = self.files.scratch()?.into_os_string();
            let bounds =
                self.gate.rights.layers.iter().filter(|layer| !layer.lists.has_all(Capability::Exec));
            all.retain(|(name, _)| {
                bounds.clone().all(|layer| layer.lists.covers(Capability::Env, &name.to_string_lossy()))
            });
            let clean = [("PATH", SYSTEM_PATH.into()), ("HOME", scratch.clone())];
            all.splice(..0, clean.map(|(name, value)| (name.into(), value)));
            all.push(("TMPDIR".into(), scratch));
        }
        all.extend(extra.iter().map(|(name, value)| (os_string::decode(name), os_string::decode(value))));
        // `A=B` set to `C` would reach the program as `A` set to `B=C`.
        match all.iter().find(|(name, _)| name.as_encoded_bytes().contains(&b'=')) {
            Some((name, _)) => {
                Err(OsFailure::invalid(&format!("{name:?} can't name an environment variable")))
            }
            None => Ok(all),
        }
    }

    /// Passes the gate, and confines the program where it must be.
    fn command(&mut self, wanted: &process::Command) -> OsResult<Command> {
        self.permit(Interface::Process)?;
        let directory = match &wanted.directory {
            Some(directory) => Some(self.absolute(directory)?),
            None => self.working_directory().map(Path::to_owned),
        };
        let start = directory.as_deref().unwrap_or(Path::new("."));
        let environment = self.program_environment(&wanted.environment)?;
        let path = environment.iter().rfind(|(name, _)| name == "PATH");
        let path = path.map_or(OsStr::new(DEFAULT_PATH), |(_, path)| path);
        let name = os_string::decode(&wanted.program);
        let found =
            if wanted.program.contains('/') { name.clone().into() } else { search(&name, path, start)? };
        let program = self.program(found, start, &wanted.arguments)?;

        let mut command = Command::new(&program);
        command.arg0(name).args(wanted.arguments.iter().map(|argument| os_string::decode(argument)));
        command.env_clear().envs(environment);
        if let Some(directory) = directory {
            command.current_dir(directory);
        }
        if self.confines_programs() {
            let (reach, scratch) = (self.reach(), self.files.scratch()?);
            Confinement::new(&reach, self.gate.rights.read_only, &program, &scratch)?.impose_on(&mut command);
        }
        // The program may be `useradd`.
        self.accounts.forget();
        Ok(command)
    }
}

impl process::Host for Host {
    fn run(&mut self, wanted: process::Command) -> OsResult<process::Output> {
        let command = self.command(&wanted)?;
        let live_bytes = self.live_bytes.as_mut().filter(|_| wanted.live);
        let most = live_bytes.as_deref().copied().unwrap_or(self.gate.rights.limits.output_bytes());
        let relay = |pipe, lines: &[u8]| self.log.relay(pipe, lines);
        let output = converse(command, &wanted.stdin, most, live_bytes.is_some().then_some(&relay))?;
        let output =
            output.ok_or_else(|| limits::too_much_output(&self.gate.rights, "a program's output"))?;
        live_bytes.into_iter().for_each(|left| *left -= output.stdout.len() + output.stderr.len());
        Ok(output)
    }

    fn find(&mut self, program: String, path: Option<String>) -> OsResult<String> {
        self.permit(Interface::Process)?;
        let start = self.absolute(".")?;
        let path = path.map(|path| os_string::decode(&path)).or_else(|| self.environment.get("PATH"));
        let found = search(&os_string::decode(&program), &path.unwrap_or(DEFAULT_PATH.into()), &start)?;
        self.program(found.clone(), &start, &[])?;
        Ok(os_string::encode(found))
    }

    fn start_on_terminal(&mut self, wanted: process::Command, echo: bool) -> OsResult<Resource<Terminal>> {
        if !wanted.stdin.is_empty() {
            return Err(OsFailure::invalid("a program on a terminal takes no stdin"));
        }
        let command = self.command(&wanted)?;
        self.make_room()?;
        self.handles.keep(Terminal::start(command, echo)?)
    }
}
