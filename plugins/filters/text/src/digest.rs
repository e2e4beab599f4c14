use drover_files::checksum::{Sha1, of_bytes};
use drover_sdk::pytext::encode_os_text;
use drover_sdk::{Result, Value, error};
use md5::Md5;
use sha2::{Sha224, Sha256, Sha384, Sha512};

pub fn hash(data: Value, algorithm: String) -> Result<String> {
    let digest = match algorithm.to_ascii_lowercase().as_str() {
        "md5" => of_bytes::<Md5>,
        "sha1" => of_bytes::<Sha1>,
        "sha224" => of_bytes::<Sha224>,
        "sha256" => of_bytes::<Sha256>,
        "sha384" => of_bytes::<Sha384>,
        "sha512" => of_bytes::<Sha512>,
        _ => {
            let hint = "use md5, sha1, sha224, sha256, sha384 or sha512";
            return Err(error!("unsupported hash type {algorithm}").hint(hint));
        }
    };
    Ok(match data {
        Value::Bytes(bytes) => digest(&bytes),
        other => digest(&encode_os_text(&other.into_text()?)),
    })
}

pub fn md5(data: Value) -> Result<String> {
    hash(data, "md5".into())
}

pub fn sha1(data: Value) -> Result<String> {
    hash(data, "sha1".into())
}
