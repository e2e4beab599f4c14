//! A task's `src` on the controller, for a module's controller half.

use drover_sdk::fs::File;
use drover_sdk::target::Attachment;
use drover_sdk::{Result, error, project};

use crate::checksum::{self, Sha1};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const VAULT_HEADER: &[u8] = b"$ANSIBLE_VAULT";
const NO_SECRETS: &str = "no vault secrets found";

/// What is to be sent to the target.
pub enum Contents<'a> {
    Bytes(Vec<u8>),
    /// A file on the controller, which is streamed.
    File(&'a str),
}

/// Looks where Ansible does, in `folder` of the role and beside the playbook.
pub fn find(folder: &str, src: &str) -> Result<String> {
    project::find_file(folder, src).map_err(|tried| {
        let searched = if tried.is_empty() {
            String::new()
        } else {
            format!("\nSearched in:\n\t{}", tried.join("\n\t"))
        };
        error!("Could not find or access '{src}'{searched} on the Ansible Controller.")
    })
}

fn decrypted(path: &str) -> Result<Vec<u8>> {
    project::read_file(path).map_err(|error| match error.message().contains(NO_SECRETS) {
        true => error!("A vault password or secret must be specified to decrypt {path}"),
        false => error,
    })
}

impl<'a> Contents<'a> {
    /// Only a vault that is to be decrypted is read into memory.
    pub fn of_file(path: &'a str, decrypt: bool) -> Result<Self> {
        let file = File::open(path)?;
        let is_vault =
            |start: Vec<u8>| start.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&start).starts_with(VAULT_HEADER);
        match decrypt && file.read_chunk()?.is_some_and(is_vault) {
            true => decrypted(path).map(Self::Bytes),
            false => Ok(Self::File(path)),
        }
    }

    /// The checksum is SHA-1.
    pub fn checksum_and_size(&self) -> Result<(String, u64)> {
        Ok(match self {
            Self::Bytes(bytes) => (checksum::of_bytes::<Sha1>(bytes), bytes.len() as u64),
            Self::File(path) => {
                let file = File::open(path)?;
                (checksum::of_file::<Sha1>(&file)?, file.metadata()?.size)
            }
        })
    }

    pub fn into_attachment(self, name: &str) -> Attachment {
        match self {
            Self::Bytes(bytes) => Attachment::bytes(name, bytes),
            Self::File(path) => Attachment::file(name, path),
        }
    }
}
