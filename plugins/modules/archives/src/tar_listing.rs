//! Reads `tar --list`.

use drover_files::Ran;
use drover_sdk::pytext::{decode_os_text, encode_os_text};
use drover_sdk::{Context, Result};

use crate::archive::{Kind, Member};
use crate::containment::{climbs, refusal};

/// With these, a line has the name that extraction will use, and no text of the archive's is unquoted.
pub const OPTIONS: [&str; 4] =
    ["--verbose", "--numeric-owner", "--quoting-style=c", "--show-transformed-names"];

pub fn parse(listing: &Ran) -> Result<Vec<Member>> {
    // tar lists such a name without its dangerous part, and mentions that part only here.
    let mut removed =
        listing.stderr.split("Removing leading `").skip(1).filter_map(|it| it.split("' from ").next());
    if let Some(prefix) = removed.find(|prefix| climbs(prefix)) {
        return Err(refusal(format!("a name in it starts with '{prefix}'")));
    }
    let lines = listing.stdout.lines();
    lines
        .map(|line| member(line).with_context(|| format!("Could not read this line from tar: {line}")))
        .collect()
}

fn member(line: &str) -> Option<Member> {
    let (mut name, rest) = next_quoted(line)?;
    // A directory's last slash follows the closing quote.
    if rest.starts_with('/') && !name.is_empty() {
        name.push('/');
    }
    let kind = match line.chars().next()? {
        'd' | 'D' => Kind::Directory,
        'l' => Kind::SymbolicLink(Some(next_quoted(rest)?.0)),
        'h' => Kind::HardLink(next_quoted(rest)?.0),
        _ => Kind::File,
    };
    Some(Member { name, kind })
}

/// The first string in C's notation, and what follows it.
fn next_quoted(text: &str) -> Option<(String, &str)> {
    let mut rest = text.split_once('"')?.1;
    let mut bytes = Vec::new();
    loop {
        let (plain, special) = rest.split_at(rest.find(['"', '\\'])?);
        bytes.extend(encode_os_text(plain));
        let Some(escape) = special.strip_prefix('\\') else {
            return Some((decode_os_text(&bytes), special.get(1..)?));
        };
        let (byte, length) = unescape(escape)?;
        bytes.push(byte);
        rest = escape.get(length..)?;
    }
}

/// The byte that the text after a backslash stands for, and how much of the text that takes.
fn unescape(escape: &str) -> Option<(u8, usize)> {
    let byte = match escape.bytes().next()? {
        b'0'..=b'3' => return Some((u8::from_str_radix(escape.get(..3)?, 8).ok()?, 3)),
        b'a' => 0x07,
        b'b' => 0x08,
        b't' => b'\t',
        b'n' => b'\n',
        b'v' => 0x0b,
        b'f' => 0x0c,
        b'r' => b'\r',
        other => other,
    };
    Some((byte, 1))
}
