use drover_files::checksum::{self, Sha1};
use drover_files::{inode_flags, program, selinux};
use drover_sdk::fs::{self, Access, FileKind, Links, Metadata};
use drover_sdk::process::Command;
use drover_sdk::{Call, Error, Map, ModuleResult, Result, Value, map, system};
use md5::Md5;
use serde::Deserialize;
use sha2::{Sha224, Sha256, Sha384, Sha512};

#[derive(Deserialize)]
pub struct Stat {
    path: String,
    follow: bool,
    get_checksum: bool,
    checksum_algorithm: Algorithm,
    get_mime: bool,
    get_attributes: bool,
    get_selinux_context: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Algorithm {
    Md5,
    Sha1,
    Sha224,
    Sha256,
    Sha384,
    Sha512,
}

const KINDS: [(&str, FileKind); 7] = [
    ("isdir", FileKind::Directory),
    ("ischr", FileKind::CharacterDevice),
    ("isblk", FileKind::BlockDevice),
    ("isreg", FileKind::Regular),
    ("isfifo", FileKind::Fifo),
    ("islnk", FileKind::Symlink),
    ("issock", FileKind::Socket),
];

const MODE_BITS: [(&str, u32); 11] = [
    ("isuid", 0o4000),
    ("isgid", 0o2000),
    ("rusr", 0o400),
    ("wusr", 0o200),
    ("xusr", 0o100),
    ("rgrp", 0o40),
    ("wgrp", 0o20),
    ("xgrp", 0o10),
    ("roth", 0o4),
    ("woth", 0o2),
    ("xoth", 0o1),
];

const ACCESS: [(&str, Access); 3] =
    [("readable", Access::READ), ("writeable", Access::WRITE), ("executable", Access::EXECUTE)];

pub fn stat(arguments: Stat, _: &Call) -> Result<ModuleResult> {
    let stat = match fs::stat(&arguments.path, if arguments.follow { Links::Follow } else { Links::NoFollow })
    {
        Ok(metadata) => arguments.describe(&metadata)?,
        Err(error) if error.is_not_found() => map! { "exists" => false },
        Err(error) => return Err(Error::new(error.message)),
    };
    Ok(ModuleResult::new().with("stat", stat))
}

impl Stat {
    fn describe(&self, metadata: &Metadata) -> Result<Map> {
        let path = &self.path;
        let mut stat = from_metadata(path, metadata);
        stat.extend(ACCESS.map(|(key, access)| (key, fs::can_access(path, access))));
        stat.extend(system::user_by_id(metadata.uid).ok().flatten().map(|user| ("pw_name", user.name)));
        stat.extend(system::group_by_id(metadata.gid).ok().flatten().map(|group| ("gr_name", group.name)));
        if metadata.is_symlink() {
            stat.insert("lnk_source", fs::real_path(path).unwrap_or_else(|_| path.clone()));
            stat.insert("lnk_target", fs::read_link(path)?);
        }
        if self.get_checksum && metadata.is_file() && stat.is_set("readable") {
            stat.insert("checksum", self.checksum_algorithm.digest(path)?);
        }
        if self.get_mime {
            let (mimetype, charset) = mime(path).unwrap_or_else(|| ("unknown".into(), "unknown".into()));
            stat.extend([("mimetype", mimetype), ("charset", charset)]);
        }
        if self.get_attributes {
            // Reading them opens the file, which a device or a pipe would notice.
            let flags =
                if metadata.is_file() || metadata.is_directory() { inode_flags::read(path) } else { 0 };
            stat.insert("attr_flags", inode_flags::letters(flags));
            stat.insert("attributes", inode_flags::names(flags));
            stat.insert("version", Value::Null);
        }
        if self.get_selinux_context {
            stat.insert(
                "selinux_context",
                selinux::context(path).map_or(vec![Value::Null; 3].into(), Value::from),
            );
        }
        Ok(stat)
    }
}

fn from_metadata(path: &str, metadata: &Metadata) -> Map {
    let mut stat = map! {
        "exists" => true,
        "path" => path,
        "mode" => format!("{:04o}", metadata.mode),
        "uid" => metadata.uid,
        "gid" => metadata.gid,
        "size" => metadata.size,
        "inode" => metadata.inode,
        "dev" => metadata.device,
        "nlink" => metadata.link_count,
        "atime" => metadata.accessed.as_float(),
        "mtime" => metadata.modified.as_float(),
        "ctime" => metadata.status_changed.as_float(),
        "blocks" => metadata.blocks,
        "block_size" => metadata.block_size,
        "disk_usage_bytes" => metadata.blocks * 512,
        "device_type" => metadata.special_device,
    };
    stat.extend(KINDS.map(|(key, kind)| (key, metadata.kind == kind)));
    stat.extend(MODE_BITS.map(|(key, bit)| (key, metadata.mode & bit != 0)));
    stat
}

/// The type and the character set, where the target has the `file` program.
fn mime(path: &str) -> Option<(String, String)> {
    // A lone dash would mean standard input, even after `--`.
    let path = if path == "-" { "./-" } else { path };
    let command = Command::new(program::find("file")?).arguments([
        "--brief",
        "--mime-type",
        "--mime-encoding",
        "--",
        path,
    ]);
    let output = command.run().ok().filter(|output| output.succeeded())?;
    let (mimetype, charset) = str::from_utf8(&output.stdout).ok()?.trim().split_once("; charset=")?;
    Some((mimetype.to_owned(), charset.to_owned()))
}

impl Algorithm {
    fn digest(self, path: &str) -> Result<String> {
        match self {
            Self::Md5 => checksum::of_path::<Md5>(path),
            Self::Sha1 => checksum::of_path::<Sha1>(path),
            Self::Sha224 => checksum::of_path::<Sha224>(path),
            Self::Sha256 => checksum::of_path::<Sha256>(path),
            Self::Sha384 => checksum::of_path::<Sha384>(path),
            Self::Sha512 => checksum::of_path::<Sha512>(path),
        }
    }
}
