//! Reads unzip's two listings: one has modes and exact times, the other checksums.

use drover_files::Tool;
use drover_sdk::pytext::encode_os_text;
use drover_sdk::{Context, Result};

use crate::archive::{Kind, Member, no_handler};
use crate::containment::refusal;

/// unzip's exit code for a pattern that matches no member.
const NO_MATCH: i32 = 11;

pub struct Listing {
    pub entries: Vec<Entry>,
    pub lacks_included: bool,
}

pub struct Entry {
    pub member: Member,
    /// As `ls` shows them, or in seven letters for DOS.
    pub permissions: String,
    pub size: u64,
    /// The local time, as `YYYYMMDDThhmmss`.
    pub modified: String,
    pub checksum: u32,
}

pub fn read(unzip: &Tool, source: &str, selection: &[String]) -> Result<Listing> {
    let list = |options: &[&str]| {
        let ran = unzip.with(options).with([source]).with(selection).run()?;
        if matches!(ran.status, 0 | NO_MATCH) {
            return Ok(ran);
        }
        Err(no_handler(
            source,
            &format!("Command \"{}\" could not handle archive: {}", unzip.path(), ran.stderr),
        ))
    };
    let (details, checksums) = (list(&["-Z", "-T", "-s", "--h-t"])?, list(&["-qqv"])?);
    let mut checksum_lines = checksums.stdout.lines();
    let mut entries = Vec::new();
    for line in details.stdout.lines() {
        let entry = checksum_lines.next().and_then(|checksum_line| parse(line, checksum_line));
        let entry = entry.with_context(|| format!("Could not read this line from unzip: {line}"))?;
        if has_uncertain_directory(&entry.member.name) {
            return Err(refusal(format!(
                "its member '{}' has a control character in its path",
                entry.member.name
            )));
        }
        entries.push(entry);
    }
    Ok(Listing { entries, lacks_included: details.status == NO_MATCH })
}

fn parse(line: &str, checksum_line: &str) -> Option<Entry> {
    let mut rest = line;
    let mut field = || {
        let (field, after) = rest.trim_start().split_once(' ')?;
        rest = after;
        Some(field)
    };
    let [permissions, _, system, size, _, _, time] =
        [field()?, field()?, field()?, field()?, field()?, field()?, field()?];
    // unzip takes these for slashes, which some programs for Windows meant them to be.
    let name = if system == "fat" && !rest.contains('/') { rest.replace('\\', "/") } else { rest.to_owned() };
    let kind = match permissions {
        _ if name.ends_with('/') => Kind::Directory,
        _ if permissions.starts_with('l') => Kind::SymbolicLink(None),
        _ => Kind::File,
    };
    Some(Entry {
        member: Member { name, kind },
        permissions: permissions.to_owned(),
        size: size.parse().ok()?,
        modified: time.replace('.', "T"),
        checksum: u32::from_str_radix(checksum_line.split_whitespace().nth(6)?, 16).ok()?,
    })
}

/// unzip drops control characters, which it lists as `^A` and so on. Where such a member goes is not known.
fn has_uncertain_directory(name: &str) -> bool {
    let directory = encode_os_text(name.rsplit_once('/').map_or("", |(directory, _)| directory));
    directory.iter().any(|byte| matches!(byte, 0x7f | 0xff))
        || directory.windows(2).any(|pair| matches!(pair, [b'^', b'@'..=b'_']))
}
