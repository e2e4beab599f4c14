//! Checks a repository out with the system's git, so that the operator's keys and helpers apply.

use std::path::Path;
use std::process::{Command, Stdio};

use drover_value::{Diagnostic, Result};

use crate::web::shown;

/// Gives the commit. `version` is a branch, a tag or a commit.
pub fn check_out(url: &str, version: Option<&str>, folder: &Path, may_be_local: bool) -> Result<String> {
    let version = version.unwrap_or("HEAD");
    if let Some(word) = [url, version].into_iter().find(|word| word.starts_with('-')) {
        return Err(Diagnostic::new(format!("{word:?} is refused: git would take it for an option")));
    }
    let git = |start: &Path, arguments: &[&str]| {
        let mut command = Command::new("git");
        command
            .current_dir(start)
            .args(["-c", "core.autocrlf=false", "-c", "advice.detachedHead=false"])
            .args(arguments);
        // Its other protocols run programs that the URL names.
        command.env(
            "GIT_ALLOW_PROTOCOL",
            if may_be_local { "https:http:ssh:git:file" } else { "https:http:ssh:git" },
        );
        // Under a hook, these would lead it to the operator's own repository.
        ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"]
            .into_iter()
            .for_each(|name| _ = command.env_remove(name));
        let output = command.stdin(Stdio::null()).output();
        let output =
            output.map_err(|error| Diagnostic::new(format!("can't run git: {error}")).hint("install it"))?;
        let said = |bytes| String::from_utf8_lossy(bytes).trim().replace(url, &shown(url));
        match output.status.success() {
            true => Ok(said(&output.stdout)),
            false => Err(Diagnostic::new(said(&output.stderr))
                .during(format_args!("can't get {version} of {}", shown(url)))),
        }
    };
    git(".".as_ref(), &["clone", "--quiet", "--no-checkout", "--", url, &folder.to_string_lossy()])?;
    git(folder, &["checkout", "--quiet", "--force", version, "--"])?;
    git(folder, &["rev-parse", "HEAD"])
}
