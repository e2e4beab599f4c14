//! HTTP as modules use it.

use drover_sdk::http::Request;
use drover_sdk::{Result, bail, fs};

#[derive(Clone, Debug)]
pub struct Client {
    pub validate_certs: bool,
}

impl Default for Client {
    fn default() -> Self {
        Self { validate_certs: true }
    }
}

impl Client {
    /// The body of a URL. Any status but 200 is an error.
    pub fn get(&self, url: &str) -> Result<Vec<u8>> {
        if let Some(path) = url.strip_prefix("file://") {
            return Ok(fs::read(path)?);
        }
        let response = Request::new("GET", url).send()?;
        if response.status != 200 {
            bail!("HTTP Error {}", response.status);
        }
        Ok(response.body)
    }

    /// The same, written to a private file.
    pub fn download(&self, url: &str, path: &str) -> Result<()> {
        Ok(fs::write(path, &self.get(url)?, 0o600)?)
    }
}
