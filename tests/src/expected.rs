use std::path::Path;
use std::{env, fs};

use similar::TextDiff;

/// Whether `DROVER_BLESS=1` asks for what is expected to be rewritten.
pub fn blessing() -> bool {
    env::var_os("DROVER_BLESS").is_some_and(|value| value == "1")
}

/// The error is a diff.
pub fn compare(expected: &str, actual: &str) -> Result<(), String> {
    if expected == actual {
        return Ok(());
    }
    Err(TextDiff::from_lines(expected, actual).unified_diff().header("expected", "actual").to_string())
}

/// Compares with a file or, when [`blessing`], writes it.
pub fn compare_with_file(path: &Path, actual: &str) -> Result<(), String> {
    let describe = |error| format!("{}: {error}", path.display());
    if blessing() {
        return fs::write(path, actual).map_err(describe);
    }
    let outcome = fs::read_to_string(path).map_err(describe).and_then(|expected| compare(&expected, actual));
    outcome.map_err(|problem| format!("{problem}\nhint: DROVER_BLESS=1 writes {}", path.display()))
}
