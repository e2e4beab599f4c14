//! Builds the runtime for Python plugins, if its toolchain is installed, and lists the API's files.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Result, digest, save, toolchain, watch};

/// These run on a target's own Python too.
const API: [&str; 5] = [
    "ansible/__init__.py",
    "ansible/release.py",
    "ansible/module_utils",
    "drover_ansible/modules.py",
    "drover_ansible/native.py",
];
const API_LIBRARIES: [&str; 2] = ["six.py", "distro"];

/// Gives the component. It is kept in `directory`, since it takes a minute and is the same for every profile.
pub fn runtime(root: &Path, directory: &Path) -> Result<Option<Vec<u8>>> {
    let (folder, tools) = (root.join("plugins/python"), toolchain::toolchains());
    let (program, libraries) = (tools.join("python/bin/componentize-py"), tools.join("libraries"));
    let stamps = ["python/installed", "libraries/installed"].map(|stamp| tools.join(stamp));
    stamps.iter().for_each(|stamp| watch(stamp));
    save("api.rs", api(&folder, &libraries).as_bytes())?;
    if !stamps.iter().all(|stamp| stamp.exists()) {
        return Ok(None);
    }
    let own =
        ["ansible", "drover_ansible", "drover_system", "entry.py", "plugin.py"].map(|name| folder.join(name));
    let inputs = [&own[..], &stamps, &[root.join("wit"), root.join("sdk/python")]].concat();
    inputs.iter().for_each(|input| watch(input));
    let mut contents = Vec::new();
    for file in inputs.iter().flat_map(|input| files(input)) {
        contents.extend([file.as_os_str().as_encoded_bytes(), &fs::read(&file)?].concat());
    }
    let component = directory.join(format!("{}.wasm", digest(&contents)));
    if !component.exists() {
        _ = fs::remove_dir_all(directory);
        // Without an environment, componentize-py would take the packages of the system's Python.
        fs::create_dir_all(directory.join("lib/site-packages"))?;
        let mut command = Command::new(program);
        command.current_dir(root).env("VIRTUAL_ENV", directory).env("RUST_BACKTRACE", "0");
        command.args(
            "--quiet --wit-path wit --world plugin --world-module drover_wit componentize entry".split(' '),
        );
        for path in [root.join("sdk/python"), folder, libraries] {
            command.arg("--python-path").arg(path);
        }
        let draft = directory.join("draft");
        if !command.arg("--output").arg(&draft).stdout(std::io::stderr()).status()?.success() {
            return Err("can't build the Python runtime: componentize-py's errors follow".into());
        }
        fs::rename(draft, &component)?;
    }
    Ok(Some(fs::read(component)?))
}

fn api(folder: &Path, libraries: &Path) -> String {
    let own = API.iter().map(|name| (folder, name));
    let all = own.chain(API_LIBRARIES.iter().map(|name| (libraries, name)));
    let rows = all.flat_map(|(root, name)| {
        let row = move |file: PathBuf| {
            format!("({:?}, include_bytes!({file:?})),\n", file.strip_prefix(root).unwrap_or(&file))
        };
        files(&root.join(name)).into_iter().map(row)
    });
    format!("&[\n{}]\n", String::from_iter(rows))
}

/// Sorted, and without what tools leave behind.
fn files(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else { return Vec::from_iter(path.exists().then(|| path.to_owned())) };
    let is_source = |name: &str| !name.starts_with('.') && name != "__pycache__";
    let entries = entries.flatten().filter(|entry| entry.file_name().to_str().is_some_and(is_source));
    let mut found = Vec::from_iter(entries.flat_map(|entry| files(&entry.path())));
    found.sort();
    found
}
