use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::File;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use drover_document::absolute_path;
use drover_value::{Diagnostic, Result, Warn};

/// What settings depend on, besides files.
#[derive(Clone)]
pub struct Environment {
    pub variables: HashMap<String, String>,
    pub current_dir: PathBuf,
}

impl Environment {
    pub fn of_process() -> Result<Self> {
        let text = |text: OsString| text.to_string_lossy().into_owned();
        let mut variables: HashMap<_, _> =
            std::env::vars_os().map(|(name, value)| (text(name), text(value))).collect();
        if let Some(home) = std::env::home_dir() {
            variables.insert("HOME".to_owned(), text(home.into()));
        }
        Ok(Self { variables, current_dir: absolute_path(Path::new("."))? })
    }

    /// The first of Ansible's four places that has a readable file.
    pub(crate) fn find_config_file(&self, warn: &Warn) -> Result<Option<PathBuf>> {
        let is_readable = |path: &PathBuf| File::open(path).is_ok() && !path.is_dir();
        if let Some(named) = self.variables.get("ANSIBLE_CONFIG") {
            let path = self.resolve(named, &self.current_dir)?;
            let path = if path.is_dir() { path.join("ansible.cfg") } else { path };
            if is_readable(&path) {
                return Ok(Some(path));
            }
        }
        let mut local = Some(self.current_dir.join("ansible.cfg")).filter(is_readable);
        let is_open_to_all =
            self.current_dir.metadata().is_ok_and(|folder| folder.permissions().mode() & 0o002 != 0);
        if let Some(ignored) = local.take_if(|_| is_open_to_all) {
            let message =
                format!("'{}' is ignored, because anyone can write to its folder", ignored.display());
            warn(
                Diagnostic::new(message)
                    .hint("run `chmod o-w` on the folder, or name the file in ANSIBLE_CONFIG"),
            );
        }
        let others = [self.resolve("~/.ansible.cfg", &self.current_dir)?, "/etc/ansible/ansible.cfg".into()];
        Ok(local.or_else(|| others.into_iter().find(is_readable)))
    }

    /// Expands `{{CWD}}`, `$NAME` and `~`, and makes the path absolute.
    pub fn resolve(&self, path: &str, base: &Path) -> Result<PathBuf> {
        let path = self.expand_variables(&path.replace("{{CWD}}", &self.current_dir.to_string_lossy()));
        let (first, rest) = path.split_once('/').unwrap_or((&path, ""));
        match first.strip_prefix('~').and_then(|user| self.home_of(user)) {
            Some(home) => absolute_path(&base.join(format!("{home}/{rest}"))),
            None => absolute_path(&base.join(&path)),
        }
    }

    /// A variable that isn't set stays as it was written.
    fn expand_variables(&self, text: &str) -> String {
        let mut pieces = text.split('$');
        let mut expanded = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let end = piece.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(piece.len());
            let braced = piece.strip_prefix('{').and_then(|piece| piece.split_once('}'));
            let (name, rest) = braced.unwrap_or(piece.split_at(end));
            expanded.extend(self.variables.get(name).map_or(["$", piece], |value| [value, rest]));
        }
        expanded
    }

    fn home_of(&self, user: &str) -> Option<String> {
        if user.is_empty() {
            return self.variables.get("HOME").cloned();
        }
        let accounts = std::fs::read_to_string("/etc/passwd").ok()?;
        let account = accounts.lines().find(|line| line.split(':').next() == Some(user))?;
        account.split(':').nth(5).map(str::to_owned)
    }
}
