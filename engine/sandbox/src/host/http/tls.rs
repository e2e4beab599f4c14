use std::sync::{Arc, LazyLock};

use ureq::tls::{Certificate, ClientCert, PemItem, PrivateKey, RootCerts, TlsConfig, parse_pem};

use crate::bindings::wit::http::{Channel, Trust};
use crate::os_error::{OsFailure, OsResult};

/// The system's, or those that `SSL_CERT_FILE` and `SSL_CERT_DIR` name.
static SYSTEM_AUTHORITIES: LazyLock<RootCerts> = LazyLock::new(|| {
    let found = rustls_native_certs::load_native_certs().certs;
    RootCerts::from(found.iter().map(|found| Certificate::from_der(found).to_owned()))
});

#[expect(deprecated, reason = "ring lacks post-quantum key exchange, but is small, and the agent travels")]
pub fn configure(channel: &Channel) -> OsResult<TlsConfig> {
    let config = TlsConfig::builder()
        .client_cert(channel.identity.as_deref().map(identity).transpose()?)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = match &channel.trust {
        Trust::System => config.root_certs(SYSTEM_AUTHORITIES.clone()),
        Trust::Authorities(pem) => config.root_certs(certificates(pem, "the authorities")?.into()),
        Trust::Anyone => config.disable_verification(true),
    };
    Ok(config.build())
}

fn identity(pem: &[u8]) -> OsResult<ClientCert> {
    let key = PrivateKey::from_pem(pem)
        .map_err(|_| OsFailure::invalid("the client's identity has no unencrypted private key in PEM"))?;
    Ok(ClientCert::new_with_certs(&certificates(pem, "the client's identity")?, key))
}

fn certificates(pem: &[u8], place: &str) -> OsResult<Vec<Certificate<'static>>> {
    let found = Vec::from_iter(parse_pem(pem).map_while(Result::ok).filter_map(|item| match item {
        PemItem::Certificate(certificate) => Some(certificate),
        _ => None,
    }));
    if found.is_empty() {
        return Err(OsFailure::invalid(&format!("no certificate in PEM is in {place}")));
    }
    Ok(found)
}
