//! Gives `ssh` a password without a terminal, and without putting it on a command line or a disk.

use std::path::Path;

use drover_protocol::Secret;
use drover_value::{Diagnostic, Result};
use tokio::process::Command;

/// Answers password prompts alone, so that a question about an unknown host key is declined.
const SCRIPT: &str = r#"#!/bin/sh
case $1 in
*[Pp]assword*) printf '%s\n' "$DROVER_SSH_PASSWORD" ;;
*) exit 1 ;;
esac
"#;

/// Writes the script into the folder `$1`. A child does it, because a file that this process has
/// open for writing leaks into any fork that another thread makes, and can't be run meanwhile.
const INSTALL: &str = r#"umask 077 && mkdir -p -- "$1" && cd -P -- "$1" &&
printf %s "$2" >"askpass.$3" && chmod 700 "askpass.$3" && mv -f "askpass.$3" askpass"#;

pub async fn provide(ssh: &mut Command, password: &Secret, cache_dir: &Path) -> Result<()> {
    if password.expose().contains(['\n', '\r', '\0']) {
        return Err(Diagnostic::new(
            "the ssh password contains a line break or a null, which ssh can't take",
        ));
    }
    install(cache_dir).await.map_err(|error| {
        error.during(format!("could not write the ssh password helper to {}", cache_dir.display()))
    })?;
    ssh.env("SSH_ASKPASS", cache_dir.join("askpass"))
        .env("SSH_ASKPASS_REQUIRE", "force")
        .env("DROVER_SSH_PASSWORD", password.expose());
    Ok(())
}

async fn install(folder: &Path) -> Result<()> {
    if tokio::fs::read(folder.join("askpass")).await.is_ok_and(|script| script == SCRIPT.as_bytes()) {
        return Ok(());
    }
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", INSTALL, "sh"]).arg(folder).arg(SCRIPT).arg(fastrand::u64(..).to_string());
    match shell.output().await.map_err(Diagnostic::new)? {
        output if output.status.success() => Ok(()),
        output => Err(Diagnostic::new(String::from_utf8_lossy(&output.stderr).trim())),
    }
}
