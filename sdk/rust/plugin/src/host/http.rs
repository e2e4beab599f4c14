//! HTTP, plain or over TLS, from the machine that the plugin runs on.

use std::io;
use std::time::Duration;

use crate::OsError;
use crate::bindings::wit::http as host;
pub use crate::bindings::wit::http::{Channel, Response, Trust};
use crate::clock::milliseconds;
use crate::fs::File;

const USUAL_TIMEOUT_MILLISECONDS: u32 = 30_000;

#[derive(Clone, Debug)]
#[must_use]
pub struct Request(host::Request);

impl Request {
    pub fn new(method: impl Into<String>, url: impl Into<String>) -> Self {
        Self(host::Request {
            method: method.into(),
            url: url.into(),
            headers: Vec::new(),
            body: Vec::new(),
            timeout_milliseconds: USUAL_TIMEOUT_MILLISECONDS,
        })
    }

    pub fn header(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.0.headers.push((name.into(), value.into()));
        self
    }

    pub fn body(mut self, body: impl Into<Vec<u8>>) -> Self {
        self.0.body = body.into();
        self
    }

    /// For all of [`send`](Self::send), and for each wait after [`open`](Self::open). It is 30 seconds unless it is set.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.0.timeout_milliseconds = milliseconds(timeout);
        self
    }

    /// Any status is a response, and a redirect is not followed.
    pub fn send(&self) -> Result<Response, OsError> {
        host::send(&self.0).map_err(OsError::new)
    }

    /// The same, for bodies of any size. All of `upload` is sent in place of the body.
    pub fn open(&self, channel: &Channel, upload: Option<&File>) -> Result<Download, OsError> {
        let body = host::open(&self.0, channel, upload.map(|file| &file.0)).map_err(OsError::new)?;
        Ok(Download { status: body.status(), headers: body.headers(), body })
    }
}

/// A response whose body is read through `std::io`. Dropping it closes the connection.
#[derive(Debug)]
pub struct Download {
    pub status: u16,
    /// Names are in lower case.
    pub headers: Vec<(String, String)>,
    body: host::Download,
}

impl Response {
    /// The first of that name, in any letter case.
    pub fn header(&self, name: &str) -> Option<&str> {
        first(&self.headers, name)
    }
}

impl Download {
    /// The first of that name, in any letter case.
    pub fn header(&self, name: &str) -> Option<&str> {
        first(&self.headers, name)
    }
}

fn first<'a>(headers: &'a [(String, String)], name: &str) -> Option<&'a str> {
    headers.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
}

impl io::Read for Download {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.body.read(buffer.len().try_into().unwrap_or(u32::MAX)).map_err(OsError::new)?;
        buffer[..bytes.len()].copy_from_slice(&bytes);
        Ok(bytes.len())
    }
}
