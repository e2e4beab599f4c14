//! As in ansible-core with libxcrypt, a salt's text is the seed of the hash's salt, not that salt itself.

use base64::Engine;
use base64::engine::GeneralPurpose;
use base64::engine::general_purpose::NO_PAD;
use drover_sdk::pytext::encode_os_text;
use drover_sdk::{Result, Text, Value, bail, error, from_value};
use sha_crypt::{CustomizedPasswordHasher, Params, ShaCrypt};

use crate::generator::Generator;

const SALT_LETTERS: &str = "./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// Hashes don't name this number of rounds.
const IMPLIED_ROUNDS: &str = "rounds=5000$";

#[derive(Clone, Copy, PartialEq)]
pub enum Scheme {
    Md5,
    Sha256,
    Sha512,
    Bcrypt,
}

pub fn password_hash(
    Text(password): Text,
    hashtype: String,
    salt: Option<String>,
    salt_size: Value,
    rounds: Option<u32>,
    ident: Option<String>,
) -> Result<String> {
    let scheme = Scheme::named(&hashtype)?;
    let salt_size: Option<usize> =
        from_value(salt_size).map_err(|_| error!("salt_size must be an integer"))?;
    salt_size.map_or(Ok(()), |size| scheme.check_salt_size(size))?;
    let salt = salt.unwrap_or_else(|| scheme.new_salt(salt_size));
    scheme.hash(&password, &salt, rounds, ident.as_deref())
}

impl Scheme {
    pub fn named(name: &str) -> Result<Self> {
        Ok(match name.trim_end_matches("_crypt") {
            "md5" => Self::Md5,
            "sha256" => Self::Sha256,
            "sha512" => Self::Sha512,
            "bcrypt" | "blowfish" => Self::Bcrypt,
            _ => bail!(
                "{name} is not in the list of supported passlib algorithms: md5, blowfish, sha256, sha512"
            ),
        })
    }

    fn salt_size(self) -> usize {
        match self {
            Self::Md5 => 8,
            Self::Sha256 | Self::Sha512 => 16,
            Self::Bcrypt => 22,
        }
    }

    fn check_salt_size(self, size: usize) -> Result<()> {
        match self.salt_size() {
            exact if self == Self::Bcrypt && size != exact => {
                bail!("invalid salt size supplied ({size}), expected {exact}")
            }
            most if size > most => bail!("invalid salt size supplied ({size}), expected at most {most}"),
            _ if size < 4 => bail!("invalid salt size supplied ({size}), expected at least 4"),
            _ => Ok(()),
        }
    }

    pub fn new_salt(self, size: Option<usize>) -> String {
        Generator::System.text(
            &Vec::from_iter(SALT_LETTERS.chars()),
            size.unwrap_or(self.salt_size()).min(self.salt_size()),
        )
    }

    pub fn hash(
        self,
        password: &str,
        salt: &str,
        rounds: Option<u32>,
        ident: Option<&str>,
    ) -> Result<String> {
        if !salt.chars().all(|letter| SALT_LETTERS.contains(letter)) {
            bail!("invalid characters in salt");
        }
        self.check_salt_size(salt.len())?;
        // libxcrypt takes whole groups of three bytes, and never the last byte.
        let (password, seed) =
            (encode_os_text(password), &salt.as_bytes()[..((salt.len() - 1) / 3 * 3).min(12)]);
        let sha = |hasher: ShaCrypt, usual| -> Result<String> {
            let params = Params::new(rounds.unwrap_or(usual))
                .map_err(|_| error!("rounds must be from 1000 to 999999999"))?;
            let hash = hasher
                .hash_password_with_params(&password, seed, params)
                .map_err(|cause| error!("{cause}"))?;
            Ok(hash.to_string().replacen(IMPLIED_ROUNDS, "", 1))
        };
        match self {
            Self::Md5 => Ok(String::from_utf8(md5crypt::md5crypt(&password, encode_seed(seed).as_bytes()))?),
            Self::Sha256 => sha(ShaCrypt::SHA256, 535_000),
            Self::Sha512 => sha(ShaCrypt::SHA512, 656_000),
            Self::Bcrypt => bcrypt(&password, salt, rounds.unwrap_or(12), ident.unwrap_or("2b")),
        }
    }
}

fn encode_seed(seed: &[u8]) -> String {
    let groups =
        seed.chunks(3).map(|group| group.iter().rfold(0, |bits, byte| bits << 8 | usize::from(*byte)));
    groups
        .flat_map(|bits| [0, 6, 12, 18].map(|shift| char::from(SALT_LETTERS.as_bytes()[bits >> shift & 63])))
        .collect()
}

fn bcrypt(password: &[u8], salt: &str, cost: u32, ident: &str) -> Result<String> {
    if !matches!(ident, "2a" | "2b" | "2y") {
        bail!("ident must be 2a, 2b or 2y");
    } else if !(4..=31).contains(&cost) {
        bail!("rounds must be from 4 to 31");
    }
    let seed: [u8; 16] = salt.as_bytes()[..16].try_into()?;
    let key = [password, &[0]].concat();
    let hash = bcrypt::bcrypt(cost, seed, &key[..key.len().min(72)]);
    let letters = GeneralPurpose::new(&base64::alphabet::BCRYPT, NO_PAD);
    Ok(format!("${ident}${cost:02}${}{}", letters.encode(seed), letters.encode(&hash[..23])))
}
