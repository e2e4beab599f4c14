//! Recognises vault data, so that ciphertext is never taken for the secret.

use std::path::Path;

use drover_value::{Author, Diagnostic, Fault, Origin, Result, Value};

const HEADER: &[u8] = b"$ANSIBLE_VAULT";

pub fn open_file(path: &Path, bytes: Vec<u8>) -> Result<Vec<u8>> {
    if !bytes.starts_with(HEADER) {
        return Ok(bytes);
    }
    Err(unsupported("file", &Origin::new(path, String::new(), Author::Operator)))
}

/// An encrypted value harms only who reads it.
pub fn open_value(origin: &Origin) -> Value {
    Fault::from(unsupported("value", origin)).into()
}

fn unsupported(what: &str, origin: &Origin) -> Diagnostic {
    Diagnostic::new(format!("this {what} is encrypted with Ansible Vault, which is not supported"))
        .at(origin)
        .hint("decrypt it with `ansible-vault`, and keep the result out of version control")
}
