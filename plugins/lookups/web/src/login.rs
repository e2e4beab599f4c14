//! Basic authentication, from the parameters, the URL or `~/.netrc`.

use base64::prelude::{BASE64_STANDARD, Engine};
use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Context, Result, env, fs};
use iri_string::types::{IriStr, IriString};
use percent_encoding::percent_decode_str;

use crate::Options;

pub struct Login {
    /// `user:password`
    pair: String,
    pub is_sent_unasked: bool,
}

impl Login {
    /// Also gives the URL without any login.
    pub fn find(url: &str, options: &Options) -> Result<(IriString, Option<Self>)> {
        let parsed = IriStr::new(url).context("a term is not a URL")?;
        let authority = parsed.authority_components().context("a URL has no host")?;
        let address =
            authority.userinfo().map_or(url.into(), |login| url.replacen(&format!("{login}@"), "", 1));
        let given = options
            .username
            .as_ref()
            .map(|user| format!("{user}:{}", options.password.as_deref().unwrap_or_default()));
        let written = authority.userinfo().map(|login| {
            format!(
                "{}{}",
                percent_decode_str(login).decode_utf8_lossy(),
                if login.contains(':') { "" } else { ":" }
            )
        });
        let login = match given.or(written) {
            Some(pair) => Some(Self { pair, is_sent_unasked: options.force_basic_auth == Some(true) }),
            None if options.use_netrc == Some(false) => None,
            None => from_netrc(authority.host()).map(|pair| Self { pair, is_sent_unasked: true }),
        };
        Ok((address.parse()?, login))
    }

    pub fn header(&self) -> String {
        format!("Basic {}", BASE64_STANDARD.encode(&self.pair))
    }
}

fn from_netrc(host: &str) -> Option<String> {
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
    Some(format!("{}:{}", user?, password?))
}
