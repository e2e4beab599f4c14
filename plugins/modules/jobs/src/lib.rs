//! The module that looks at the jobs that `async` starts.

use drover_files::path;
use drover_sdk::fs::{self, Links};
use drover_sdk::{Call, Context, Map, ModuleResult, Result, Value, bail, map, project, target, vars};
use serde::Deserialize;

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: { "async_status" => status },
    controllers: { "async_status" => locate },
}

#[derive(Deserialize)]
struct Arguments {
    jid: String,
    mode: String,
    _async_dir: String,
}

fn locate(mut arguments: Map, _: &Call) -> Result<ModuleResult> {
    if !arguments.contains("_async_dir") {
        let configured =
            || Ok(project::setting("defaults.async_dir")?.into_map()?.remove("value").unwrap_or_default());
        arguments.insert(
            "_async_dir",
            vars::get("ansible_async_dir").map_or_else(configured, drover_sdk::Value::defined)?,
        );
    }
    target::run_module("async_status", &arguments, &[])
}

fn status(Arguments { jid, mode, _async_dir: directory }: Arguments, call: &Call) -> Result<ModuleResult> {
    if jid.contains('/') {
        bail!("'{jid}' is not the id of a job");
    }
    let file = path::join(&directory, &jid);
    let mut result = map! { "stdout" => "", "stderr" => "", "ansible_job_id" => &jid };
    let exists = fs::find(&file, Links::Follow)?.is_some();
    if exists && mode == "cleanup" {
        if !call.check_mode {
            fs::remove_file(&file)?;
        }
        return Ok(result.with("erased", file).with("started", false).with("finished", false).into());
    }
    result.extend(map! { "results_file" => &file, "started" => true, "finished" => true });
    result.extend(match exists {
        true => drover_json::read(&String::from_utf8(fs::read(&file)?)?)
            .and_then(Value::into_map)
            .with_context(|| format!("can't read {file}"))?,
        false => map! { "failed" => true, "msg" => "could not find job" },
    });
    Ok(result.into())
}
