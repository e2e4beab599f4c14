//! The client's side of TLS, and which servers it believes.

use std::io;
use std::sync::{Arc, LazyLock};

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{
    CertificateError, ClientConfig, ClientConnection, DigitallySignedStruct, Error, RootCertStore,
    SignatureScheme,
};

use crate::bindings::wit::http::Trust;
use crate::os_error::{OsFailure, OsResult};

static SYSTEM_AUTHORITIES: LazyLock<Arc<Authorities>> =
    LazyLock::new(|| Authorities::new(rustls_native_certs::load_native_certs().certs));

#[derive(Debug)]
struct Authorities {
    store: RootCertStore,
    certificates: Vec<CertificateDer<'static>>,
}

#[derive(Debug)]
struct Verifier {
    /// With none, any server is believed.
    authorities: Option<Arc<Authorities>>,
    algorithms: WebPkiSupportedAlgorithms,
}

/// `identity` is the client's certificates and key, in PEM.
pub fn configure(trust: &Trust, identity: Option<&[u8]>) -> OsResult<Arc<ClientConfig>> {
    let authorities = match trust {
        Trust::System => Some(SYSTEM_AUTHORITIES.clone()),
        Trust::Authorities(pem) => Some(Authorities::new(certificates(pem, "the authorities")?)),
        Trust::Anyone => None,
    };
    #[expect(
        deprecated,
        reason = "ring lacks post-quantum key exchange, but is small, and the agent travels"
    )]
    let provider = rustls::crypto::ring::default_provider();
    let verifier = Verifier { authorities, algorithms: provider.signature_verification_algorithms };
    let config = ClientConfig::builder_with_provider(provider.into())
        .with_safe_default_protocol_versions()
        .map_err(io::Error::other)?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier));
    let Some(pem) = identity else { return Ok(config.with_no_client_auth().into()) };
    let key = PrivateKeyDer::from_pem_slice(pem)
        .map_err(|_| OsFailure::invalid("the client's identity has no unencrypted private key in PEM"))?;
    let config = config.with_client_auth_cert(certificates(pem, "the client's identity")?, key);
    Ok(config.map_err(io::Error::other)?.into())
}

/// Completes the handshake over `stream`.
pub fn greet(
    config: Arc<ClientConfig>,
    server: &str,
    stream: &mut (impl io::Read + io::Write),
) -> io::Result<ClientConnection> {
    let name = ServerName::try_from(server.trim_matches(['[', ']']).to_owned()).map_err(io::Error::other)?;
    let mut connection = ClientConnection::new(config, name).map_err(io::Error::other)?;
    connection.complete_io(stream).map(|_| connection)
}

fn certificates(pem: &[u8], place: &str) -> OsResult<Vec<CertificateDer<'static>>> {
    let found = Vec::from_iter(CertificateDer::pem_slice_iter(pem).map_while(Result::ok));
    if found.is_empty() {
        return Err(OsFailure::invalid(&format!("no certificate in PEM is in {place}")));
    }
    Ok(found)
}

impl Authorities {
    fn new(certificates: Vec<CertificateDer<'static>>) -> Arc<Self> {
        let mut store = RootCertStore::empty();
        store.add_parsable_certificates(certificates.iter().cloned());
        Arc::new(Self { store, certificates })
    }
}

impl ServerCertVerifier for Verifier {
    /// A server may present one of the authorities itself, as `openssl req -x509` makes them: marked
    /// as an authority, and perhaps with its name only in its subject. OpenSSL takes that, and webpki doesn't.
    fn verify_server_cert(
        &self,
        own: &CertificateDer,
        chain: &[CertificateDer],
        name: &ServerName,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let Some(trusted) = &self.authorities else { return Ok(ServerCertVerified::assertion()) };
        let (parsed, is_listed) = (ParsedCertificate::try_from(own)?, trusted.certificates.contains(own));
        match verify_server_cert_signed_by_trust_anchor(
            &parsed,
            &trusted.store,
            chain,
            now,
            self.algorithms.all,
        ) {
            Err(error) if is_listed && is_about_its_role(&error) => {}
            verdict => verdict?,
        }
        match verify_server_name(&parsed, name) {
            Err(error) if is_listed && is_about_no_names(&error) && has_common_name(own, name) => {}
            verdict => verdict?,
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.if_checking(|| verify_tls12_signature(message, certificate, signature, &self.algorithms))
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.if_checking(|| verify_tls13_signature(message, certificate, signature, &self.algorithms))
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

impl Verifier {
    /// Old appliances have certificates that webpki can't even read.
    fn if_checking(
        &self,
        check: impl FnOnce() -> Result<HandshakeSignatureValid, Error>,
    ) -> Result<HandshakeSignatureValid, Error> {
        if self.authorities.is_some() { check() } else { Ok(HandshakeSignatureValid::assertion()) }
    }
}

/// webpki has checked the dates by then.
fn is_about_its_role(error: &Error) -> bool {
    let Error::InvalidCertificate(CertificateError::Other(cause)) = error else { return false };
    cause.to_string() == "CaUsedAsEndEntity"
}

fn is_about_no_names(error: &Error) -> bool {
    let Error::InvalidCertificate(cause) = error else { return false };
    matches!(cause, CertificateError::NotValidForNameContext { presented, .. } if presented.is_empty())
}

/// Only for a certificate that is trusted as it stands, so its bytes need no parsing.
fn has_common_name(certificate: &[u8], name: &ServerName) -> bool {
    const COMMON_NAME: [u8; 5] = [0x06, 0x03, 0x55, 0x04, 0x03];
    let ServerName::DnsName(name) = name else { return false };
    let name = name.as_ref().as_bytes();
    let mut fields = certificate.windows(COMMON_NAME.len() + 2 + name.len());
    fields.any(|field| match field.strip_prefix(&COMMON_NAME) {
        Some([_, length, text @ ..]) => usize::from(*length) == name.len() && text.eq_ignore_ascii_case(name),
        _ => false,
    })
}
