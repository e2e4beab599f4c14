use drover_files::checksum::{Digest, Md5, Sha1, of_bytes};
use drover_sdk::pytext::encode_os_text;
use drover_sdk::{Result, Value, error};
use uuid::{Builder, Uuid};

pub fn hash(data: Value, algorithm: String) -> Result<String> {
    let digest = match algorithm.to_ascii_lowercase().replace(['-', '_', '/'], "").as_str() {
        "md5" => of_bytes::<Md5>,
        "sha1" => of_bytes::<Sha1>,
        "sha224" => of_bytes::<sha2::Sha224>,
        "sha256" => of_bytes::<sha2::Sha256>,
        "sha384" => of_bytes::<sha2::Sha384>,
        "sha512" => of_bytes::<sha2::Sha512>,
        "sha512224" => of_bytes::<sha2::Sha512_224>,
        "sha512256" => of_bytes::<sha2::Sha512_256>,
        "sha3224" => of_bytes::<sha3::Sha3_224>,
        "sha3256" => of_bytes::<sha3::Sha3_256>,
        "sha3384" => of_bytes::<sha3::Sha3_384>,
        "sha3512" => of_bytes::<sha3::Sha3_512>,
        "blake2b" | "blake2b512" => of_bytes::<blake2::Blake2b512>,
        "blake2s" | "blake2s256" => of_bytes::<blake2::Blake2s256>,
        "ripemd160" => of_bytes::<ripemd::Ripemd160>,
        "sm3" => of_bytes::<sm3::Sm3>,
        _ => {
            let hint = "use a name such as md5, sha1, sha256, sha512, sha3_256 or blake2b";
            return Err(error!("unsupported hash type {algorithm}").hint(hint));
        }
    };
    Ok(digest(&bytes(data)?))
}

fn bytes(data: Value) -> Result<Vec<u8>> {
    match data {
        Value::Bytes(bytes) => Ok(bytes),
        other => Ok(encode_os_text(&other.into_text()?)),
    }
}

pub fn md5(data: Value) -> Result<String> {
    hash(data, "md5".into())
}

pub fn sha1(data: Value) -> Result<String> {
    hash(data, "sha1".into())
}

pub fn to_uuid(name: Value, namespace: Value) -> Result<String> {
    let digits =
        namespace.as_str().unwrap_or_default().trim_start_matches("urn:uuid:").replace(['{', '}', '-'], "");
    let space =
        Uuid::try_parse(&digits).map_err(|_| error!("Invalid value '{namespace}' for 'namespace'"))?;
    let digest = Sha1::new().chain_update(space).chain_update(bytes(name)?).finalize();
    Ok(Builder::from_sha1_bytes(digest[..16].try_into()?).into_uuid().to_string())
}
