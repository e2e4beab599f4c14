//! What a meta task reports. The strategy acts on it, since it changes which host takes which task.

use drover_playbook::Meta;
use drover_value::{Diagnostic, Result};
use tokio::runtime::Handle;

use super::Call;
use crate::pipeline::{Effect, Job, Report};

pub(super) fn run(call: &Call, meta: Meta) -> Result<Report> {
    let (run, host) = (call.job.engine(), &call.job.host.name);
    if meta == Meta::FlushHandlers && call.job.assignment.task.context.handler {
        let cause = Diagnostic::new("flush_handlers cannot be used as a handler").at(&call
            .job
            .assignment
            .task
            .origin);
        return Ok(Report::default().causing(Effect::Abort(cause.into())));
    } else if meta == Meta::ResetConnection {
        Handle::current().block_on(run.connections.reset(&call.connection().endpoint()?));
    }
    let message = match meta {
        Meta::ClearFacts => "facts cleared".to_owned(),
        Meta::ClearHostErrors => "cleared host errors".to_owned(),
        Meta::EndBatch => "ending batch".to_owned(),
        Meta::EndHost => format!("ending play for {host}"),
        Meta::EndPlay => "ending play".to_owned(),
        Meta::EndRole => format!("ending role {} for {host}", role(call.job)),
        Meta::FlushHandlers => format!("triggered running handlers for {host}"),
        Meta::Noop => "noop".to_owned(),
        Meta::RefreshInventory => "inventory successfully refreshed".to_owned(),
        Meta::ResetConnection => "reset connection".to_owned(),
    };
    Ok(Report::default().with("msg", message))
}

pub(crate) fn skipped_meta(meta: Meta, job: &Job) -> Report {
    let host = &job.host.name;
    let consequence = match meta {
        Meta::ClearFacts => format!("not clearing facts and fact cache for {host}"),
        Meta::ClearHostErrors => format!("not clearing host error state for {host}"),
        Meta::EndBatch => "continuing current batch".to_owned(),
        Meta::EndPlay => "continuing play".to_owned(),
        Meta::EndRole => format!("continuing role {} for {host}", role(job)),
        Meta::FlushHandlers => format!("not running handlers for {host}"),
        _ => format!("continuing execution for {host}"),
    };
    Report::skipped(&format!("{} conditional evaluated to False, {consequence}", meta.name()))
        .with("msg", meta.name())
}

fn role<'a>(job: &'a Job) -> &'a str {
    job.assignment.context.role.as_ref().map_or("", |role| &role.name)
}
