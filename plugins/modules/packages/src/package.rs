use drover_sdk::{Call, Context, Map, ModuleResult, Result, Value, map, target, vars};

pub fn package(mut arguments: Map, _: &Call) -> Result<ModuleResult> {
    let stated = arguments.remove("use").into_iter().chain(vars::get("ansible_package_use"));
    let manager = stated
        .into_iter()
        .find(|name| name.is_truthy() && name.as_str() != Some("auto"))
        .map_or_else(detect, Value::into_text)?;
    let module = match manager.as_str() {
        "yum" | "ansible.builtin.yum" | "ansible.legacy.yum" => "dnf",
        other => other,
    };
    target::finish_with(module, &arguments, &[])
}

/// Facts are not used: they may be another host's, if the task is delegated.
fn detect() -> Result<String> {
    let found = target::run_module("setup", &map! { "gather_subset" => ["!all", "!min", "pkg_mgr"] }, &[])?;
    let manager =
        found.get("ansible_facts").and_then(|facts| facts.as_map()?.get("ansible_pkg_mgr")?.as_str());
    Ok(manager
        .filter(|name| *name != "unknown")
        .context("Could not detect a package manager. Try using the \"use\" option.")?
        .into())
}
