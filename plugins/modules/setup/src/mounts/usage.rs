//! The size of a mounted file system.

use drover_files::Tool;
use drover_sdk::fs::{self, Usage};
use drover_sdk::{Map, map};

use crate::deadline::{self, TimedOut};

/// Empty if the size can't be had.
///
/// A dead server would block the call for ever. So with a limit another process makes it, and can be killed.
pub fn measure(point: &str, seconds: Option<f64>) -> Result<Map, TimedOut> {
    let usage = match seconds.and_then(|seconds| Some((seconds, Tool::find("stat")?))) {
        Some((seconds, stat)) => through_program(&stat, point, seconds)?,
        None => fs::file_system_usage(point).ok(),
    };
    Ok(usage.map(facts).unwrap_or_default())
}

fn through_program(stat: &Tool, point: &str, seconds: f64) -> Result<Option<Usage>, TimedOut> {
    let ran = deadline::run(stat.path(), &["-f", "-c", "%S %b %a %c %d", "--", point], Some(seconds))?;
    let output = ran.map(|ran| ran.stdout).unwrap_or_default();
    let numbers = Vec::from_iter(output.split_whitespace().filter_map(|number| number.parse().ok()));
    let [block_size, blocks, available_blocks, inodes, available_inodes] = numbers[..] else {
        return Ok(None);
    };
    Ok(Some(Usage { block_size, blocks, available_blocks, inodes, available_inodes }))
}

fn facts(usage: Usage) -> Map {
    map! {
        "size_total" => usage.blocks.saturating_mul(usage.block_size),
        "size_available" => usage.available_blocks.saturating_mul(usage.block_size),
        "block_size" => usage.block_size,
        "block_total" => usage.blocks,
        "block_available" => usage.available_blocks,
        "block_used" => usage.blocks.saturating_sub(usage.available_blocks),
        "inode_total" => usage.inodes,
        "inode_available" => usage.available_inodes,
        "inode_used" => usage.inodes.saturating_sub(usage.available_inodes),
    }
}
