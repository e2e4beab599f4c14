use drover_files::checksum::Algorithm;
use drover_files::{inode_flags, program, selinux, status};
use drover_sdk::fs::{self, Access, Links, Metadata};
use drover_sdk::process::Command;
use drover_sdk::{Call, Error, Map, ModuleResult, Result, Value, map};
use serde::Deserialize;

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
        let mut stat = status(path, metadata)
            .with("exists", true)
            .with("block_size", metadata.block_size)
            .with("device_type", metadata.special_device);
        stat.extend(ACCESS.map(|(key, access)| (key, fs::can_access(path, access))));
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
