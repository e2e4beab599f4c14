//! Digest authentication, as RFC 7616 has it.

use std::collections::BTreeMap;

use drover_sdk::random;
use iri_string::types::IriStr;
use md5::{Digest, Md5};
use sha2::Sha256;

use crate::login::Login;

/// Each challenge is answered once.
const COUNT: &str = "00000001";

pub fn answer(login: &Login, challenge: &str, method: &str, address: &IriStr) -> Option<String> {
    let fields = fields(challenge);
    let (realm, nonce) = (fields.get("realm")?, fields.get("nonce")?);
    let algorithm = fields.get("algorithm").copied().unwrap_or("MD5");
    let hash: fn(&[&str]) -> String = match algorithm.to_uppercase().as_str() {
        "MD5" => |parts| hex::encode(Md5::digest(parts.join(":"))),
        "SHA-256" => |parts| hex::encode(Sha256::digest(parts.join(":"))),
        _ => return None,
    };
    let query = address.query_str().map(|query| format!("?{query}")).unwrap_or_default();
    let path = format!("/{}{query}", address.path_str().strip_prefix('/').unwrap_or_default());
    let (secret, request) = (hash(&[&login.user, realm, &login.password]), hash(&[method, &path]));
    let user = login.user.replace('\\', "\\\\").replace('"', "\\\"");
    let mut answer = format!(
        r#"Digest username="{user}", realm="{realm}", nonce="{nonce}", uri="{path}", algorithm={algorithm}"#
    );
    answer.extend(fields.get("opaque").map(|opaque| format!(r#", opaque="{opaque}""#)));
    if !fields.contains_key("qop") {
        return Some(format!(r#"{answer}, response="{}""#, hash(&[&secret, nonce, &request])));
    }
    let own_nonce = hex::encode(random::bytes::<16>());
    let response = hash(&[&secret, nonce, COUNT, &own_nonce, "auth", &request]);
    Some(format!(r#"{answer}, response="{response}", qop=auth, nc={COUNT}, cnonce="{own_nonce}""#))
}

/// Such as `realm="a, b", stale=false`.
fn fields(mut text: &str) -> BTreeMap<String, &str> {
    let mut fields = BTreeMap::new();
    while let Some((name, rest)) = text.split_once('=') {
        let (rest, end) = rest.strip_prefix('"').map_or((rest, ','), |quoted| (quoted, '"'));
        let (value, rest) = rest.split_once(end).unwrap_or((rest, ""));
        fields.insert(name.trim_matches([',', ' ']).to_lowercase(), value);
        text = rest;
    }
    fields
}
