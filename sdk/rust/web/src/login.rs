//! A user and password, from the parameters, the URL or `~/.netrc`.

use base64::prelude::{BASE64_STANDARD, Engine};
use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Context, Result, env, fs};
use iri_string::types::{IriStr, IriString};

use crate::address::{unescape, without_login};
use crate::{Client, digest};

pub struct Login {
    pub user: String,
    pub password: String,
    pub is_sent_unasked: bool,
}

impl Login {
    /// Also gives the URL without any login.
    pub fn find(url: &IriStr, client: &Client) -> Result<(IriString, Option<Self>)> {
        let authority = url.authority_components().context("a URL has no host")?;
        let address = without_login(url.as_str()).parse()?;
        let given = client.url_username.clone().filter(|user| !user.is_empty());
        let given = given.map(|user| (user, client.url_password.clone().unwrap_or_default()));
        let written = authority.userinfo().map(|login| login.split_once(':').unwrap_or((login, "")));
        let written = written.map(|(user, password)| (unescape(user), unescape(password)));
        let (pair, is_sent_unasked) = match given.or(written) {
            None if client.use_netrc => (from_netrc(authority.host()), true),
            pair => (pair, client.force_basic_auth),
        };
        Ok((address, pair.map(|(user, password)| Self { user, password, is_sent_unasked })))
    }

    pub fn basic(&self) -> String {
        format!("Basic {}", BASE64_STANDARD.encode(format!("{}:{}", self.user, self.password)))
    }

    /// The `Authorization` for a `WWW-Authenticate` of a scheme that is known.
    pub fn answer(&self, challenge: &str, method: &str, address: &IriStr) -> Option<String> {
        let (scheme, fields) = challenge.trim().split_once(' ').unwrap_or((challenge, ""));
        match scheme.to_lowercase().as_str() {
            "digest" => digest::answer(self, fields, method, address),
            _ => challenge.to_lowercase().contains("basic").then(|| self.basic()),
        }
    }
}

fn from_netrc(host: &str) -> Option<(String, String)> {
    let path = env::get("NETRC").or_else(|| Some(env::get("HOME")? + "/.netrc"))?;
    let text = decode_os_text(&fs::read(&path).ok()?);
    let lines =
        text.trim_start_matches('\u{feff}').lines().filter(|line| !line.trim_start().starts_with('#'));
    let mut words = lines.flat_map(str::split_whitespace).map(|word| word.trim_matches('"'));
    let (mut applies, mut user, mut password) = (false, None, None);
    while let Some(word) = words.next() {
        match word {
            "machine" | "default" if applies => break,
            "machine" => applies = words.next() == Some(host),
            "default" => applies = true,
            "login" | "user" => user = words.next().filter(|_| applies),
            "password" => password = words.next().filter(|_| applies),
            _ => {}
        }
    }
    Some((user?.into(), password?.into()))
}
