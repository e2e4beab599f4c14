//! esbuild makes one module of the plugin, the SDK and any npm packages. componentize-qjs loads that in
//! QuickJS, and keeps a snapshot of the interpreter.

use std::fs;
use std::io::{self, Write};

use drover_value::{Diagnostic, Result};

use crate::project::read;
use crate::toolchain::{Toolchain, does_not_build, run, scratch};
use crate::{Language, Project};

pub const ENTRIES: [&str; 2] = ["plugin.js", "plugin.ts"];

const TOOLCHAIN: Toolchain = Toolchain {
    language: Language::JavaScript,
    programs: "node_modules/.bin",
    install: "npm install --prefix {folder} componentize-qjs@0.5.0 esbuild@0.28.2",
};

const SOURCE_MAP: &str = "//# sourceMappingURL=data:application/json;base64,";

pub fn build(project: &Project) -> Result<Vec<u8>> {
    let scratch = scratch()?;
    let (script, output) = (scratch.path().join("bundle.js"), scratch.path().join("component.wasm"));
    let mut componentize = TOOLCHAIN.command("componentize-qjs", project)?;
    fs::write(&script, bundle(project)?)
        .map_err(|error| Diagnostic::new(format!("can't write {}: {error}", script.display())))?;

    componentize.args(["--sync", "--wit", ".drover/wit", "--world", "plugin"]);
    run(componentize.arg("--js").arg(&script).arg("--output").arg(&output), project).map_err(|error| {
        error.hint("a plugin's top level runs during the build: use drover's interfaces only in handlers")
    })?;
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
    let output = esbuild.output().map_err(|error| Diagnostic::new(error).during("can't run esbuild"))?;
    io::stderr().write_all(&output.stderr).map_err(Diagnostic::new)?;

    let text = String::from_utf8_lossy(&output.stdout);
    match text.rsplit_once(SOURCE_MAP).filter(|_| output.status.success()) {
        Some((code, map)) => Ok(format!("const droverSourceMap = \"{}\";\n{code}", map.trim())),
        // esbuild's own advice is to build for Node.
        None if String::from_utf8_lossy(&output.stderr).contains("is built into node") => {
            let hint = "Node's modules are not supported: import fs, process, http or net from \"drover\"";
            Err(does_not_build(project).hint(hint))
        }
        None => Err(does_not_build(project)),
    }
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
