//! The controller's side of putting one file on the target.

use drover_files::diff;
use drover_files::source::Contents;
use drover_sdk::{ModuleResult, Result, target};

use crate::arguments::{ATTACHMENT, Copy, Placing, Sent, WANTED};

/// Up to this size, sending a file that the target may have is cheaper than asking first. All that
/// a diff can show is therefore sent.
const SMALL: u64 = diff::MAX_SIZE;

#[derive(Clone, Copy)]
pub enum Company {
    /// It is the task's only file.
    Alone,
    InTree,
}

/// One round trip, or two for a large file that differs.
pub fn send(
    contents: Contents,
    name: Option<&str>,
    label: &str,
    placing: Placing,
    company: Company,
) -> Result<ModuleResult> {
    let (checksum, size) = contents.checksum_and_size()?;
    let sent =
        Sent { name: name.map(str::to_owned), label: label.to_owned(), checksum, size, is_attached: false };
    let mut arguments = Copy {
        src: None,
        content: None,
        remote_src: false,
        decrypt: false,
        sent: Some(sent.clone()),
        placing,
    };
    if size > SMALL {
        let result = target::run_module("ansible.builtin.copy", &arguments, &[])?;
        if result.get(WANTED).is_none() {
            return Ok(result);
        }
    }
    arguments.sent = Some(Sent { is_attached: true, ..sent });
    let attachments = [contents.into_attachment(ATTACHMENT)];
    match company {
        Company::Alone => target::finish_with("ansible.builtin.copy", &arguments, &attachments),
        Company::InTree => target::run_module("ansible.builtin.copy", &arguments, &attachments),
    }
}
