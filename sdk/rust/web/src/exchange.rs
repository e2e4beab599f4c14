//! One request, with those that a login or a redirect adds.

use drover_sdk::http::{Channel, Download, Request};
use drover_sdk::{Error, ErrorKind, Map, OsError, Result, bail, error};
use iri_string::types::{IriStr, IriString};

use crate::login::Login;
use crate::{Body, Client, Redirects, Response, address};

const MOST_REDIRECTS: usize = 10;

pub struct Exchange<'a> {
    client: &'a Client,
    channel: Channel,
    method: String,
    body: Body<'a>,
    /// The login and the cookies are for this server alone.
    first: IriString,
    address: IriString,
    login: Option<Login>,
    /// Names are in lower case.
    headers: Map,
    cookies: Map,
}

impl<'a> Exchange<'a> {
    pub fn new(client: &'a Client, method: &str, url: &IriStr, body: Body<'a>) -> Result<Self> {
        let (address, login) = Login::find(url, client)?;
        let mut headers =
            Map::new().with("user-agent", &client.http_agent).with("accept-encoding", "identity");
        headers.extend(client.force.then_some(("cache-control", "no-cache")));
        headers.extend(client.headers.iter().map(|(name, value)| (name.to_string().to_lowercase(), value)));
        // The host works it out.
        headers.remove("content-length");
        let (channel, method, first) = (client.channel()?, method.to_owned(), address.clone());
        Ok(Self { client, channel, method, body, first, address, login, headers, cookies: Map::new() })
    }

    pub fn run(mut self) -> Result<Response> {
        for hop in 0..=MOST_REDIRECTS {
            let download = self.log_in_and_send()?;
            self.keep_cookies(&download);
            match download.header("location").filter(|_| self.follows(download.status)) {
                Some(location) => self.redirect(download.status, location)?,
                None => {
                    let mut response = Response::of(self.address.into(), download, self.client.decompress);
                    (response.redirected, response.cookies) = (hop > 0, self.cookies);
                    return Ok(response);
                }
            }
        }
        bail!("it redirects over {MOST_REDIRECTS} times")
    }

    fn is_at_home(&self) -> bool {
        address::has_same_origin(&self.first, &self.address)
    }

    fn log_in_and_send(&self) -> Result<Download> {
        let Some(login) = self.login.as_ref().filter(|_| self.is_at_home()) else { return self.send(None) };
        if login.is_sent_unasked {
            return self.send(Some(login.basic()));
        }
        let download = self.send(None)?;
        let challenges = download.headers.iter().filter(|(name, _)| name == "www-authenticate");
        let mut answers =
            challenges.filter_map(|(_, asked)| login.answer(asked, &self.method, &self.address));
        match answers.next().filter(|_| download.status == 401) {
            Some(answer) => self.send(Some(answer)),
            None => Ok(download),
        }
    }

    fn send(&self, authorization: Option<String>) -> Result<Download> {
        let mut headers = Map::from_iter(authorization.map(|answer| ("authorization", answer)));
        if self.is_at_home() && !self.cookies.is_empty() {
            headers.insert("cookie", crate::response::cookie_line(&self.cookies));
        }
        headers.extend(self.headers.clone());
        let request = Request::new(&self.method, self.address.to_absolute().as_str());
        let request =
            headers.into_iter().fold(request.timeout(self.client.patience()?), |request, (name, value)| {
                request.header(name.to_string(), value.to_string())
            });
        let opened = match self.body {
            Body::Bytes(bytes) => request.body(bytes).open(&self.channel, None),
            Body::File(file) => request.open(&self.channel, Some(file)),
        };
        opened.map_err(|cause| failure(&cause))
    }

    fn keep_cookies(&mut self, download: &Download) {
        let is_at_home = self.is_at_home();
        let lines = download.headers.iter().filter(|(name, _)| is_at_home && name == "set-cookie");
        let pairs = lines.filter_map(|(_, line)| line.split(';').next()?.split_once('='));
        self.cookies.extend(pairs.map(|(name, value)| (name.trim(), value.trim())));
    }

    fn follows(&self, status: u16) -> bool {
        let is_safe = ["GET", "HEAD"].contains(&self.method.as_str());
        matches!(status, 301..=303 | 307 | 308)
            && match self.client.follow_redirects {
                Redirects::All => true,
                Redirects::None => false,
                Redirects::Safe => is_safe,
                Redirects::Urllib2 => is_safe || self.method == "POST" && status <= 303,
            }
    }

    fn redirect(&mut self, status: u16, location: &str) -> Result<()> {
        self.address = address::resolve(location, &self.address)?;
        for name in &self.client.unredirected_headers {
            self.headers.remove(&name.to_lowercase());
        }
        if status <= 303 {
            self.body = Body::EMPTY;
            self.headers.remove("content-type");
            if self.method == "POST" || status != 301 && self.method != "HEAD" {
                self.method = "GET".into();
            }
        }
        Ok(())
    }
}

/// Playbooks look for Python's words, such as `Connection refused` and `CERTIFICATE_VERIFY_FAILED`.
fn failure(cause: &OsError) -> Error {
    let OsError { errno, message, kind, .. } = cause;
    if message.contains("invalid peer certificate") {
        return error!("Request failed: <urlopen error [SSL: CERTIFICATE_VERIFY_FAILED] {message}>")
            .hint("install its authority's certificate, or name that in `ca_path` or SSL_CERT_FILE");
    }
    match (kind, errno) {
        (ErrorKind::TimedOut, _) => error!("Connection failure: timed out"),
        (_, 0) => error!("Request failed: <urlopen error {message}>"),
        _ => error!("Request failed: <urlopen error [Errno {errno}] {message}>"),
    }
}
