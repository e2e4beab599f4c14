//! Personal package archives on Launchpad: `ppa:OWNER/NAME`.

use drover_files::Tool;
use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Result, bail, error, fs};
use drover_web::Client;
use serde::Deserialize;

use crate::keyring::{self, Keyring};

const KEY_SERVER: &str = "hkp://keyserver.ubuntu.com:80";

pub struct Ppa<'a> {
    text: &'a str,
    owner: &'a str,
    name: &'a str,
    codename: String,
}

#[derive(Deserialize)]
struct Archive {
    signing_key_fingerprint: String,
}

impl<'a> Ppa<'a> {
    /// Nothing for any other source.
    pub fn parse(text: &'a str, codename: Option<&str>) -> Result<Option<Self>> {
        let Some(archive) = text.strip_prefix("ppa:") else { return Ok(None) };
        let mut parts = archive.split('/');
        let (owner, name) = (parts.next().unwrap_or_default(), parts.next().unwrap_or("ppa"));
        let is_name = |name: &str| {
            !name.is_empty()
                && name
                    .chars()
                    .all(|character| character.is_ascii_alphanumeric() || "+-._".contains(character))
        };
        if !is_name(owner) || !is_name(name) {
            return Err(error!("Invalid repository string: {text}").hint("write it as ppa:OWNER/NAME"));
        }
        let codename =
            codename.filter(|name| !name.is_empty()).map_or_else(own_codename, |name| Ok(name.to_owned()))?;
        Ok(Some(Self { text, owner, name, codename }))
    }

    pub fn source(&self) -> String {
        format!(
            "deb https://ppa.launchpadcontent.net/{}/{}/ubuntu {} main",
            self.owner, self.name, self.codename
        )
    }

    /// What its file is named for.
    pub fn label(&self) -> String {
        format!("{}_{}", self.text, self.codename)
    }

    /// Gives apt the key that signs it.
    pub fn trust(&self, fingerprint: &str) -> Result<()> {
        if Tool::find("apt-key").is_none() {
            let file = format!(
                "/etc/apt/trusted.gpg.d/ubuntu-{}-main-{}-{}.gpg",
                self.codename, self.owner, self.name
            );
            return keyring::receive_into(&file, KEY_SERVER, fingerprint);
        }
        let keyring = Keyring::open(None)?;
        if keyring.has(fingerprint)? { Ok(()) } else { keyring.receive(KEY_SERVER, fingerprint) }
    }

    /// Of the key that signs it, as Launchpad tells.
    pub fn fingerprint(&self, validate_certs: bool) -> Result<String> {
        let url = format!("https://api.launchpad.net/1.0/~{}/+archive/{}", self.owner, self.name);
        let body = Client { validate_certs, ..Client::default() }.get(&url)?;
        let fingerprint = serde_json::from_slice::<Archive>(&body)?.signing_key_fingerprint;
        if fingerprint.len() < 40 || !fingerprint.chars().all(|digit| digit.is_ascii_hexdigit()) {
            bail!("'{fingerprint}' is no fingerprint");
        }
        Ok(fingerprint)
    }
}

fn own_codename() -> Result<String> {
    let release = decode_os_text(&fs::read("/etc/os-release")?);
    let codename = release.lines().find_map(|line| line.strip_prefix("VERSION_CODENAME="));
    let codename =
        codename.ok_or_else(|| error!("/etc/os-release has no codename").hint("give `codename`"))?;
    Ok(codename.trim_matches('"').to_owned())
}
