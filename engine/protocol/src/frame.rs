//! A frame is a length, as four bytes with the lowest first, then that many bytes of postcard.

use std::io::{self, Read};

use serde::Serialize;
use serde::de::DeserializeOwned;

pub const HEADER_BYTES: usize = 4;

/// Only a module's arguments and its result come near this. Files are streamed.
pub const MAX_BYTES: usize = 256 * 1024 * 1024;

/// Names an exchange.
pub type Id = u64;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("a message of {0} bytes is over the limit of {limit} MiB", limit = .1 >> 20)]
    TooLarge(usize, usize),
    #[error("a message is malformed: {0}")]
    Malformed(#[from] postcard::Error),
    #[error("bytes follow the end of a message")]
    TrailingBytes,
    #[error("the pipe closed")]
    Closed,
}

impl From<io::Error> for Error {
    fn from(_: io::Error) -> Self {
        Self::Closed
    }
}

/// A whole frame, header included.
pub fn encode(id: Id, message: &impl Serialize) -> Result<Vec<u8>, Error> {
    let mut frame = postcard::to_io(&(id, message), vec![0; HEADER_BYTES])?;
    let length = frame.len() - HEADER_BYTES;
    if length > MAX_BYTES {
        return Err(Error::TooLarge(length, MAX_BYTES));
    }
    frame[..HEADER_BYTES].copy_from_slice(&(length as u32).to_le_bytes());
    Ok(frame)
}

/// How many bytes follow this header.
pub fn body_length(header: [u8; HEADER_BYTES]) -> Result<usize, Error> {
    match u32::from_le_bytes(header) as usize {
        length if length > MAX_BYTES => Err(Error::TooLarge(length, MAX_BYTES)),
        length => Ok(length),
    }
}

pub fn decode<T: DeserializeOwned>(body: &[u8]) -> Result<(Id, T), Error> {
    match postcard::take_from_bytes(body)? {
        (message, []) => Ok(message),
        _ => Err(Error::TrailingBytes),
    }
}

/// Blocks until a whole frame has come.
pub fn read<T: DeserializeOwned>(pipe: &mut impl Read) -> Result<(Id, T), Error> {
    let mut header = [0; HEADER_BYTES];
    pipe.read_exact(&mut header)?;
    let mut body = vec![0; body_length(header)?];
    pipe.read_exact(&mut body)?;
    decode(&body)
}
