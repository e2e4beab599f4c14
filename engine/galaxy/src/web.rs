//! HTTP, with redirects followed here so that a login goes to its own server alone.

use std::io::{self, Read, Seek};
use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use drover_value::{Diagnostic, Result};
use iri_string::types::{UriReferenceStr, UriStr};
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use ureq::http::{Method, Request, Response, Uri};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, Body};

use crate::Watcher;

const MOST_REDIRECTS: usize = 10;
const LARGEST_DOCUMENT: u64 = 32 << 20;
const LARGEST_DOWNLOAD: u64 = 1 << 30;

/// A body may take this many times as long as the wait for a reply.
const BODY_PATIENCE: u32 = 30;

pub struct Web {
    agent: Agent,
}

pub(crate) struct Call<'a> {
    pub method: Method,
    pub url: &'a str,
    /// A URL on the server that it is for, and the `Authorization` header.
    pub login: Option<(&'a str, &'a str)>,
    pub headers: &'a [(&'a str, &'a str)],
    pub body: &'a [u8],
}

impl<'a> Call<'a> {
    pub fn get(url: &'a str) -> Self {
        Self { method: Method::GET, url, login: None, headers: &[], body: &[] }
    }
}

pub(crate) struct Download {
    pub file: std::fs::File,
    pub sha256: String,
}

impl Web {
    pub fn new(checks_certificates: bool, timeout: Duration) -> Self {
        let known = rustls_native_certs::load_native_certs().certs;
        let roots = Vec::from_iter(known.iter().map(|root| Certificate::from_der(root).to_owned()));
        #[expect(deprecated, reason = "ring is the only provider that is built")]
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::new_with_certs(&roots))
            .disable_verification(!checks_certificates)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(concat!("drover/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_connect(Some(timeout))
            .timeout_recv_response(Some(timeout))
            .timeout_recv_body(Some(timeout * BODY_PATIENCE));
        Self { agent: config.build().into() }
    }

    /// Gives the reply whatever its status.
    pub(crate) fn send(&self, call: &Call) -> Result<Response<Body>> {
        let mut url = checked(call.url)?;
        for _ in 0..=MOST_REDIRECTS {
            let mut request = Request::builder().method(&call.method).uri(&url);
            let login =
                call.login.filter(|(home, _)| checked(home).is_ok_and(|home| same_server(&home, &url)));
            for (name, value) in
                call.headers.iter().copied().chain(login.map(|(_, value)| ("authorization", value)))
            {
                request = request.header(name, value);
            }
            let sent = match call.method {
                Method::GET => request.body(()).map(|request| self.agent.run(request)),
                _ => request.body(call.body).map(|request| self.agent.run(request)),
            };
            let reply =
                sent.map_err(|error| failed(call.url, error))?.map_err(|error| failed(call.url, error))?;
            match header(&reply, "location").filter(|_| reply.status().is_redirection()) {
                Some(next) => url = checked(&join(&url.to_string(), next)?)?,
                None => return Ok(reply),
            }
        }
        Err(failed(call.url, format!("it redirects more than {MOST_REDIRECTS} times")))
    }

    pub(crate) fn download(&self, call: &Call, watcher: &dyn Watcher) -> Result<Download> {
        save(call.url, succeeded(call.url, self.send(call)?)?, watcher)
    }

    /// The contents at a URL, which must have this SHA-256 digest.
    pub fn fetch(&self, url: &str, sha256: &str, watcher: &dyn Watcher) -> Result<Vec<u8>> {
        self.download(&Call::get(url), watcher)?.verified(url, sha256)?.into_bytes()
    }
}

impl Download {
    pub fn verified(self, url: &str, expected: &str) -> Result<Self> {
        if self.sha256.eq_ignore_ascii_case(expected) {
            return Ok(self);
        }
        let cause = format!("{} has the sha256 digest {}, and not {expected}", shown(url), self.sha256);
        Err(Diagnostic::new(cause).hint("it was changed or damaged; nothing was installed from it"))
    }

