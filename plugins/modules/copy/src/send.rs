//! The controller's side of putting one file on the target.

use drover_files::checksum::{self, Sha1};
use drover_files::diff;
use drover_sdk::fs::File;
use drover_sdk::target::{self, Attachment};
use drover_sdk::{ModuleResult, Result, error, project};

use crate::arguments::{ATTACHMENT, Copy, Placing, Sent, WANTED};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const VAULT_HEADER: &[u8] = b"$ANSIBLE_VAULT";

/// Up to this size, sending a file that the target may have is cheaper than asking first. All that
/// a diff can show is therefore sent.
const SMALL: u64 = diff::MAX_SIZE;

pub enum Contents<'a> {
    Bytes(Vec<u8>),
    /// A file on the controller, which is streamed.
    File(&'a str),
}

/// Finds a task's `src` on the controller.
pub fn find_source(folder: &str, src: &str) -> Result<String> {
    project::find_file(folder, src).map_err(|tried| {
        let searched = if tried.is_empty() {
            String::new()
        } else {
            format!("\nSearched in:\n\t{}", tried.join("\n\t"))
        };
        error!("Could not find or access '{src}'{searched} on the Ansible Controller.")
    })
}

impl<'a> Contents<'a> {
    pub fn of_file(path: &'a str, decrypt: bool) -> Result<Self> {
        let file = File::open(path)?;
        let is_vault =
            |start: Vec<u8>| start.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&start).starts_with(VAULT_HEADER);
        match decrypt && file.read_chunk()?.is_some_and(is_vault) {
            true => project::read_file(path).map(Self::Bytes),
            false => Ok(Self::File(path)),
        }
    }

    fn checksum_and_size(&self) -> Result<(String, u64)> {
        Ok(match self {
            Self::Bytes(bytes) => (checksum::of_bytes::<Sha1>(bytes), bytes.len() as u64),
            Self::File(path) => {
                let file = File::open(path)?;
                (checksum::of_file::<Sha1>(&file)?, file.metadata()?.size)
            }
        })
    }

    fn into_attachment(self) -> Attachment {
        match self {
            Self::Bytes(bytes) => Attachment::bytes(ATTACHMENT, bytes),
            Self::File(path) => Attachment::file(ATTACHMENT, path),
        }
    }
}

/// One round trip, or two for a large file that differs.
pub fn send(contents: Contents, name: Option<&str>, label: &str, placing: Placing) -> Result<ModuleResult> {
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
    target::run_module("ansible.builtin.copy", &arguments, &[contents.into_attachment()])
}
