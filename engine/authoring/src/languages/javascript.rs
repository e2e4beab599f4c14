//! esbuild makes one module of the plugin, the SDK and any npm packages. componentize-qjs loads that in
//! QuickJS, and keeps a snapshot of the interpreter.

use std::fs;
use std::io::{self, Write};
use std::process::Command;

use drover_value::{Diagnostic, Result};

use crate::project::read;
use crate::toolchain::{Toolchain, does_not_build, scratch};
use crate::{Language, Project};

pub const ENTRIES: [&str; 2] = ["plugin.js", "plugin.ts"];

const TOOLCHAIN: Toolchain = Toolchain {
    language: Language::JavaScript,
    programs: "node_modules/.bin",
    install: "npm install --prefix {folder} componentize-qjs@0.5.0 esbuild@0.28.2",
};

const SOURCE_MAP: &str = "//# sourceMappingURL=data:application/json;base64,";

/// For the complaints that would leave an author lost, or advise building for Node.
const HINTS: [(&str, &str); 2] = [
    (
        "is built into node",
        "Node's modules are not supported: import fs, process, http or net from \"drover\"",
    ),
    (
        "unknown import: `drover:",
        "the top level runs during the build: use drover's interfaces only in handlers",
    ),
];

pub fn build(project: &Project) -> Result<Vec<u8>> {
    let scratch = scratch()?;
    let (script, output) = (scratch.path().join("bundle.js"), scratch.path().join("component.wasm"));
    let mut componentize = TOOLCHAIN.command("componentize-qjs", project)?;
    fs::write(&script, bundle(project)?)
        .map_err(|error| Diagnostic::new(format!("can't write {}: {error}", script.display())))?;

    componentize.args(["--sync", "--wit", ".drover/wit", "--world", "plugin"]);
    run(componentize.arg("--js").arg(&script).arg("--output").arg(&output), project)?;
    read(&output)
}

/// The first line holds the source map, with which the SDK's stack traces name the author's own lines.
fn bundle(project: &Project) -> Result<String> {
    let mut esbuild = TOOLCHAIN.command("esbuild", project)?;
    esbuild.args([".drover/sdk/javascript/entry.ts", "--bundle", "--format=esm", "--target=es2024"]);
    esbuild.args(["--platform=neutral", "--main-fields=module,main", "--external:drover:*"]);
    esbuild.args(["--sourcemap=inline", "--sources-content=false", "--log-level=warning"]);
    esbuild.arg("--alias:drover=./.drover/sdk/javascript/index.ts");
    esbuild.arg(format!("--alias:drover-plugin=./{}", entry(project)?));
    let text = run(&mut esbuild, project)?;
    let (code, map) = text.rsplit_once(SOURCE_MAP).ok_or_else(|| does_not_build(project))?;
    Ok(format!("const droverSourceMap = \"{}\";\n{code}", map.trim()))
}

/// Returns what a step printed, and passes its complaints on.
fn run(command: &mut Command, project: &Project) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output =
        command.output().map_err(|error| Diagnostic::new(format!("can't run {program}: {error}")))?;
    io::stderr().write_all(&output.stderr).map_err(Diagnostic::new)?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let complaints = String::from_utf8_lossy(&output.stderr);
    Err(match HINTS.iter().find(|(symptom, _)| complaints.contains(symptom)) {
        Some((_, hint)) => does_not_build(project).hint(*hint),
        None => does_not_build(project),
    })
}

fn entry(project: &Project) -> Result<&'static str> {
    match Vec::from_iter(ENTRIES.into_iter().filter(|name| project.folder.join(name).is_file()))[..] {
        [name] => Ok(name),
        _ => {
            let cause = format!("{} has both {}", project.folder.display(), ENTRIES.join(" and "));
            Err(Diagnostic::new(cause).hint("remove one of them"))
        }
    }
}
