mod proxy;
mod socket;
#[cfg(test)]
mod tests;
mod tls;

use std::io::{self, Read};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use drover_grants::Capability;
use ureq::config::Config;
use ureq::http::header::{CONTENT_LENGTH, HOST, PROXY_AUTHORIZATION, TRANSFER_ENCODING};
use ureq::http::{Request, Uri, request};
use ureq::unversioned::transport::{ConnectProxyConnector, Connector};
use ureq::{Agent, BodyReader, Proxy, ProxyProtocol, SendBody};
use wasmtime::component::Resource;

use self::socket::{Dialer, Peer};
use self::tls::Encrypter;
use super::handles::read_some;
use super::net::Endpoint;
use super::{Host, OpenFile};
use crate::bindings::wit::http;
use crate::os_error::{OsFailure, OsResult};
use crate::world::Interface;
use crate::{limits, os_string};

pub struct Download {
    status: u16,
    headers: Vec<(String, String)>,
    body: BodyReader<'static>,
}

/// A request without its body, and a client that can reach its server alone.
struct Prepared {
    head: request::Builder,
    agent: Agent,
}

impl http::Host for Host {
    fn send(&mut self, wanted: http::Request) -> OsResult<http::Response> {
        let usual =
            http::Channel { trust: http::Trust::System, identity: None, use_proxy: true, socket: None };
        let Download { status, headers, body: source } =
            self.prepare(&wanted, &usual, true)?.send(wanted.body.len() as u64, &mut &wanted.body[..])?;
        let (most, mut body) = (self.gate.rights.limits.output_bytes(), Vec::new());
        if source.take(most as u64 + 1).read_to_end(&mut body)? > most {
            return Err(limits::too_much_output(&self.gate.rights, "a response").into());
        }
        Ok(http::Response { status, headers, body })
    }

    fn open(
        &mut self,
        wanted: http::Request,
        channel: http::Channel,
        upload: Option<Resource<OpenFile>>,
    ) -> OsResult<Resource<Download>> {
        let prepared = self.prepare(&wanted, &channel, false)?;
        self.make_room()?;
        let download = match upload {
            Some(handle) => {
                let file = self.handles.get(&handle)?;
                file.seek_to(0)?;
                prepared.send(file.file().metadata()?.len(), file)?
            }
            None => prepared.send(wanted.body.len() as u64, &mut &wanted.body[..])?,
        };
        self.handles.keep(download)
    }
}

impl http::HostDownload for Host {
    fn status(&mut self, handle: Resource<Download>) -> wasmtime::Result<u16> {
        Ok(self.handles.peek(&handle)?.status)
    }

    fn headers(&mut self, handle: Resource<Download>) -> wasmtime::Result<Vec<(String, String)>> {
        Ok(self.handles.peek(&handle)?.headers.clone())
    }

    fn read(&mut self, handle: Resource<Download>, limit: u32) -> OsResult<Vec<u8>> {
        Ok(read_some(&mut self.handles.get(&handle)?.body, limit)?)
    }

    fn drop(&mut self, handle: Resource<Download>) -> wasmtime::Result<()> {
        self.handles.close(handle)
    }
}

impl Host {
    /// `is_total` says whether the timeout is for the whole exchange too.
    fn prepare(
        &mut self,
        wanted: &http::Request,
        channel: &http::Channel,
        is_total: bool,
    ) -> OsResult<Prepared> {
        self.permit(Interface::Http)?;
        let mut head = self.head(wanted)?;
        let url = head.uri_ref().cloned().unwrap_or_default();
        let (peer, proxy) = self.first_hop(&url, channel)?;
        let is_plain = url.scheme_str() == Some("http");
        let relay = proxy.as_ref().filter(|proxy| is_plain && proxy.protocol() == ProxyProtocol::Http);
        if let Some(login) = relay.and_then(proxy_login) {
            head = head.header(PROXY_AUTHORIZATION, login);
        }
        let server = url.authority().and_then(|authority| authority.as_str().rsplit('@').next());
        let origin_for_proxy = relay.and(server).map(|server| format!("http://{server}"));
        let tunnel = proxy.filter(|_| origin_for_proxy.is_none());
        let patience = Duration::from_millis(wanted.timeout_milliseconds.max(1).into());
        let uses_tls = !is_plain || tunnel.is_some();
        let config = Config::builder()
            .proxy(tunnel)
            .timeout_global(is_total.then_some(patience))
            .max_redirects(0)
            .http_status_as_error(false)
            .allow_non_standard_methods(true)
            .user_agent("drover");
        let secure = || super::tls::configure(&channel.trust, channel.identity.as_deref());
        let encrypter = Encrypter(uses_tls.then(secure).transpose()?);
        let dialer = Dialer { peer, patience, origin_for_proxy };
        let connector = ().chain(ConnectProxyConnector::default()).chain(dialer.clone());
        let agent = Agent::with_parts(config.build(), connector.chain(encrypter), dialer);
        Ok(Prepared { head, agent })
    }

