//! One call of a module.

use std::fs::File;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_plugin::Sources;
use drover_protocol::{Call, Reply};
use drover_sandbox::{Loaded, ModuleCall};
use drover_value::{Diagnostic, Map, Result, cbor};
use rustix::fs::{Access, access};

use crate::exchange::{Input, Output};
use crate::{Agent, background, cache};

pub fn run(agent: &Agent, call: Call, input: &mut Input, output: &Output) -> Result<Reply> {
    // These are behind it in the pipe, and would hold up whatever it waits for.
    let attachments = call.attachments.iter().map(|name| Ok((name.clone(), spool(input)?)));
    let attachments: io::Result<_> = attachments.collect();
    let not_run = |reply| {
        agent.order.withhold_next(output.id);
        Ok(reply)
    };
    if call
        .after
        .is_some_and(|earlier| !agent.order.follow(earlier) || attachments.is_ok() && input.is_cancelled())
    {
        return not_run(Reply::Withheld);
    }
    let (package, sources) = match load(agent, &call) {
        Ok(both) => both,
        Err(error) => return not_run(Reply::Missing { reason: error.message }),
    };
    if let Some(wanted) = &call.background {
        return background::start(agent, &call, wanted);
    }
    let permit = output.permit(call.rights);
    let call = ModuleCall {
        name: call.name,
        arguments: decode_arguments(&call.arguments)?,
        path_parameters: call.path_parameters,
        modes: call.modes,
        environment: call.environment,
        directory: Some(agent.start(call.directory)),
        attachments: attachments
            .map_err(|error| Diagnostic::new(error).during("could not store the file on the target"))?,
        sources,
        is_heard: !agent.is_job,
        scratch_root: cache::scratch_root(),
    };
    let returned = agent.packages.modules.run(&package, call, permit)?;
    if returned.has_facts {
        agent.order.withhold_next(output.id);
    }
    Ok(Reply::Result(returned.result))
}

fn load(agent: &Agent, call: &Call) -> Result<(Arc<Loaded>, Option<Arc<Sources>>)> {
    call.sources.iter().chain([&call.package]).for_each(|key| agent.order.wait_for_package(key));
    let package = agent.packages.get(&call.package, &call.rights.limits)?;
    Ok((package, call.sources.as_deref().map(|key| agent.packages.sources(key)).transpose()?))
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
