//! Checksums in hexadecimal, of files of any size.

use drover_sdk::Result;
use drover_sdk::fs::File;
pub use md5::Md5;
use serde::Deserialize;
pub use sha1::{Digest, Sha1};
use sha2::{Sha224, Sha256, Sha384, Sha512};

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

/// The choices of a `checksum_algorithm` parameter.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Algorithm {
    Md5,
    Sha1,
    Sha224,
    Sha256,
    Sha384,
    Sha512,
}

impl Algorithm {
    pub fn digest(self, path: &str) -> Result<String> {
        match self {
            Self::Md5 => of_path::<Md5>(path),
            Self::Sha1 => of_path::<Sha1>(path),
            Self::Sha224 => of_path::<Sha224>(path),
            Self::Sha256 => of_path::<Sha256>(path),
            Self::Sha384 => of_path::<Sha384>(path),
            Self::Sha512 => of_path::<Sha512>(path),
        }
    }
}
