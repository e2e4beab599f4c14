use drover_grants::Capability;
use ureq::http::Uri;
use ureq::{Proxy, ProxyProtocol};

use super::endpoint;
use crate::host::Host;
use crate::os_error::{OsFailure, OsResult};
use crate::os_string;

impl Host {
    /// The one that `https_proxy` or `http_proxy` names, unless `no_proxy` exempts the URL.
    pub(super) fn proxy(&mut self, scheme: &str, url: &Uri, port: u16) -> OsResult<Option<Proxy>> {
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
pub(super) fn exempts(entry: &str, host: &str, port: u16) -> bool {
    let plain = |text: &str| text.trim().replace(['[', ']'], "").to_ascii_lowercase();
    let (entry, host) = (plain(entry), plain(host));
    let domain = entry.trim_start_matches(['*', '.']);
    let covers =
        |name: &str| name.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
    entry == "*" || !domain.is_empty() && (covers(&host) || covers(&format!("{host}:{port}")))
}
