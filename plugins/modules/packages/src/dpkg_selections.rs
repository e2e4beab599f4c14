use drover_sdk::{Call, ModuleResult, Result, bail};
use serde::Deserialize;

use crate::dpkg;

#[derive(Deserialize)]
pub struct DpkgSelections {
    name: String,
    selection: String,
}

pub fn dpkg_selections(
    DpkgSelections { name, selection }: DpkgSelections,
    call: &Call,
) -> Result<ModuleResult> {
    let dpkg = dpkg::tool("dpkg")?;
    let table = dpkg.with(["--get-selections", "--", &name]).read()?;
    // dpkg reads a wildcard here, but not when it sets a selection.
    let Some(before) = table.split_whitespace().nth(1).filter(|_| !name.contains(['*', '?', '['])) else {
        bail!("Failed to find package '{name}' to perform selection '{selection}'.");
    };
    let changed = before != selection;
    if changed && !call.check_mode {
        dpkg.with(["--set-selections"])
            .configure(|command| command.stdin(format!("{name} {selection}\n")))
            .check()?;
    }
    Ok(ModuleResult::new().changed(changed).with("before", before).with("after", selection))
}
