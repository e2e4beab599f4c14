//! How much of the host a call may use.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Limit {
    Seconds,
    MemoryMib,
    StackKib,
    OutputMib,
    Depth,
    OpenFiles,
    CompileSeconds,
}

struct Row {
    key: &'static str,
    usual: u32,
    bundled: u32,
    most: u32,
}

const DAY: u32 = 24 * 60 * 60;

/// In the order of [`Limit`].
const ROWS: [Row; Limit::ALL.len()] = [
    Row { key: "seconds", usual: 20, bundled: DAY, most: 7 * DAY },
    Row { key: "memory_mib", usual: 512, bundled: 2048, most: 4096 },
    Row { key: "stack_kib", usual: 512, bundled: 512, most: 4096 },
    Row { key: "output_mib", usual: 64, bundled: 512, most: 512 },
    Row { key: "depth", usual: 100, bundled: 200, most: 200 },
    Row { key: "open_files", usual: 64, bundled: 256, most: 1024 },
    Row { key: "compile_seconds", usual: 120, bundled: 120, most: 3600 },
];

impl Limit {
    pub const ALL: [Self; 7] = [
        Self::Seconds,
        Self::MemoryMib,
        Self::StackKib,
        Self::OutputMib,
        Self::Depth,
        Self::OpenFiles,
        Self::CompileSeconds,
    ];

    pub fn key(self) -> &'static str {
        ROWS[self as usize].key
    }

    /// The highest that a grant can set it.
    pub fn most(self) -> u32 {
        ROWS[self as usize].most
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits([u32; Limit::ALL.len()]);

impl Limits {
    pub fn usual(bundled: bool) -> Self {
        Self(ROWS.map(|row| if bundled { row.bundled } else { row.usual }))
    }

    pub fn get(&self, limit: Limit) -> usize {
        self.0[limit as usize] as usize
    }

    pub fn set(&mut self, limit: Limit, amount: u32) {
        self.0[limit as usize] = amount;
    }

    pub fn memory_bytes(&self) -> usize {
        self.get(Limit::MemoryMib) << 20
    }

    pub fn stack_bytes(&self) -> usize {
        self.get(Limit::StackKib) << 10
    }

    pub fn output_bytes(&self) -> usize {
        self.get(Limit::OutputMib) << 20
    }

    /// An item takes one byte in CBOR and about a hundred once decoded, so it counts as memory.
    pub fn items(&self) -> usize {
        self.memory_bytes() / 128
    }
}
