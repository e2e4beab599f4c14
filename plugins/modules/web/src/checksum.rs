//! The `checksum` parameter.

use drover_files::checksum::Algorithm;
use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Context, Result, bail, error, from_value};
use drover_web::Client;

pub struct Checksum {
    algorithm: Algorithm,
    wanted: String,
}

impl Checksum {
    pub fn read(given: &str, url: &str, client: &Client) -> Result<Self> {
        let (name, source) = given
            .split_once(':')
            .context("The checksum parameter has to be in format <algorithm>:<checksum>")?;
        let algorithm = from_value(name.into()).map_err(|_| {
            error!("Could not hash with algorithm '{name}'")
                .hint("use md5, sha1, sha224, sha256, sha384 or sha512")
        })?;
        let written = match source.contains("://") {
            true => {
                let file = drover_web::file_name(url);
                let list = decode_os_text(&client.get(source)?);
                let missing = || format!("Unable to find a checksum for file '{file}' in '{source}'");
                find(&list, file).with_context(missing)?.to_owned()
            }
            false => source.to_owned(),
        };
        let wanted =
            String::from_iter(written.chars().filter(|letter| letter.is_alphanumeric())).to_lowercase();
        if wanted.is_empty() || !wanted.chars().all(|digit| digit.is_ascii_hexdigit()) {
            bail!("The checksum format is invalid");
        }
        Ok(Self { algorithm, wanted })
    }

    pub fn matches(&self, path: &str) -> Result<bool> {
        Ok(self.algorithm.digest(path)? == self.wanted)
    }

    pub fn verify(&self, path: &str) -> Result<()> {
        let found = self.algorithm.digest(path)?;
        if found != self.wanted {
            bail!("The checksum for {path} did not match {}; it was {found}.", self.wanted);
        }
        Ok(())
    }
}

/// The list is a lone checksum, or has lines as `sha256sum` writes them, with or without `--tag`.
fn find<'a>(list: &'a str, file: &str) -> Option<&'a str> {
    let list = list.trim_start_matches('\u{feff}').trim();
    if !list.contains(char::is_whitespace) {
        return Some(list);
    }
    let entries = list.lines().map(str::trim).filter_map(|line| match line.rsplit_once(") = ") {
        Some((start, checksum)) => Some((checksum, start.split_once('(')?.1)),
        None => line.split_once(char::is_whitespace),
    });
    let is_meant = |name: &str| name.trim_start().trim_start_matches('*').trim_start_matches("./") == file;
    entries.filter(|(_, name)| is_meant(name)).map(|(checksum, _)| checksum).next()
}
