//! SELinux contexts, which the kernel keeps in an extended attribute.

use drover_sdk::fs::{self, Links};
use drover_sdk::process::Command;
use drover_sdk::{ErrorKind, Result, error};

use crate::program;

const ATTRIBUTE: &str = "security.selinux";

/// The user, role, type and level.
pub type Context = Vec<String>;

pub fn is_enabled() -> bool {
    fs::stat("/sys/fs/selinux/enforce", Links::Follow).is_ok()
}

/// A file's own context, not that of what it links to. There is none where SELinux is off.
pub fn context(path: &str) -> Option<Context> {
    // The attribute comes first, so that a machine without labels is asked nothing else.
    let label = fs::get_extended_attribute(path, ATTRIBUTE, Links::NoFollow).ok()?;
    is_enabled().then(|| parse(&label))
}

/// What the policy says that a path should have, where `matchpathcon` is there to ask.
pub fn default_context(path: &str) -> Option<Context> {
    let command = Command::new(program::find("matchpathcon")?).arguments(["-n", "--", path]);
    let output = command.run().ok().filter(|output| output.succeeded())?;
    Some(parse(&output.stdout)).filter(|context| context.len() >= 3)
}

/// Says whether it was set. File systems such as NFS have one context for all their files.
pub fn set_context(path: &str, context: &Context) -> Result<bool> {
    let label = context.join(":");
    match fs::set_extended_attribute(path, ATTRIBUTE, format!("{label}\0").as_bytes(), Links::NoFollow) {
        Ok(()) => Ok(true),
        Err(error) if error.kind == ErrorKind::Unsupported => Ok(false),
        Err(error) => Err(error!("invalid selinux context: {error}").with("new_context", context.clone())),
    }
}

/// Lays the parts that a task gives over a context, with `_default` taken from the policy.
pub(crate) fn merge(
    current: &Context,
    wanted: [Option<&str>; 4],
    default: impl FnOnce() -> Option<Context>,
) -> Result<Context> {
    let default = wanted.contains(&Some("_default")).then(default).flatten().unwrap_or_default();
    let parts = current.iter().zip(wanted).enumerate().map(|(index, (current, wanted))| match wanted {
        None => Ok(current.clone()),
        Some("_default") => default.get(index).cloned().ok_or_else(|| {
            error!("the SELinux policy gives no default context for this path")
                .hint("install matchpathcon on the target, or name the context")
        }),
        Some(part) => Ok(part.to_owned()),
    });
    parts.collect()
}

fn parse(label: &[u8]) -> Context {
    String::from_utf8_lossy(label).trim_end_matches(['\0', '\n']).splitn(4, ':').map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn given_parts_replace_current_ones() {
        let current = parse(b"user_u:object_r:tmp_t:s0:c1,c2\0");
        let wanted = [Some("_default"), None, Some("etc_t"), None];
        let merged = merge(&current, wanted, || Some(parse(b"system_u:object_r:var_t:s0\n"))).unwrap();
        assert_eq!(merged, ["system_u", "object_r", "etc_t", "s0:c1,c2"]);
        assert!(merge(&current, wanted, || None).is_err());
    }
}
