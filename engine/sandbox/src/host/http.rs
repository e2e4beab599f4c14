#[cfg(test)]
mod tests;

use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use drover_grants::Capability;
use ureq::config::Config;
use ureq::http::{Request, Uri};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::unversioned::resolver::{ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};
use ureq::{Agent, Proxy, ProxyProtocol};

use super::Host;
use super::net::Endpoint;
use crate::bindings::wit::http;
use crate::os_error::{OsFailure, OsResult};
use crate::world::Interface;
use crate::{limits, os_string};

/// With these a plugin could reach another site on the same server, or smuggle a second request.
const OUR_HEADERS: [&str; 3] = ["host", "content-length", "transfer-encoding"];

/// Trusts the system's authorities, or those that `SSL_CERT_FILE` and `SSL_CERT_DIR` name.
#[expect(deprecated, reason = "ring lacks post-quantum key exchange, but is small, and the agent travels")]
static TLS: LazyLock<TlsConfig> = LazyLock::new(|| {
    let found = rustls_native_certs::load_native_certs().certs;
    let authorities = Vec::from_iter(found.iter().map(|found| Certificate::from_der(found).to_owned()));
    TlsConfig::builder()
        .root_certs(RootCerts::new_with_certs(&authorities))
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()))
        .build()
});

impl http::Host for Host {
    fn send(&mut self, wanted: http::Request) -> OsResult<http::Response> {
        self.permit(Interface::Http)?;
        let timeout = Duration::from_millis(wanted.timeout_milliseconds.max(1).into());
        let request = request(wanted)?;
        let agent = self.agent(request.uri(), timeout)?;
        let (head, mut body) = agent.run(request).map_err(os_failure)?.into_parts();
        let most = self.gate.rights.limits.output_bytes() as u64;
        let body = body.with_config().limit(most).read_to_vec().map_err(|error| match error {
            ureq::Error::BodyExceedsLimit(_) => {
                limits::too_much_output(&self.gate.rights, "a response").into()
            }
            error => os_failure(error),
        })?;
        let headers = head.headers.iter();
        let headers =
            headers.map(|(name, value)| (name.to_string(), os_string::from_bytes(value.as_bytes())));
        Ok(http::Response { status: head.status.as_u16(), headers: headers.collect(), body })
    }
}

fn request(wanted: http::Request) -> OsResult<Request<Vec<u8>>> {
    let mut request = Request::builder().method(wanted.method.as_str()).uri(wanted.url);
    for (name, value) in wanted.headers {
        if OUR_HEADERS.iter().any(|ours| name.eq_ignore_ascii_case(ours)) {
            return Err(OsFailure::invalid(&format!("the header '{name}' is not a plugin's to set")));
        }
        request = request.header(name, value);
    }
    request.body(wanted.body).map_err(|error| OsFailure::invalid(&format!("it is no HTTP request: {error}")))
}

impl Host {
    /// A client that can reach that URL's server alone.
    fn agent(&mut self, url: &Uri, timeout: Duration) -> OsResult<Agent> {
        let (scheme, usual_port) = match url.scheme_str() {
            Some("http") => ("http", 80),
            Some("https") => ("https", 443),
            _ => return Err(OsFailure::invalid("a URL must start with http:// or https://")),
        };
        let server = endpoint(url, usual_port)?;
        self.gate.check(Capability::Net, &server.to_string())?;
        let proxy = self.proxy(scheme, url, url.port_u16().unwrap_or(usual_port))?;
        let first_hop = proxy.as_ref().map_or(Ok(server), |proxy| endpoint(proxy.uri(), proxy.port()))?;
        let uses_tls = scheme == "https" || proxy.is_some();
        let config = Config::builder()
            .proxy(proxy)
            .timeout_global(Some(timeout))
            .max_redirects(0)
            .http_status_as_error(false)
            .allow_non_standard_methods(true)
            .user_agent("drover");
        let config = if uses_tls { config.tls_config(TLS.clone()) } else { config };
        let resolver = Resolved(self.resolve(&first_hop)?);
        Ok(Agent::with_parts(config.build(), DefaultConnector::default(), resolver))
    }

    /// The one that `https_proxy` or `http_proxy` names, unless `no_proxy` exempts the URL.
    fn proxy(&mut self, scheme: &str, url: &Uri, port: u16) -> OsResult<Option<Proxy>> {
        let setting = |name: &str| {
            let set = |name: String| Some((os_string::encode(self.environment.get(&name)?), name));
            [name.to_owned(), name.to_uppercase()]
                .into_iter()
                .filter_map(set)
                .find(|(text, _)| !text.is_empty())
        };
        let Some((text, variable)) = setting(&format!("{scheme}_proxy")) else { return Ok(None) };
        let host = url.host().unwrap_or_default();
        if setting("no_proxy").unwrap_or_default().0.split(',').any(|entry| exempts(entry, host, port)) {
            return Ok(None);
        }
        let is_http = |proxy: &Proxy| matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https);
        let invalid = || OsFailure::invalid(&format!("{variable} is not the URL of an HTTP proxy"));
        let proxy = Proxy::new(&text).ok().filter(is_http).ok_or_else(invalid)?;
        // A role under a ceiling may have written the task's `environment`.
        if self.environment.overlaid(&variable).is_some() {
            self.gate.check(Capability::Net, &endpoint(proxy.uri(), proxy.port())?.to_string())?;
        }
        Ok(Some(proxy))
    }
}

/// An entry of `no_proxy` covers subdomains too, as in curl and Python. ureq's own matching doesn't.
fn exempts(entry: &str, host: &str, port: u16) -> bool {
    let plain = |text: &str| text.trim().replace(['[', ']'], "").to_ascii_lowercase();
    let (entry, host) = (plain(entry), plain(host));
    let domain = entry.trim_start_matches(['*', '.']);
    let covers =
        |name: &str| name.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
    entry == "*" || !domain.is_empty() && (covers(&host) || covers(&format!("{host}:{port}")))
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

/// Names are looked up beforehand, since the static agent can't do it in the usual way.
#[derive(Debug)]
struct Resolved(Vec<SocketAddr>);

impl Resolver for Resolved {
    fn resolve(&self, _: &Uri, _: &Config, _: NextTimeout) -> Result<ResolvedSocketAddrs, ureq::Error> {
        const MOST_THAT_FIT: usize = 16;
        let mut addresses = self.empty();
        self.0.iter().take(MOST_THAT_FIT).for_each(|address| addresses.push(*address));
        Ok(addresses)
    }
}

fn os_failure(error: ureq::Error) -> OsFailure {
    match error {
        ureq::Error::Io(error) => error.into(),
        ureq::Error::Timeout(_) => rustix::io::Errno::TIMEDOUT.into(),
        error => io::Error::other(error.to_string()).into(),
    }
}
