//! A result's `diff`.

use drover_sdk::fs::File;
use drover_sdk::{Map, Result, Value, map};

/// The most that `--diff` shows of a copied file, as with Ansible's `max_diff_size`.
pub const MAX_SIZE: u64 = 104_448;

/// The properties of a file that change, each with its old and new value.
#[derive(Clone, Debug, Default)]
pub struct Differences {
    pub before: Map,
    pub after: Map,
}

impl Differences {
    /// Starts with the path on both sides, so that the reader knows which file it is.
    pub fn at(path: &str) -> Self {
        Self { before: map! { "path" => path }, after: map! { "path" => path } }
    }

    pub fn record(&mut self, key: &str, before: impl Into<Value>, after: impl Into<Value>) {
        self.before.insert(key, before);
        self.after.insert(key, after);
    }

    pub fn extend(&mut self, other: Self) {
        self.before.extend(other.before);
        self.after.extend(other.after);
    }

    pub fn into_map(self) -> Map {
        if self.before.is_empty() {
            Map::new()
        } else {
            map! { "before" => self.before, "after" => self.after }
        }
    }
}

/// One side of the difference between two files.
#[derive(Clone, Debug)]
pub enum Side {
    Absent,
    Text { header: String, text: String },
    Binary,
    TooLarge,
}

impl Side {
    pub fn read(header: &str, file: &File) -> Result<Self> {
        if file.metadata()?.size > MAX_SIZE {
            return Ok(Self::TooLarge);
        }
        Ok(Self::of_bytes(header, &file.read_all()?))
    }

    pub fn of_bytes(header: &str, bytes: &[u8]) -> Self {
        if bytes.len() as u64 > MAX_SIZE {
            Self::TooLarge
        } else if bytes.contains(&0) {
            Self::Binary
        } else {
            Self::Text { header: header.to_owned(), text: String::from_utf8_lossy(bytes).into_owned() }
        }
    }

    fn into_keys(self, side: &str, file: &str) -> Map {
        match self {
            Self::Absent => map! { side => "" },
            Self::Text { header, text } => map! { format!("{side}_header") => header, side => text },
            Self::Binary => map! { format!("{file}_binary") => 1 },
            Self::TooLarge => map! { format!("{file}_larger") => MAX_SIZE },
        }
    }
}

/// The difference that replacing a file's contents makes.
pub fn of_contents(before: Side, after: Side) -> Map {
    before.into_keys("before", "dst").into_iter().chain(after.into_keys("after", "src")).collect()
}
