//! Checksums in hexadecimal, of files of any size.

use drover_sdk::Result;
use drover_sdk::fs::File;
pub use sha1::{Digest, Sha1};

pub fn of_bytes<D: Digest>(bytes: &[u8]) -> String {
    hex::encode(D::digest(bytes))
}

/// Of the rest of an open file.
pub fn of_file<D: Digest>(file: &File) -> Result<String> {
    let mut digest = D::new();
    while let Some(chunk) = file.read_chunk()? {
        digest.update(chunk);
    }
    Ok(finish(digest))
}

pub fn of_path<D: Digest>(path: &str) -> Result<String> {
    of_file::<D>(&File::open(path)?)
}

pub fn finish(digest: impl Digest) -> String {
    hex::encode(digest.finalize())
}
