//! HTTP, plain or over TLS, from the machine that the plugin runs on.

use std::time::Duration;

use crate::OsError;
use crate::bindings::wit::http as host;
pub use crate::bindings::wit::http::Response;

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

    /// For the whole exchange. It is 30 seconds unless it is set.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.0.timeout_milliseconds = timeout.as_millis().try_into().unwrap_or(u32::MAX);
        self
    }

    /// Any status is a response, and a redirect is not followed.
    pub fn send(&self) -> Result<Response, OsError> {
        host::send(&self.0).map_err(OsError::new)
    }
}

impl Response {
    /// The first of that name, in any letter case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.as_str())
    }
}
