//! The lines of fstab, of the kernel's list of mounts, and of `mount`'s output.

use drover_sdk::{Map, map};

pub struct Mount<'a> {
    pub line: &'a str,
    pub device: String,
    pub point: String,
    pub kind: &'a str,
    pub options: &'a str,
    /// `dump` and `passno`, as far as the line has them.
    numbers: Vec<i64>,
}

impl<'a> Mount<'a> {
    pub fn from_table(line: &'a str) -> Option<Self> {
        let words = Vec::from_iter(line.split_whitespace().take_while(|word| !word.starts_with('#')));
        let [device, point, kind, options, ref numbers @ ..] = words[..] else { return None };
        let numbers = numbers.iter().take(2).map(|number| number.parse().ok()).collect::<Option<_>>()?;
        Some(Self { line, device: unescape(device), point: unescape(point), kind, options, numbers })
    }

    /// From `DEVICE on POINT type KIND (OPTIONS)`.
    pub fn from_listing(line: &'a str) -> Option<Self> {
        let (device, rest) = line.split_once(" on ")?;
        let (point, rest) = rest.rsplit_once(" type ")?;
        let (kind, rest) = rest.split_once(" (")?;
        let (options, _) = rest.rsplit_once(')')?;
        Some(Self {
            line,
            device: device.to_owned(),
            point: point.to_owned(),
            kind,
            options,
            numbers: Vec::new(),
        })
    }

    pub fn facts(&self) -> Map {
        let mut facts = map! {
            "mount" => &self.point,
            "device" => &self.device,
            "fstype" => self.kind,
            "options" => self.options,
        };
        facts.extend(["dump", "passno"].into_iter().zip(self.numbers.iter().copied()));
        facts
    }
}

/// These four characters are written in octal.
pub fn unescape(word: &str) -> String {
    word.replace(r"\040", " ").replace(r"\011", "\t").replace(r"\012", "\n").replace(r"\134", r"\")
}
