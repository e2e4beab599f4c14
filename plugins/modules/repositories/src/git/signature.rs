//! `verify_commit`.

use drover_sdk::Result;

use super::repository::Repository;

impl Repository<'_> {
    /// Fails if the task asks for a signature that the revision lacks.
    pub fn verify(&self, revision: &str) -> Result<()> {
        let task = self.task;
        if !task.verify_commit {
            return Ok(());
        }
        let is_annotated_tag = self.ask(&["cat-file", "-t", revision])?.is_some_and(|kind| kind == "tag");
        let mut words = vec![if is_annotated_tag { "verify-tag" } else { "verify-commit" }, revision];
        words.extend((!task.gpg_allowlist.is_empty()).then_some("--raw"));
        let ran = self.run(&words)?;
        if !ran.succeeded() {
            return Err(
                ran.failure(format!("Failed to verify GPG signature of commit/tag \"{}\"", task.version))
            );
        }
        let key = primary_key(&ran.stderr);
        if task.gpg_allowlist.is_empty()
            || task.gpg_allowlist.iter().any(|allowed| Some(allowed.as_str()) == key)
        {
            return Ok(());
        }
        let key = key.unwrap_or("None");
        Err(ran
            .failure(format!("The gpg_allowlist does not include the public key \"{key}\" for this commit")))
    }
}

/// The fingerprint in gpg's status lines. That of a subkey comes first, and the primary key's last.
fn primary_key(status: &str) -> Option<&str> {
    let fields = status.lines().find_map(|line| line.strip_prefix("[GNUPG:] VALIDSIG "))?;
    fields.split(' ').nth(9).or(fields.split(' ').next())
}
