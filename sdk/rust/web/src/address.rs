//! URLs as people write them.

use drover_sdk::{Result, error};
use iri_string::types::{IriReferenceStr, IriStr, IriString};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

/// Servers take these as they are, but no URL may hold them.
const UNFIT: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b']')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

pub fn parse(url: &str) -> Result<IriString> {
    let parsed = escape(url.trim()).parse::<IriString>().ok().filter(|url| url.authority_str().is_some());
    // It is not quoted, since it may hold a password.
    parsed.ok_or_else(|| error!("unknown url type").hint("write it as in https://example.com/path"))
}

pub fn resolve(location: &str, base: &IriStr) -> Result<IriString> {
    Ok(IriReferenceStr::new(&escape(location))?.resolve_against(base.to_absolute()).to_string().parse()?)
}

pub fn has_same_origin(one: &IriStr, other: &IriStr) -> bool {
    (one.scheme_str(), one.authority_str()) == (other.scheme_str(), other.authority_str())
}

pub fn unescape(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// The last part of a URL's path, or `index.html`.
pub fn file_name(url: &str) -> &str {
    let path = split_server(url).1.split(['?', '#']).next().unwrap_or_default();
    path.rsplit('/').next().filter(|name| !["", ".", ".."].contains(name)).unwrap_or("index.html")
}

pub fn without_login(url: &str) -> String {
    let (server, path) = split_server(url);
    match server.split_once("//").zip(server.rsplit_once('@')) {
        Some(((scheme, _), (_, host))) => format!("{scheme}//{host}{path}"),
        None => url.into(),
    }
}

/// The brackets around a server's address stay.
fn escape(url: &str) -> String {
    let (server, path) = split_server(url);
    format!("{server}{}", utf8_percent_encode(path, UNFIT))
}

fn split_server(url: &str) -> (&str, &str) {
    let server =
        url.split_once("//").filter(|(scheme, _)| !scheme.contains(['/', '?'])).map(|(_, rest)| rest);
    let path = server.map_or(url, |rest| rest.trim_start_matches(|next| !"/?#".contains(next)));
    url.split_at(url.len() - path.len())
}
