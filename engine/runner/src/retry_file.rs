//! The list of the hosts that a playbook lost, for `--limit @FILE`.

use std::collections::BTreeSet;
use std::path::Path;

use drover_value::Diagnostic;

use crate::Run;

impl Run {
    pub(crate) fn write_retry_file(&self, playbook: &Path) {
        let standing = self.standing.lock();
        let lost =
            BTreeSet::from_iter(standing.failed.union(&standing.unreachable).map(|host| format!("{host}\n")));
        drop(standing);
        if !self.settings().retry_files_enabled || lost.is_empty() {
            return;
        }
        let beside = std::path::absolute(playbook).unwrap_or(playbook.into()).with_extension("retry");
        let path = match &self.settings().retry_files_save_path {
            Some(folder) => folder.join(beside.file_name().unwrap_or_default()),
            None => beside,
        };
        let written = std::fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| std::fs::write(&path, String::from_iter(lost)));
        match written {
            Ok(()) => self.events().say(format!("\tto retry, use: --limit @{}\n", path.display())),
            Err(error) => self
                .events()
                .warn(Diagnostic::new(format!("Could not create retry file '{}': {error}", path.display()))),
        }
    }
}
