//! Values as they cross to plugins and targets. `wit/types.wit` defines the encoding.

mod decode;
mod encode;

use std::collections::HashMap;
use std::sync::Arc;

pub use self::decode::decode_within;
use crate::{Fault, LazyMap, MAX_DEPTH, MOST_INTEGER_BITS, Text, Value};

mod tag {
    pub const DATE_TIME: u64 = 0;
    pub const BIG_POSITIVE: u64 = 2;
    pub const BIG_NEGATIVE: u64 = 3;
    pub const DATE: u64 = 1004;
    pub const UNDEFINED: u64 = 41001;
    pub const ERROR: u64 = 41002;
    pub const OMIT: u64 = 41003;
    pub const MAPPING: u64 = 41004;
}

#[derive(Debug, thiserror::Error)]
pub enum DecodeError {
    #[error("malformed CBOR: {0}")]
    Malformed(#[from] minicbor::decode::Error),
    #[error("a value nests deeper than {0} levels")]
    TooDeep(usize),
    #[error("a value has more than {0} items")]
    TooManyItems(usize),
    #[error("a value repeats mapping handles more than {0} times")]
    TooManyRepeats(usize),
    #[error("an integer has more than {MOST_INTEGER_BITS} bits")]
    IntegerTooLarge,
    #[error("CBOR tag {0} has no meaning here")]
    UnexpectedTag(u64),
    #[error("a CBOR {0} has no meaning here")]
    UnexpectedType(minicbor::data::Type),
    #[error("mapping handle {0} was not given to this call")]
    UnknownHandle(u32),
    #[error("bytes follow the end of the value")]
    TrailingBytes,
}

/// How large a value may be. Its length in bytes is no bound on the memory that it takes.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub items: usize,
    /// At most [`MAX_DEPTH`].
    pub depth: usize,
    /// Of handles, each of which may stand for all of `hostvars`.
    pub repeats: usize,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { items: 1 << 24, depth: MAX_DEPTH, repeats: usize::MAX }
    }
}

/// Encodes a value for a reader that can't call back, so lazy mappings are worked out in full.
pub fn encode(value: &Value) -> Vec<u8> {
    encode::encode(value, None)
}

/// Decodes plain data, as from a target: no string is trusted, and markers and handles are refused.
pub fn decode(bytes: &[u8]) -> Result<Value, DecodeError> {
    decode_within(bytes, None, Bounds::default())
}

/// The values that pass to and from a plugin during one call.
///
/// Trust never crosses. The exchange remembers what it sent instead, and a string that comes back
/// unchanged is trusted again, so `with_items: [a]` with `debug: var={{ item }}` works while a
/// plugin has no way to mint trusted text.
#[derive(Default)]
pub struct Exchange {
    trusted: HashMap<Arc<str>, Text>,
    faults: HashMap<String, Arc<Fault>>,
    mappings: Vec<Arc<dyn LazyMap>>,
}

impl Exchange {
    pub fn encode(&mut self, value: &Value) -> Vec<u8> {
        encode::encode(value, Some(self))
    }

    pub fn decode(&self, bytes: &[u8]) -> Result<Value, DecodeError> {
        decode_within(bytes, Some(self), Bounds::default())
    }

    /// The lazy mapping behind a handle that this exchange gave out.
    pub fn mapping(&self, handle: u32) -> Result<&Arc<dyn LazyMap>, DecodeError> {
        self.mappings.get(handle as usize).ok_or(DecodeError::UnknownHandle(handle))
    }
}
