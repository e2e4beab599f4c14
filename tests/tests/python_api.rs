//! The tests of the `ansible` package's side for modules, which runs on any machine's own Python.

use std::path::Path;
use std::process::Command;

#[test]
fn its_own_tests_pass() {
    let toolchains = drover_bundle::toolchains();
    let mut python = Command::new(toolchains.join("python/bin/python"));
    python.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../plugins/python"));
    python.args(["-B", "-m", "unittest", "discover", "-s", "tests"]).env("PYTHONDONTWRITEBYTECODE", "1");
    assert!(python.env("PYTHONPATH", toolchains.join("libraries")).status().unwrap().success());
}
