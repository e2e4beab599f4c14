//! Linux's inode flags, in the letters of `lsattr` and `chattr`.

use drover_sdk::{Error, Result, fs};

/// In `lsattr`'s order: the letter, its bit, and Ansible's name for it where it has one.
const FLAGS: [(char, u32, Option<&str>); 22] = [
    ('s', 0x1, Some("zero")),
    ('u', 0x2, Some("undelete")),
    ('S', 0x8, Some("synchronous")),
    ('D', 0x1_0000, Some("dirsync")),
    ('i', 0x10, Some("immutable")),
    ('a', 0x20, Some("append")),
    ('d', 0x40, Some("nodump")),
    ('A', 0x80, Some("noatime")),
    ('c', 0x4, Some("compressed")),
    ('E', 0x800, Some("encrypted")),
    ('j', 0x4000, Some("journaled")),
    ('I', 0x1000, Some("indexed")),
    ('t', 0x8000, Some("notail")),
    ('T', 0x2_0000, Some("blockroot")),
    ('e', 0x8_0000, Some("extents")),
    ('C', 0x80_0000, Some("nocow")),
    ('x', 0x200_0000, None),
    ('F', 0x4000_0000, None),
    ('N', 0x1000_0000, Some("inline")),
    ('P', 0x2000_0000, None),
    ('V', 0x10_0000, None),
    ('m', 0x400, None),
];

/// The file system sets these by itself, so `=` leaves them alone.
const KEPT: &str = "EIeNV";

/// A file's flags, or none where its file system has no such thing.
pub fn read(path: &str) -> u32 {
    fs::inode_flags(path).unwrap_or(0)
}

pub fn letters(flags: u32) -> String {
    FLAGS.iter().filter(|(_, bit, _)| flags & bit != 0).map(|(letter, ..)| letter).collect()
}

pub fn names(flags: u32) -> Vec<&'static str> {
    FLAGS.iter().filter(|(_, bit, _)| flags & bit != 0).filter_map(|(.., name)| *name).collect()
}

/// The flags that a file with `current` ones should have, after a request such as `+i`.
pub fn apply(request: &str, current: u32) -> Result<u32> {
    Ok(match request.split_at_checked(1) {
        Some(("+", letters)) => current | bits(letters)?,
        Some(("-", letters)) => current & !bits(letters)?,
        _ => current & bits(KEPT)? | bits(request.trim_start_matches('='))?,
    })
}

fn bits(letters: &str) -> Result<u32> {
    letters.chars().try_fold(0, |all, wanted| match FLAGS.iter().find(|(letter, ..)| *letter == wanted) {
        Some((_, bit, _)) => Ok(all | bit),
        None => Err(Error::new("chattr failed").with("details", format!("there is no attribute '{wanted}'"))),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn requests_add_remove_or_replace() {
        let current = bits("Ae").unwrap();
        for (request, expected) in [("+i", "iAe"), ("-A", "e"), ("=d", "de"), ("ai", "iae"), ("", "e")] {
            assert_eq!(letters(apply(request, current).unwrap()), expected);
        }
        assert!(apply("+Q", current).is_err());
    }
}
