//! One call of a module.

use std::fs::File;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use drover_protocol::{Call, Reply};
use drover_sandbox::ModuleCall;
use drover_value::{Diagnostic, Map, Result, cbor};
use rustix::fs::{Access, access};

use crate::exchange::{Input, Output};
use crate::{Agent, background, cache};

pub fn run(agent: &Agent, call: Call, input: &mut Input, output: &Output) -> Result<Reply> {
    let sources = call.sources.as_deref().map(|key| agent.packages.sources(key)).transpose();
    let loaded = agent.packages.get(&call.package, &call.rights.limits);
    let (package, sources) = match loaded.and_then(|package| Ok((package, sources?))) {
        Ok(both) => both,
        Err(error) => return Ok(Reply::Missing { reason: error.message }),
    };
    if let Some(wanted) = &call.background {
        return background::start(agent, &call, wanted);
    }
    let attachments = call.attachments.into_iter().map(|name| match spool(input) {
        Ok(file) => Ok((name, file)),
        Err(error) => Err(Diagnostic::new(error).during("could not store the file on the target")),
    });
    let permit = output.permit(call.rights);
    let call = ModuleCall {
        name: call.name,
        arguments: decode_arguments(&call.arguments)?,
        path_parameters: call.path_parameters,
        modes: call.modes,
        environment: call.environment,
        directory: Some(agent.start(call.directory)),
        attachments: attachments.collect::<Result<_>>()?,
        sources,
        is_heard: !agent.is_job,
        scratch_root: cache::scratch_root(),
    };
    agent.packages.modules.run(&package, call, permit).map(Reply::Result)
}

/// As in Ansible, a user who may not enter the directory, such as `nobody` in the login user's
/// home, works from elsewhere.
pub fn usable_directory(wanted: &Path) -> PathBuf {
    let home = std::env::var_os("HOME").map(PathBuf::from);
    let mut choices = [Some(wanted.to_owned()), home, Some(std::env::temp_dir())].into_iter().flatten();
    choices.find(|choice| access(choice, Access::EXEC_OK).is_ok()).unwrap_or_else(|| "/".into())
}

fn spool(input: &mut Input) -> io::Result<File> {
    let mut file = cache::spool()?;
    input.copy_to(&mut file)?;
    file.rewind()?;
    Ok(file)
}

fn decode_arguments(bytes: &[u8]) -> Result<Map> {
    let arguments =
        cbor::decode(bytes).map_err(|error| Diagnostic::new(error).during("the module's arguments"))?;
    arguments.as_map().cloned().ok_or_else(|| Diagnostic::new("the module's arguments are not a mapping"))
}
