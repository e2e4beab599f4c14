//! Starts a module outside the sandbox: on the machine's own Python, or as the program that it is.

mod program;
mod result;

use drover_sdk::process::Command;
use drover_sdk::{Call, Context, ModuleResult, Result, fs, source};
use serde::Deserialize;
use serde_json::{Map, Value, json};

/// Where the sources have this, the module is written on Ansible's API.
const PYTHON_ENTRY: &str = "drover_ansible/native.py";
/// With `-c`, Python would import from the working folder first.
const START: &str = "import sys; sys.path[:] = [sys.argv.pop()] + [folder for folder in sys.path if folder]; \
                     import drover_ansible.native as native; native.main()";

#[derive(Deserialize)]
struct Launch {
    name: String,
    arguments: Map<String, Value>,
    /// What `ansible_NAME_interpreter` says, with any options.
    interpreter: Option<String>,
}

fn launch(wanted: Launch, call: &Call) -> Result<ModuleResult> {
    let entry = source::entry().context("the launcher was given no module")?.name;
    let scratch = fs::scratch_directory()?;
    let command = match source::names().iter().any(|name| name == PYTHON_ENTRY) {
        true => python(&wanted, &entry, &scratch, call)?,
        false => program::prepare(&wanted, &entry, &scratch, call)?,
    };
    let hint = "name its interpreter in a variable such as ansible_python_interpreter";
    result::read(&command.run().map_err(|cause| drover_sdk::Error::from(cause).hint(hint))?)
}

fn python(wanted: &Launch, entry: &str, scratch: &str, call: &Call) -> Result<Command> {
    let root = format!("{scratch}/sources");
    for name in source::names() {
        let path = format!("{root}/{name}");
        for (end, _) in path.match_indices('/').filter(|(end, _)| *end >= root.len()) {
            if fs::find(&path[..end], fs::Links::NoFollow)?.is_none() {
                fs::create_directory(&path[..end], 0o700)?;
            }
        }
        fs::write(&path, &source::read(&name).unwrap_or_default(), 0o600)?;
    }
    let request = json!({
        "module": entry.trim_end_matches(".py").replace('/', "."),
        "name": wanted.name,
        "arguments": wanted.arguments,
        "check_mode": call.check_mode,
        "diff_mode": call.diff_mode,
        "verbosity": call.verbosity,
        "scratch": scratch,
    });
    let python = command(wanted.interpreter.as_deref().unwrap_or("python3"))?;
    Ok(python.arguments(["-B", "-c", START, &root]).stdin(request.to_string()))
}

fn command(line: &str) -> Result<Command> {
    let words = shlex::split(line).unwrap_or_default();
    let (program, options) = words.split_first().context(format!("{line:?} names no interpreter"))?;
    Ok(Command::new(program).arguments(options))
}

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: { "launch" => launch },
}
