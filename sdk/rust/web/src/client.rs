use std::time::Duration;

use drover_sdk::fs::{self, File};
use drover_sdk::http::{Channel, Trust};
use drover_sdk::{Context, Map, Result, bail, error};
use serde::Deserialize;

use crate::exchange::Exchange;
use crate::{Response, address};

/// The fields have the names of Ansible's parameters, so a module can flatten this into its arguments.
#[derive(Clone, Debug, Deserialize)]
#[serde(default)]
pub struct Client {
    pub validate_certs: bool,
    /// A file of authorities, in place of the system's.
    pub ca_path: Option<String>,
    pub client_cert: Option<String>,
    pub client_key: Option<String>,
    pub use_proxy: bool,
    pub unix_socket: Option<String>,
    #[serde(alias = "username")]
    pub url_username: Option<String>,
    #[serde(alias = "password")]
    pub url_password: Option<String>,
    pub force_basic_auth: bool,
    pub use_netrc: bool,
    pub http_agent: String,
    pub headers: Map,
    pub unredirected_headers: Vec<String>,
    pub follow_redirects: Redirects,
    /// Ask caches for a fresh copy.
    pub force: bool,
    pub decompress: bool,
    /// Seconds for each wait.
    pub timeout: f64,
    /// Any is an error.
    pub ciphers: Vec<String>,
    /// True is an error.
    pub use_gssapi: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Redirects {
    All,
    None,
    /// Those of `GET` and `HEAD`.
    Safe,
    /// Those too that turn a `POST` into a `GET`.
    Urllib2,
}

#[derive(Clone, Copy, Debug)]
pub enum Body<'a> {
    Bytes(&'a [u8]),
    /// It is streamed.
    File(&'a File),
}

impl Body<'_> {
    pub const EMPTY: Self = Self::Bytes(&[]);
}

impl Default for Client {
    fn default() -> Self {
        Self {
            validate_certs: true,
            ca_path: None,
            client_cert: None,
            client_key: None,
            use_proxy: true,
            unix_socket: None,
            url_username: None,
            url_password: None,
            force_basic_auth: false,
            use_netrc: true,
            http_agent: "ansible-httpget".into(),
            headers: Map::new(),
            unredirected_headers: Vec::new(),
            follow_redirects: Redirects::Urllib2,
            force: false,
            decompress: true,
            timeout: 10.0,
            ciphers: Vec::new(),
            use_gssapi: false,
        }
    }
}

impl Client {
    /// The body of an `http`, `https` or `file` URL. A status that is no success is an error.
    pub fn get(&self, url: &str) -> Result<Vec<u8>> {
        self.succeed(url)?.read_all()
    }

    /// The same, streamed to a private file.
    pub fn download(&self, url: &str, path: &str) -> Result<()> {
        self.succeed(url)?.save(File::create(path, 0o600)?)
    }

    /// Follows redirects, and logs in when it is asked to. Any status is a response.
    pub fn open(&self, method: &str, url: &str, body: Body) -> Result<Response> {
        self.check()?;
        let address = address::parse(url)?;
        match address.scheme_str() {
            "file" => Response::of_file(url, &address::unescape(address.path_str())),
            _ => Exchange::new(self, method, &address, body)?.run(),
        }
    }

    /// Refuses the parameters that are not supported.
    pub fn check(&self) -> Result<()> {
        if !self.ciphers.is_empty() {
            return Err(error!("'ciphers' is not supported")
                .hint("remove it: only TLS 1.2 and 1.3 with strong ciphers are spoken"));
        }
        if self.use_gssapi {
            return Err(error!("'use_gssapi' is not supported")
                .hint("run `curl --negotiate` with the command module"));
        }
        Ok(())
    }

    /// Sets a header, unless the user has.
    pub fn suggest_header(&mut self, name: &str, value: impl Into<String>) {
        if !self.headers.keys().any(|known| known.to_string().eq_ignore_ascii_case(name)) {
            self.headers.insert(name, value.into());
        }
    }

    fn succeed(&self, url: &str) -> Result<Response> {
        let response = self.open("GET", url, Body::EMPTY)?;
        if !response.is_success() {
            bail!("{}", response.message());
        }
        Ok(response)
    }

    pub(crate) fn patience(&self) -> Result<Duration> {
        Duration::try_from_secs_f64(self.timeout).context("the timeout is no number of seconds")
    }

    pub(crate) fn channel(&self) -> Result<Channel> {
        let given = |path: &Option<String>| path.clone().filter(|path| !path.is_empty());
        let trust = match given(&self.ca_path) {
            _ if !self.validate_certs => Trust::Anyone,
            Some(path) => Trust::Authorities(fs::read(&path)?),
            None => Trust::System,
        };
        let mut identity = given(&self.client_cert).map(|path| fs::read(&path)).transpose()?;
        if let (Some(pem), Some(key)) = (&mut identity, given(&self.client_key)) {
            pem.push(b'\n');
            pem.extend(fs::read(&key)?);
        }
        Ok(Channel { trust, identity, use_proxy: self.use_proxy, socket: given(&self.unix_socket) })
    }
}
