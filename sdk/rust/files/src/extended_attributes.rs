//! Carries a file's extended attributes, and so its ACL and SELinux context, to its replacement.

use drover_sdk::fs::{self, Links};
use drover_sdk::{Context, ErrorKind, Result, warn};

const ACL: &str = "system.posix_acl_access";

/// These vouch for the old contents, so they would be wrong for the new.
const SIGNATURES: [&str; 2] = ["security.ima", "security.evm"];

/// An ACL is a version, then entries of a tag, permissions and an id, all little-endian.
const ACL_HEADER: usize = 4;
const ACL_ENTRY: usize = 8;
const MASK_TAG: u8 = 0x10;
const OTHERS_TAG: u8 = 0x20;

/// The ACL that says no more than mode 0600. Setting it removes any other.
const PLAIN_ACL: &[u8] =
    b"\x02\0\0\0\x01\0\x06\0\xff\xff\xff\xff\x04\0\0\0\xff\xff\xff\xff\x20\0\0\0\xff\xff\xff\xff";

/// The copy stays closed to all but its owner until its mode is set.
pub(crate) fn copy(from: &str, to: &str) -> Result<()> {
    let names = list(from);
    // The copy may have inherited from its directory an ACL that the original doesn't have.
    if !names.iter().any(|name| name == ACL) && list(to).iter().any(|name| name == ACL) {
        fs::set_extended_attribute(to, ACL, PLAIN_ACL, Links::NoFollow)?;
    }
    for name in names.iter().filter(|name| !SIGNATURES.contains(&name.as_str())) {
        let copied = fs::get_extended_attribute(from, name, Links::Follow).and_then(|content| {
            let content = if name == ACL { closed(content) } else { content };
            fs::set_extended_attribute(to, name, &content, Links::NoFollow)
        });
        match copied {
            Err(error) if error.kind == ErrorKind::Unsupported => {}
            Err(error) if error.kind == ErrorKind::PermissionDenied => {
                warn(format!("The extended attribute {name} of {from} could not be kept."));
            }
            other => {
                other.with_context(|| format!("could not keep the extended attribute {name} of {from}"))?
            }
        }
    }
    Ok(())
}

fn list(path: &str) -> Vec<String> {
    fs::list_extended_attributes(path, Links::Follow).unwrap_or_default()
}

/// Clears the two entries that `chmod` sets, since setting an ACL sets the mode too.
fn closed(mut acl: Vec<u8>) -> Vec<u8> {
    for entry in acl.get_mut(ACL_HEADER..).unwrap_or_default().chunks_exact_mut(ACL_ENTRY) {
        if matches!(entry[0], MASK_TAG | OTHERS_TAG) {
            entry[2] = 0;
        }
    }
    acl
}
