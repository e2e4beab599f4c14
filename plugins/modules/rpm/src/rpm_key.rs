//! The `rpm_key` module.

mod openpgp;

use drover_files::{Tool, path};
use drover_sdk::fs::{self, Links};
use drover_sdk::{Call, ModuleResult, Result, bail, error};
use drover_web::Client;
use serde::Deserialize;

use self::openpgp::Key;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Absent,
    Present,
}

#[derive(Deserialize)]
pub struct RpmKey {
    key: String,
    state: State,
    #[serde(default)]
    fingerprint: Vec<String>,
    validate_certs: bool,
}

/// A key that rpm trusts, and the name under which it keeps it.
struct Trusted {
    package: String,
    key: Key,
}

pub fn rpm_key(wanted: RpmKey, call: &Call) -> Result<ModuleResult> {
    let rpm = Tool::require("rpm")?;
    let mut trusted = trusted_keys(&rpm)?;
    let id = normalise(&wanted.key);
    if id.len() >= 8 && id.chars().all(|digit| digit.is_ascii_hexdigit()) {
        trusted.retain(|trusted| trusted.key.answers_to(&id));
        return match wanted.state {
            State::Absent => remove(&rpm, &trusted, call),
            State::Present if trusted.is_empty() => bail!("When importing a key, a valid file must be given"),
            State::Present => Ok(ModuleResult::new()),
        };
    }
    let text = read(&wanted)?;
    let keys = openpgp::read_keys(&String::from_utf8_lossy(&text));
    if keys.is_empty() {
        bail!("Not a public key: {}", wanted.key);
    }
    if wanted.state == State::Absent {
        trusted.retain(|trusted| keys.iter().any(|key| key.fingerprint == trusted.key.fingerprint));
        return remove(&rpm, &trusted, call);
    }
    verify(&wanted.fingerprint, &keys)?;
    let is_trusted = |key: &Key| trusted.iter().any(|trusted| trusted.key.fingerprint == key.fingerprint);
    let changed = !keys.iter().all(is_trusted);
    if changed && !call.check_mode {
        import(&rpm, &text)?;
    }
    Ok(ModuleResult::new().changed(changed))
}

fn normalise(id: &str) -> String {
    let digits = id.replace(' ', "").trim().to_uppercase();
    digits.strip_prefix("0X").unwrap_or(&digits).to_owned()
}

fn read(RpmKey { key, validate_certs, .. }: &RpmKey) -> Result<Vec<u8>> {
    if key.contains("://") {
        let client = Client { validate_certs: *validate_certs, ..Client::default() };
        return client.get(key).map_err(|cause| error!("failed to fetch key at {key} , error was: {cause}"));
    }
    if !fs::find(key, Links::Follow)?.is_some_and(|found| found.is_file()) {
        bail!("Not a valid key {key}");
    }
    Ok(fs::read(key)?)
}

fn verify(expected: &[String], keys: &[Key]) -> Result<()> {
    let mut expected = Vec::from_iter(expected.iter().map(|fingerprint| normalise(fingerprint)));
    expected.retain(|fingerprint| !fingerprint.is_empty());
    let found = Vec::from_iter(keys.iter().flat_map(Key::fingerprints).cloned());
    if !expected.is_empty() && !expected.iter().any(|fingerprint| found.contains(fingerprint)) {
        let [expected, found] = [expected, found].map(|list| list.join(", "));
        bail!("The specified fingerprint, '{expected}', does not match any key fingerprints in '{found}'");
    }
    Ok(())
}

fn trusted_keys(rpm: &Tool) -> Result<Vec<Trusted>> {
    let format = "--queryformat=\\f%{name}-%{version}-%{release}\\n%{description}\\n";
    let listing = rpm.with(["--query", "--all", format, "gpg-pubkey"]).read()?;
    let mut trusted = Vec::new();
    for (package, text) in listing.split('\u{c}').filter_map(|entry| entry.split_once('\n')) {
        let keys = openpgp::read_keys(text).into_iter();
        trusted.extend(keys.map(|key| Trusted { package: package.to_owned(), key }));
    }
    Ok(trusted)
}

/// From a private copy, so that rpm gets the very text that was verified.
fn import(rpm: &Tool, text: &[u8]) -> Result<()> {
    let file = path::join(&fs::scratch_directory()?, "key.asc");
    fs::write(&file, &[text, b"\n"].concat(), 0o600)?;
    rpm.with(["--import", &file]).check().map(drop)
}

fn remove(rpm: &Tool, keys: &[Trusted], call: &Call) -> Result<ModuleResult> {
    for Trusted { package, key } in keys.iter().filter(|_| !call.check_mode) {
        // rpm 6 names a key's package for the whole fingerprint, and has a command to delete it.
        if package.to_uppercase().contains(&key.fingerprint) {
            Tool::require("rpmkeys")?.with(["--delete", &key.fingerprint.to_lowercase()]).check()?;
        } else {
            rpm.with(["--erase", "--allmatches", package]).check()?;
        }
    }
    Ok(ModuleResult::new().changed(!keys.is_empty()))
}
