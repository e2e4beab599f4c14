use drover_sdk::pytext::{decode_os_text, encode_os_text};
use drover_sdk::{Context, Result, Text, Truthy, Value, bail, random};
use drover_vault::{Vault, is_encrypted};

pub fn vault(
    text: String,
    secret: String,
    salt: Option<Text>,
    id: String,
    Truthy(wrap): Truthy,
) -> Result<Value> {
    let salt = salt.map_or_else(|| random::bytes::<32>().into(), |salt| salt.0.into_bytes());
    if salt.is_empty() {
        bail!("Unable to encrypt: the salt is empty");
    }
    let vault = Vault::seal(&encode_os_text(&text), &encode_os_text(&secret), &salt, &id).to_string();
    Ok(if wrap { [text, vault].into() } else { vault.into() })
}

/// The id only says which password to try first, and there is one.
pub fn unvault(
    input: Value,
    secret: String,
    _id: String,
    provenance: drover_sdk::Provenance,
) -> Result<String> {
    let text = match provenance.vaults.into_iter().find(|(path, _)| path.is_empty()) {
        Some((_, ciphertext)) => ciphertext,
        None => drover_sdk::from_value(input)?,
    };
    if !is_encrypted(text.as_bytes()) {
        return Ok(text);
    }
    let opened = Vault::parse(text.as_bytes())?.open(&encode_os_text(&secret));
    Ok(decode_os_text(
        &opened.context("Unable to decrypt: the password is wrong, or the vault has been changed")?,
    ))
}
