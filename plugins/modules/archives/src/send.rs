//! The controller half.

use drover_sdk::fs::File;
use drover_sdk::target::{self, Attachment};
use drover_sdk::{Call, Context, ModuleResult, Result, bail, error, project};

use crate::arguments::{ATTACHMENT, Delivery, Unarchive, WANTED};

const MODULE: &str = "ansible.builtin.unarchive";
const VAULT_HEADER: &[u8] = b"$ANSIBLE_VAULT";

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
    let path = project::find_file("files", &task.src).map_err(|tried| {
        let places = String::from_iter(tried.iter().map(|place| format!("\n\t{place}")));
        let searched = if tried.is_empty() { "" } else { "\nSearched in:" };
        error!("Could not find or access '{}'{searched}{places} on the Ansible Controller.", task.src)
            .hint("for a file on the target or a URL, set `remote_src: true`")
    })?;
    let start = File::open(&path)?.read_chunk().with_context(|| format!("Could not read {path}"))?;
    if task.decrypt && start.is_some_and(|start| start.starts_with(VAULT_HEADER)) {
        return Ok(Attachment::bytes(ATTACHMENT, project::read_file(&path)?));
    }
    Ok(Attachment::file(ATTACHMENT, path))
}
