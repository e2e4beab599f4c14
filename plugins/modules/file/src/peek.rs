//! `_diff_peek`, with which Ansible asks whether a file can be shown in a diff.

use drover_sdk::ModuleResult;
use drover_sdk::fs::{self, File, Links};

const LOOKED_AT: usize = 8192;

pub fn peek(path: &str) -> ModuleResult {
    let is_file = fs::stat(path, Links::Follow).is_ok_and(|found| found.is_file());
    let start = is_file.then(|| File::open(path).and_then(|file| file.read_chunk()).ok()).flatten().flatten();
    let appears_binary = start.is_some_and(|start| start.iter().take(LOOKED_AT).any(|byte| *byte == 0));
    ModuleResult::new().with("path", path).with("appears_binary", appears_binary)
}
