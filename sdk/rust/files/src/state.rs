use drover_sdk::fs::{self, Links, Metadata};
use drover_sdk::{Map, ModuleResult, Result, map, system};

use crate::{format_mode, selinux};

/// What is at a path, in the words of the `file` module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Absent,
    Link,
    Directory,
    /// A file with more than one name.
    Hard,
    /// Any other file, devices and sockets included.
    File,
}

impl State {
    pub fn at(path: &str) -> Result<Self> {
        Ok(fs::find(path, Links::NoFollow)?.as_ref().map_or(Self::Absent, Self::of))
    }

    pub fn of(metadata: &Metadata) -> Self {
        match metadata {
            _ if metadata.is_symlink() => Self::Link,
            _ if metadata.is_directory() => Self::Directory,
            _ if metadata.link_count > 1 => Self::Hard,
            _ => Self::File,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Absent => "absent",
            Self::Link => "link",
            Self::Directory => "directory",
            Self::Hard => "hard",
            Self::File => "file",
        }
    }
}

/// The keys that describe a file in a result, such as `owner` and `mode`. None, if it isn't there.
pub fn describe(path: &str) -> Map {
    let metadata = match fs::stat(path, Links::NoFollow) {
        Ok(link) if link.is_symlink() && fs::stat(path, Links::Follow).is_err() => return Map::new(),
        Ok(metadata) => metadata,
        Err(_) => return Map::new(),
    };
    let Metadata { uid, gid, .. } = metadata;
    let mut keys = map! {
        "uid" => uid,
        "gid" => gid,
        "owner" => system::user_by_id(uid).ok().flatten().map_or_else(|| uid.to_string(), |user| user.name),
        "group" => system::group_by_id(gid).ok().flatten().map_or_else(|| gid.to_string(), |group| group.name),
        "mode" => format_mode(metadata.mode),
        "state" => State::of(&metadata).name(),
        "size" => metadata.size,
    };
    keys.extend(selinux::context(path).map(|context| ("secontext", context.join(":"))));
    keys
}

/// Adds the description of the file that a result names as `path` or `dest`, as Ansible does for
/// every module. A failure gets the `path` and description of the file that the task names.
pub fn describe_outcome(path: &str, outcome: Result<ModuleResult>) -> Result<ModuleResult> {
    match outcome {
        Ok(mut result) => {
            let named = result.get("path").or(result.get("dest")).and_then(|path| path.as_str());
            result.extend(named.map(describe).unwrap_or_default());
            Ok(result)
        }
        Err(error) => Err(describe(path)
            .into_iter()
            .fold(error.with("path", path), |error, (key, value)| error.with(&key.to_string(), value))),
    }
}
