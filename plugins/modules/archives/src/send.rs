//! The controller half.

use drover_files::source::{self, Contents};
use drover_sdk::target::{self, Attachment};
use drover_sdk::{Call, ModuleResult, Result, bail};

use crate::arguments::{ATTACHMENT, Delivery, Unarchive, WANTED};

const MODULE: &str = "ansible.builtin.unarchive";

pub fn unarchive(mut task: Unarchive, _: &Call) -> Result<ModuleResult> {
    if task.delivery.is_some() {
        bail!("Unsupported parameters for (unarchive) module: _delivery");
    }
    let is_remote = match (task.remote_src, task.copy) {
        (Some(_), Some(_)) => bail!("parameters are mutually exclusive: ('copy', 'remote_src')"),
        (remote_src, copy) => remote_src == Some(true) || copy == Some(false),
    };
    if is_remote {
        return target::run_module(MODULE, &task, &[]);
    }
    if task.creates.is_some() {
        task.delivery = Some(Delivery::Offered);
        let result = target::run_module(MODULE, &task, &[])?;
        if result.get(WANTED).is_none() {
            return Ok(result);
        }
    }
    task.delivery = Some(Delivery::Attached);
    target::run_module(MODULE, &task, &[attachment(&task)?])
}

fn attachment(task: &Unarchive) -> Result<Attachment> {
    let path = source::find("files", &task.src)
        .map_err(|error| error.hint("for a file on the target or a URL, set `remote_src: true`"))?;
    Ok(Contents::of_file(&path, task.decrypt)?.into_attachment(ATTACHMENT))
}
