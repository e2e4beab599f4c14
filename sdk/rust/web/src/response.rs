use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use drover_sdk::fs::File;
use drover_sdk::http::Download;
use drover_sdk::{Context, Map, Result};
use flate2::bufread::MultiGzDecoder;

use crate::address;

const CHUNK: usize = 1 << 18;
const UNFINISHED: &str = "failed to read the response";

/// The last answer of an exchange.
pub struct Response {
    /// Where it came from, without any login.
    pub url: String,
    /// A `file` URL has none.
    pub status: Option<u16>,
    /// Names are in lower case.
    pub headers: Vec<(String, String)>,
    pub redirected: bool,
    /// Those that the first server set on the way.
    pub cookies: Map,
    body: Box<dyn Read>,
    is_compressed: bool,
}

impl Response {
    pub(crate) fn of(url: String, download: Download, decompress: bool) -> Self {
        let is_compressed = decompress && download.header("content-encoding") == Some("gzip");
        let (status, headers) = (Some(download.status), download.headers.clone());
        Self {
            url,
            status,
            headers,
            redirected: false,
            cookies: Map::new(),
            body: Box::new(download),
            is_compressed,
        }
    }

    pub(crate) fn of_file(url: &str, path: &str) -> Result<Self> {
        let file = File::open(path).context("Request failed")?;
        let headers = vec![("content-length".into(), file.metadata()?.size.to_string())];
        let (url, cookies, body) = (url.into(), Map::new(), Box::new(file));
        Ok(Self { url, status: None, headers, redirected: false, cookies, body, is_compressed: false })
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    /// That header, as a whole URL.
    pub fn location(&self) -> Option<String> {
        Some(address::resolve(self.header("location")?, &address::parse(&self.url).ok()?).ok()?.into())
    }

    pub fn is_success(&self) -> bool {
        self.status.is_none_or(|status| (200..300).contains(&status))
    }

    /// Ansible's `msg`, such as `OK (12 bytes)` or `HTTP Error 404: Not Found`.
    pub fn message(&self) -> String {
        match self.status.filter(|_| !self.is_success()) {
            Some(status) => format!("HTTP Error {status}: {}", reason(status)),
            None => format!("OK ({} bytes)", self.header("content-length").unwrap_or("unknown")),
        }
    }

    /// The cookies as a request's header has them.
    pub fn cookie_line(&self) -> String {
        cookie_line(&self.cookies)
    }

    pub fn read_all(&mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.copy_to(&mut bytes).context(UNFINISHED)?;
        Ok(bytes)
    }

    /// Streams the body.
    pub fn save(&mut self, file: File) -> Result<()> {
        self.copy_to(&mut BufWriter::with_capacity(CHUNK, file)).context(UNFINISHED)
    }

    fn copy_to(&mut self, destination: &mut impl Write) -> io::Result<()> {
        let mut body = BufReader::with_capacity(CHUNK, &mut self.body);
        match self.is_compressed && !body.fill_buf()?.is_empty() {
            true => io::copy(&mut MultiGzDecoder::new(body), destination)?,
            false => io::copy(&mut body, destination)?,
        };
        destination.flush()
    }
}

pub fn cookie_line(cookies: &Map) -> String {
    Vec::from_iter(cookies.iter().map(|(name, value)| format!("{name}={value}"))).join("; ")
}

/// The standard's phrase. The server's own doesn't reach a plugin.
fn reason(status: u16) -> &'static str {
    let known = http::StatusCode::from_u16(status).ok();
    known.and_then(|status| status.canonical_reason()).unwrap_or_default()
}