    pub fn into_bytes(mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.file.read_to_end(&mut bytes).map(|_| bytes).map_err(Diagnostic::new)
    }
}

pub(crate) fn save(url: &str, reply: Response<Body>, watcher: &dyn Watcher) -> Result<Download> {
    let length = reply.body().content_length();
    let too_large = || failed(url, format!("it is over the limit of {} MiB", LARGEST_DOWNLOAD >> 20));
    if length.is_some_and(|length| length > LARGEST_DOWNLOAD) {
        return Err(too_large());
    }
    let body = reply.into_body().into_reader().take(LARGEST_DOWNLOAD + 1);
    let mut body =
        Summing { reader: watcher.transfer(&shown(url), length, Box::new(body)), sum: Sha256::new() };
    let mut file = tempfile::tempfile().map_err(|error| failed(url, error))?;
    if io::copy(&mut body, &mut file).map_err(|error| failed(url, error))? > LARGEST_DOWNLOAD {
        return Err(too_large());
    }
    file.rewind().map_err(|error| failed(url, error))?;
    Ok(Download { file, sha256: hex::encode(body.sum.finalize()) })
}

pub(crate) struct Summing<R> {
    pub reader: R,
    pub sum: Sha256,
}

impl<R: Read> Read for Summing<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader.read(buffer).inspect(|count| self.sum.update(&buffer[..*count]))
    }
}

pub(crate) fn succeeded(url: &str, reply: Response<Body>) -> Result<Response<Body>> {
    let cause = || failed(url, format!("the server answered {}", reply.status()));
    match reply.status().as_u16() {
        200..300 => Ok(reply),
        401 | 403 => Err(cause().hint("check the token or the password for that server")),
        404 => Err(Diagnostic::not_found(cause().message)),
        _ => Err(cause()),
    }
}

pub(crate) fn document(url: &str, reply: Response<Body>) -> Result<Vec<u8>> {
    let read = succeeded(url, reply)?.into_body().into_with_config().limit(LARGEST_DOCUMENT).read_to_vec();
    read.map_err(|error| failed(url, error))
}

pub(crate) fn parse<T: DeserializeOwned>(url: &str, bytes: &[u8]) -> Result<T> {
    serde_json::from_slice(bytes)
        .map_err(|error| failed(url, format!("its answer is not what the API promises: {error}")))
}

pub(crate) fn header<'a>(reply: &'a Response<Body>, name: &str) -> Option<&'a str> {
    reply.headers().get(name)?.to_str().ok()
}

pub(crate) fn basic(user: &str, password: &str) -> String {
    format!("Basic {}", STANDARD.encode(format!("{user}:{password}")))
}

pub(crate) fn escape(text: &str) -> String {
    const SPECIAL: percent_encoding::AsciiSet =
        percent_encoding::NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
    percent_encoding::utf8_percent_encode(text, &SPECIAL).to_string()
}

/// Where a link in a server's answer leads. It may not give up encryption.
pub(crate) fn join(base: &str, link: &str) -> Result<String> {
    let parts = UriStr::new(base).ok().zip(UriReferenceStr::new(link).ok());
    let (start, link) =
        parts.ok_or_else(|| failed(base, format!("it leads to {link:?}, which is no URL")))?;
    let url = link.resolve_against(start.to_absolute()).to_string();
    if checked(&url)?.scheme_str() != Some("https") && start.scheme_str().eq_ignore_ascii_case("https") {
        return Err(failed(base, format!("it leads to {}, which is not encrypted", shown(&url))));
    }
    Ok(url)
}

fn checked(url: &str) -> Result<Uri> {
    let parsed = url.parse::<Uri>().ok().filter(|url| matches!(url.scheme_str(), Some("http" | "https")));
    parsed.ok_or_else(|| {
        Diagnostic::new(format!("{:?} is refused: it is not an http or https URL", shown(url)))
    })
}

fn same_server(one: &Uri, other: &Uri) -> bool {
    (one.scheme(), one.host(), one.port_u16()) == (other.scheme(), other.host(), other.port_u16())
}

/// Without the login and the query, which may be secret.
pub(crate) fn shown(url: &str) -> String {
    let url = url.split('?').next().unwrap_or(url);
    let Some((scheme, rest)) = url.split_once("://") else { return url.to_owned() };
    let server_ends = rest.find('/').unwrap_or(rest.len());
    format!("{scheme}://{}", &rest[rest[..server_ends].rfind('@').map_or(0, |at| at + 1)..])
}

fn failed(url: &str, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(cause).during(format_args!("can't get {}", shown(url)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_stays_on_the_web_and_stays_encrypted() {
        assert_eq!(join("https://a.test/x/y?z", "../b?c=1").unwrap(), "https://a.test/b?c=1");
        assert_eq!(join("http://a.test/", "https://b.test/c").unwrap(), "https://b.test/c");
        for link in ["http://a.test/", "file:///etc/passwd", "ftp://a.test/", "a b"] {
            assert!(join("https://a.test/", link).is_err(), "{link}");
        }
    }

    #[test]
    fn secrets_are_left_out_of_a_shown_url() {
        assert_eq!(shown("https://ada:p@ss@a.test/b@c?token=1"), "https://a.test/b@c");
    }
}
