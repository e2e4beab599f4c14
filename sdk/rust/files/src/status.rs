use drover_sdk::fs::{FileKind, Metadata};
use drover_sdk::{Map, map, system};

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

/// What `stat` and `find` both say of a file.
pub fn status(path: &str, metadata: &Metadata) -> Map {
    let mut stat = map! {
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
        "disk_usage_bytes" => metadata.blocks * 512,
    };
    stat.extend(KINDS.map(|(key, kind)| (key, metadata.kind == kind)));
    stat.extend(MODE_BITS.map(|(key, bit)| (key, metadata.mode & bit != 0)));
    stat.extend(system::user_by_id(metadata.uid).ok().flatten().map(|user| ("pw_name", user.name)));
    stat.extend(system::group_by_id(metadata.gid).ok().flatten().map(|group| ("gr_name", group.name)));
    stat
}
