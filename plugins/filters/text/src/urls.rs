//! URLs as Python's `urllib.parse` cuts them up: as they are written, where a browser would normalise.

use std::net::Ipv6Addr;

use drover_sdk::{Map, Result, Value, bail, error, map};
use percent_encoding::percent_decode_str;

#[derive(Default)]
struct Parts {
    scheme: String,
    netloc: String,
    path: String,
    query: String,
    fragment: String,
}

pub fn decode(text: String) -> Result<String> {
    Ok(percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy().into_owned())
}

pub fn split(url: String, part: String) -> Result<Value> {
    let mut all = Parts::of(&url)?.into_map()?;
    match part.as_str() {
        "" => Ok(all.into()),
        _ => all.remove(&part).ok_or_else(|| error!("unknown URL component: {part}")),
    }
}

pub fn is_uri(value: Value, schemes: Value) -> Result<bool> {
    Ok(with_scheme(value, schemes)?.is_some())
}

pub fn is_url(value: Value, schemes: Value) -> Result<bool> {
    Ok(with_scheme(value, schemes)?.is_some_and(|parts| !parts.netloc.is_empty() || parts.scheme == "file"))
}

pub fn is_urn(value: Value) -> Result<bool> {
    is_uri(value, ["urn"].into())
}

fn with_scheme(value: Value, schemes: Value) -> Result<Option<Parts>> {
    let parts = match value.as_str() {
        Some(text) => Parts::of(text).ok(),
        None => (!value.is_truthy()).then(Parts::default),
    };
    Ok(parts.filter(|parts| match &schemes {
        _ if !schemes.is_truthy() => true,
        Value::Str(text) => text.contains(&parts.scheme),
        other => other.as_list().is_some_and(|schemes| schemes.contains(&parts.scheme.as_str().into())),
    }))
}

impl Parts {
    fn of(url: &str) -> Result<Self> {
        let url = url.trim_start_matches(|first| first <= ' ').replace(['\t', '\r', '\n'], "");
        let is_scheme = |word: &str| {
            word.starts_with(|first: char| first.is_ascii_alphabetic())
                && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "+-.".contains(letter))
        };
        let (scheme, rest) = url.split_once(':').filter(|(word, _)| is_scheme(word)).unwrap_or(("", &url));
        let (rest, fragment) = rest.split_once('#').unwrap_or((rest, ""));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (netloc, path) = match rest.strip_prefix("//") {
            Some(rest) => rest.split_at(rest.find('/').unwrap_or(rest.len())),
            None => ("", rest),
        };
        let [netloc, path, query, fragment] = [netloc, path, query, fragment].map(String::from);
        let parts = Self { scheme: scheme.to_ascii_lowercase(), netloc, path, query, fragment };
        parts.host_and_port()?;
        Ok(parts)
    }

    fn host_and_port(&self) -> Result<(&str, &str)> {
        let server = self.netloc.rsplit('@').next().unwrap_or_default();
        if !self.netloc.contains(['[', ']']) {
            return Ok(server.split_once(':').unwrap_or((server, "")));
        }
        let is_address =
            |host: &str| host.split('%').next().is_some_and(|bare| bare.parse::<Ipv6Addr>().is_ok());
        match server.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            Some((host, rest)) if is_address(host) => Ok((host, rest.strip_prefix(':').unwrap_or(rest))),
            _ => bail!("Invalid IPv6 URL"),
        }
    }

    fn into_map(self) -> Result<Map> {
        let (host, port) = self.host_and_port()?;
        let (name, zone) = host.split_at(host.find('%').unwrap_or(host.len()));
        let number = port.parse::<u16>().ok().filter(|_| !port.starts_with('+'));
        if number.is_none() && !port.is_empty() {
            bail!("the port '{port}' is not a number up to 65535");
        }
        let login = self.netloc.rsplit_once('@').map(|(login, _)| login);
        Ok(map! {
            "fragment" => &self.fragment,
            "hostname" => (!host.is_empty()).then(|| name.to_lowercase() + zone),
            "netloc" => &self.netloc,
            "password" => login.and_then(|login| Some(login.split_once(':')?.1)),
            "path" => &self.path,
            "port" => number,
            "query" => &self.query,
            "scheme" => &self.scheme,
            "username" => login.and_then(|login| login.split(':').next()),
        })
    }
}
