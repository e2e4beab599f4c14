//! The target half.

use drover_files::{Tool, describe, directory};
use drover_sdk::fs::{self, Links};
use drover_sdk::{Call, ModuleResult, Result, bail, map};

use crate::archive::{Paths, Plan, Signature};
use crate::arguments::{Delivery, Unarchive, WANTED};
use crate::{attributes, containment, source, tar, zip};

const NO_CHECK_MODE: &str =
    "remote module (ansible.legacy.unarchive) does not support check mode when using gtar";

pub fn unarchive(task: Unarchive, call: &Call) -> Result<ModuleResult> {
    if let Some(creates) = task.creates.as_ref().filter(|path| fs::stat(path, Links::Follow).is_ok()) {
        return Ok(ModuleResult::new().skipped(format!("skipped, since {creates} exists")));
    }
    if !directory::is_directory(&task.dest) {
        bail!("dest '{}' must be an existing dir", task.dest);
    }
    if task.delivery == Some(Delivery::Offered) {
        return Ok(ModuleResult::new().with(WANTED, true));
    }
    let paths = Paths { source: source::obtain(&task)?, destination: source::absolute(&task.dest)? };
    let signature = Signature::of(&paths.source);
    let plan = match signature {
        _ if zip::handles(&paths.source, signature) => zip::plan(&task, &paths)?,
        _ if call.check_mode => return Ok(ModuleResult::new().skipped(NO_CHECK_MODE)),
        _ => tar::plan(&task, &paths, signature)?,
    };
    if plan.extraction.is_some() {
        containment::check(&plan.members, &paths.destination, plan.existing_links)?;
    }
    let mut result = report(&plan, &task, &paths);
    if !call.check_mode {
        result = apply(&plan, &task, &paths, result)?;
    }
    result.extend(describe(&task.dest));
    Ok(result)
}

fn report(plan: &Plan, task: &Unarchive, paths: &Paths) -> ModuleResult {
    let mut result = ModuleResult::new().changed(plan.extraction.is_some());
    result.extend([("handler", plan.handler), ("dest", &task.dest), ("src", &paths.source)]);
    if !plan.diff.is_empty() {
        result.insert("diff", map! { "prepared" => &plan.diff });
    }
    if task.list_files {
        result.insert("files", Vec::from_iter(plan.members.iter().map(|member| member.name.as_str())));
    }
    if !task.dest.starts_with('/') {
        result = result.warning(format!(
            "The relative dest '{}' stands for the absolute path '{}'.",
            task.dest, paths.destination
        ));
    }
    result
}

fn apply(plan: &Plan, task: &Unarchive, paths: &Paths, mut result: ModuleResult) -> Result<ModuleResult> {
    task.attributes.check()?;
    if let Some(ran) = plan.extraction.as_ref().map(Tool::run).transpose()? {
        let succeeded = ran.succeeded();
        let outcome =
            map! { "cmd" => ran.words, "rc" => ran.status, "out" => ran.stdout, "err" => ran.stderr };
        result.insert("extract_results", outcome);
        if !succeeded {
            return Ok(result
                .changed(false)
                .failed(format!("failed to unpack {} to {}", paths.source, task.dest)));
        }
    }
    let changed = attributes::ensure(&task.attributes, &plan.members, &paths.destination)?;
    Ok(result.changed(changed || plan.extraction.is_some()))
}