    fn head(&self, wanted: &http::Request) -> OsResult<request::Builder> {
        // With these a plugin could smuggle a second request, or reach another site on the same server.
        let may_roam = self.gate.rights.layers.iter().all(|layer| layer.lists.covers(Capability::Net, "*:*"));
        let ours = [Some(CONTENT_LENGTH), Some(TRANSFER_ENCODING), (!may_roam).then_some(HOST)];
        let mut head = Request::builder().method(wanted.method.as_str()).uri(&wanted.url);
        for (name, value) in &wanted.headers {
            if ours.iter().flatten().any(|ours| name.eq_ignore_ascii_case(ours.as_str())) {
                return Err(OsFailure::invalid(&format!("the header '{name}' is not a plugin's to set")));
            }
            head = head.header(name, value);
        }
        match head.uri_ref() {
            Some(_) => Ok(head),
            None => Err(head.body(()).err().map_or_else(|| malformed("it has no URL"), malformed)),
        }
    }

    fn first_hop(&mut self, url: &Uri, channel: &http::Channel) -> OsResult<(Peer, Option<Proxy>)> {
        let (scheme, usual_port) = match url.scheme_str() {
            Some("http") => ("http", 80),
            Some("https") => ("https", 443),
            _ => return Err(OsFailure::invalid("a URL must start with http:// or https://")),
        };
        let server = endpoint(url, usual_port)?;
        self.gate.check(Capability::Net, &server.to_string())?;
        if let Some(path) = &channel.socket {
            return Ok((Peer::Unix(self.granted_socket(path)?), None));
        }
        let proxy = match channel.use_proxy {
            true => self.proxy(scheme, url, url.port_u16().unwrap_or(usual_port))?,
            false => None,
        };
        let hop = proxy.as_ref().map_or(Ok(server), |proxy| endpoint(proxy.uri(), proxy.port()))?;
        Ok((Peer::Tcp(self.addresses(&hop)?), proxy))
    }
}

impl Prepared {
    fn send(self, length: u64, source: &mut dyn Read) -> OsResult<Download> {
        let mut source = source.take(length);
        let expects_body =
            self.head.method_ref().is_some_and(|method| ["POST", "PUT", "PATCH"].contains(&method.as_str()));
        let response = match length > 0 || expects_body {
            true => {
                let body = SendBody::from_reader(&mut source);
                self.agent.run(self.head.header(CONTENT_LENGTH, length).body(body).map_err(malformed)?)
            }
            false => self.agent.run(self.head.body(()).map_err(malformed)?),
        };
        let (head, body) = response.map_err(os_failure)?.into_parts();
        let headers = head.headers.iter();
        let headers =
            headers.map(|(name, value)| (name.to_string(), os_string::from_bytes(value.as_bytes())));
        Ok(Download { status: head.status.as_u16(), headers: headers.collect(), body: body.into_reader() })
    }
}

fn proxy_login(proxy: &Proxy) -> Option<String> {
    let pair = format!("{}:{}", proxy.username()?, proxy.password().unwrap_or_default());
    let pair = Vec::from_iter(percent_encoding::percent_decode_str(&pair));
    Some(format!("Basic {}", BASE64_STANDARD.encode(pair)))
}

fn malformed(cause: impl std::fmt::Display) -> OsFailure {
    OsFailure::invalid(&format!("it is no HTTP request: {cause}"))
}

fn endpoint(url: &Uri, usual_port: u16) -> OsResult<Endpoint> {
    let host = url.host().unwrap_or_default();
    let after_host = url.authority().and_then(|authority| authority.as_str().rsplit_once(host));
    let port = match after_host.map_or("", |(_, rest)| rest) {
        "" | ":" => Some(usual_port),
        _ => url.port_u16(),
    };
    let port = port.ok_or_else(|| OsFailure::invalid("the URL's port is not a number up to 65535"))?;
    Endpoint::new(host.trim_start_matches('[').trim_end_matches(']'), port)
}

fn os_failure(error: ureq::Error) -> OsFailure {
    match error {
        ureq::Error::Io(error) => error.into(),
        ureq::Error::Timeout(_) => rustix::io::Errno::TIMEDOUT.into(),
        error => io::Error::other(error.to_string()).into(),
    }
}
