use drover_sdk::{Call, Context, ModuleResult, Result, bail, error, fs};
use drover_web::Client;
use serde::Deserialize;

use crate::keyring::{self, Keyring};
use crate::presence::Presence;

#[derive(Deserialize)]
pub struct AptKey {
    id: Option<String>,
    url: Option<String>,
    data: Option<String>,
    file: Option<String>,
    keyring: Option<String>,
    keyserver: Option<String>,
    validate_certs: bool,
    state: Presence,
}

/// A key's number, in capitals: a fingerprint, or its last 16 or 8 digits.
struct Id(String);

impl Id {
    fn parse(text: &str) -> Result<Self> {
        let upper = text.to_uppercase();
        let digits = upper.strip_prefix("0X").unwrap_or(&upper);
        if !digits.chars().all(|digit| digit.is_ascii_hexdigit()) || (digits.len() != 8 && digits.len() < 16)
        {
            return Err(error!("Invalid key_id")
                .hint("give 8, 16 or 40 hexadecimal digits, without spaces")
                .with("id", text));
        }
        Ok(Self(digits.to_owned()))
    }

    /// The last digits of this or of another number, as many as keys are compared by.
    fn shorten<'a>(&self, number: &'a str) -> &'a str {
        last(number, self.0.len().min(16))
    }
}

fn last(number: &str, count: usize) -> &str {
    number.get(number.len().saturating_sub(count)..).unwrap_or(number)
}

pub fn apt_key(wanted: AptKey, call: &Call) -> Result<ModuleResult> {
    let keyring = Keyring::open(given(&wanted.keyring))?;
    let mut material = None;
    let stated = match given(&wanted.id) {
        Some(id) => id.to_owned(),
        None if wanted.keyserver.is_some() => bail!("Missing key_id, required with keyserver."),
        None => keyring::first_id(material.insert(wanted.material()?))?,
    };
    let id = Id::parse(&stated)?;
    let compared = id.shorten(&id.0);
    let list =
        || Result::<_>::Ok(Vec::from_iter(keyring.ids()?.iter().map(|key| id.shorten(key).to_owned())));
    let is_as_wanted =
        |keys: &[String]| keys.iter().any(|key| key == compared) == (wanted.state == Presence::Present);
    let before = list()?;
    let result =
        ModuleResult::new().changed(!is_as_wanted(&before)).with("before", before).with("id", stated);
    let result = result.with("key_id", &id.0).with("fp", compared).with("short_id", last(&id.0, 8));
    if !result.is_changed() || call.check_mode {
        return Ok(result);
    }
    match (wanted.state, given(&wanted.keyserver)) {
        (Presence::Absent, _) => keyring.remove(&id.0)?,
        (Presence::Present, Some(server)) => keyring.receive(server, &id.0)?,
        (Presence::Present, None) => keyring.add(material.map_or_else(|| wanted.material(), Ok)?)?,
    }
    let after = list()?;
    let result = result.with("after", after.clone());
    Ok(match wanted.state {
        _ if is_as_wanted(&after) => result,
        Presence::Present => result.failed(
            "apt-key did not return an error, but failed to add the key (check that the id is correct and *not* a subkey)",
        ),
        Presence::Absent => result.failed(
            "apt-key did not return an error, but the key was not removed (check that the id is correct and *not* a subkey)",
        ),
    })
}

fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.is_empty())
}

impl AptKey {
    fn material(&self) -> Result<Vec<u8>> {
        match (given(&self.file), given(&self.data), given(&self.url)) {
            (Some(file), ..) => Ok(fs::read(file)?),
            (_, Some(data), _) => Ok(data.into()),
            (.., Some(url)) => Client { validate_certs: self.validate_certs, ..Client::default() }
                .get(url)
                .with_context(|| format!("Failed to download key at {url}")),
            _ => Err(error!("No key to add").hint("give one of data, file, keyserver and url")),
        }
    }
}
