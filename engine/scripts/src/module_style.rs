//! Tells a module that is written on Ansible's API from one that is a program of its own.

use crate::imports::imports;

pub fn uses_api(source: &[u8]) -> bool {
    let is_api =
        |name: &String| name.starts_with("ansible.module_utils") || name.starts_with("ansible_collections");
    !source.contains(&0) && imports(source, "ansible_collections").iter().any(is_api)
}

/// The `NAME` in `ansible_NAME_interpreter`, which may replace what the first line names.
pub fn language(source: &[u8], is_program: bool) -> Option<String> {
    if !is_program {
        return Some("python".into());
    }
    let line = source.strip_prefix(b"#!")?.split(|byte| *byte == b'\n').next()?;
    let program = str::from_utf8(line).ok()?.split_whitespace().next()?;
    program.rsplit('/').next().map(String::from)
}
