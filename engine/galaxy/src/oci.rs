//! Plugin packages in an OCI registry, laid out as the CNCF's Wasm OCI Artifact has them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;

use drover_value::{Diagnostic, Result};
use serde::Deserialize;
use serde_json::json;
use sha2::{Digest, Sha256};
use ureq::Body;
use ureq::http::{Method, Response};

use crate::Watcher;
use crate::web::{self, Call, Web, escape, header, join};

pub const SCHEME: &str = "oci://";
const MANIFEST: &str = "application/vnd.oci.image.manifest.v1+json";
const CONFIG: &str = "application/vnd.wasm.config.v0+json";
const LAYER: &str = "application/wasm";

/// `oci://HOST/REPOSITORY[:TAG][@sha256:DIGEST]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    pub host: String,
    pub repository: String,
    tag: Option<String>,
    /// The manifest's.
    pub digest: Option<String>,
}

pub struct Registry<'a> {
    pub web: &'a Web,
    pub reference: &'a Reference,
    /// Without encryption. A registry on this machine never needs any.
    pub is_plain: bool,
    /// A user and a password.
    pub login: Option<(String, String)>,
    pub authorization: RefCell<Option<String>>,
}

impl Reference {
    pub fn parse(text: &str) -> Result<Self> {
        let made_of = |text: &str, others: &str| {
            !text.is_empty()
                && text.chars().all(|letter| letter.is_ascii_alphanumeric() || others.contains(letter))
        };
        let read = || {
            let (host, rest) = text.strip_prefix(SCHEME).unwrap_or(text).split_once('/')?;
            let (rest, digest) =
                rest.split_once("@sha256:").map_or((rest, None), |(rest, digest)| (rest, Some(digest)));
            let (repository, tag) =
                rest.split_once(':').map_or((rest, None), |(name, tag)| (name, Some(tag)));
            let is_valid = made_of(host, ".-:[]")
                && repository.split('/').all(|part| made_of(part, "._-") && !part.starts_with('.'))
                && tag.is_none_or(|tag| made_of(tag, "._-") && !tag.starts_with('.'))
                && digest.is_none_or(is_digest);
            is_valid.then(|| Self {
                host: host.into(),
                repository: repository.into(),
                tag: tag.map(Into::into),
                digest: digest.map(str::to_lowercase),
            })
        };
        read().ok_or_else(|| {
            Diagnostic::new(format!("{text:?} is not a place in a registry"))
                .hint("write oci://HOST/NAME:TAG or oci://HOST/NAME@sha256:DIGEST")
        })
    }

    pub fn is_on_this_machine(&self) -> bool {
        let host = self
            .host
            .rsplit_once(':')
            .filter(|_| !self.host.ends_with(']'))
            .map_or(&*self.host, |(host, _)| host);
        host == "localhost"
            || host
                .trim_matches(['[', ']'])
                .parse::<std::net::IpAddr>()
                .is_ok_and(|address| address.is_loopback())
    }

    fn tag(&self) -> &str {
        self.tag.as_deref().unwrap_or("latest")
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{SCHEME}{}/{}", self.host, self.repository)?;
        self.tag.iter().try_for_each(|tag| write!(out, ":{tag}"))?;
        self.digest.iter().try_for_each(|digest| write!(out, "@sha256:{digest}"))
    }
}

pub fn is_digest(text: &str) -> bool {
    text.len() == 64 && text.bytes().all(|digit| digit.is_ascii_hexdigit())
}

fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

impl Registry<'_> {
    /// Gives the reference with its digest. The same package always has the same one.
    pub fn push(&self, package: &[u8], file_name: &str) -> Result<Reference> {
        let describe = |kind, bytes: &[u8]| json!({"mediaType": kind, "digest": format!("sha256:{}", sha256(bytes)), "size": bytes.len()});
        let mut layer = describe(LAYER, package);
        layer["annotations"] = json!({"org.opencontainers.image.title": file_name});
        let config = json!({"architecture": "wasm", "os": "wasip2", "layerDigests": [layer["digest"]], "component": {}}).to_string();
        [package, config.as_bytes()].into_iter().try_for_each(|blob| self.upload(blob))?;
        let manifest = json!({"schemaVersion": 2, "mediaType": MANIFEST, "config": describe(CONFIG, config.as_bytes()), "layers": [layer]}).to_string();
        self.put(&self.url(&format!("manifests/{}", self.reference.tag())), MANIFEST, manifest.as_bytes())?;
        Ok(Reference { digest: Some(sha256(manifest.as_bytes())), ..self.reference.clone() })
    }

    /// Gives the reference with its digest, and the digest of its package.
    pub fn resolve(&self) -> Result<(Reference, String)> {
        #[derive(Deserialize)]
        struct Manifest {
            layers: Vec<Layer>,
        }
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Layer {
            media_type: String,
            digest: String,
        }
        let name = self
            .reference
            .digest
            .as_ref()
            .map_or(self.reference.tag().to_owned(), |digest| format!("sha256:{digest}"));
        let url = self.url(&format!("manifests/{name}"));
        let bytes =
            web::document(&url, self.send(Call { headers: &[("accept", MANIFEST)], ..Call::get(&url) })?)?;
        let digest = sha256(&bytes);
        if self.reference.digest.as_ref().is_some_and(|wanted| *wanted != digest) {
            return Err(Diagnostic::new(format!(
                "the registry gave another manifest than {}",
                self.reference
            )));
        }
        let layers = web::parse::<Manifest>(&url, &bytes)?.layers;
        let package = layers
            .iter()
            .find(|layer| layer.media_type == LAYER)
            .and_then(|layer| layer.digest.strip_prefix("sha256:"));
        let package = package
            .filter(|digest| is_digest(digest))
            .ok_or_else(|| Diagnostic::new(format!("{} holds no WebAssembly", self.reference)))?;
        Ok((Reference { digest: Some(digest), ..self.reference.clone() }, package.to_owned()))
    }

    pub fn pull(&self, digest: &str, watcher: &dyn Watcher) -> Result<Vec<u8>> {
        let url = self.url(&format!("blobs/sha256:{digest}"));
        web::save(&url, web::succeeded(&url, self.send(Call::get(&url))?)?, watcher)?
            .verified(&url, digest)?
            .into_bytes()
    }

    fn upload(&self, blob: &[u8]) -> Result<()> {
        let start = self.url("blobs/uploads/");
        let reply = web::succeeded(&start, self.send(Call { method: Method::POST, ..Call::get(&start) })?)?;
        let place = join(
            &start,
            header(&reply, "location")
                .ok_or_else(|| Diagnostic::new("the registry gave no place to upload to"))?,
        )?;
        let url =
            format!("{place}{}digest=sha256:{}", if place.contains('?') { '&' } else { '?' }, sha256(blob));
        self.put(&url, "application/octet-stream", blob)
    }

    fn put(&self, url: &str, kind: &str, body: &[u8]) -> Result<()> {
        web::succeeded(
            url,
            self.send(Call {
                method: Method::PUT,
                headers: &[("content-type", kind)],
                body,
                ..Call::get(url)
            })?,
        )
        .map(drop)
    }

    fn url(&self, path: &str) -> String {
        let Reference { host, repository, .. } = self.reference;
        format!("{}://{host}/v2/{repository}/{path}", if self.is_plain { "http" } else { "https" })
    }

    /// Logs in when the registry asks for that.
    fn send(&self, call: Call) -> Result<Response<Body>> {
        let home = self.url("");
        let attempt = || {
            let authorization = self.authorization.borrow();
            self.web.send(&Call {
                method: call.method.clone(),
                login: authorization.as_deref().map(|value| (&*home, value)),
                ..call
            })
        };
        let reply = attempt()?;
        match header(&reply, "www-authenticate").filter(|_| reply.status() == 401) {
            Some(challenge) => self.answer(challenge).and_then(|answer| {
                self.authorization.replace(answer);
                attempt()
            }),
            None => Ok(reply),
        }
    }

    fn answer(&self, challenge: &str) -> Result<Option<String>> {
        #[derive(Deserialize)]
        struct Grant {
            token: Option<String>,
            access_token: Option<String>,
        }
        let basic = self.login.as_ref().map(|(user, password)| web::basic(user, password));
        let Some((_, terms)) =
            challenge.split_once(' ').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        else {
            return Ok(basic);
        };
        let parts = Vec::from_iter(terms.split('"'));
        let terms: HashMap<_, _> = parts
            .as_chunks()
            .0
            .iter()
            .map(|[key, value]| (key.trim_matches([' ', ',', '=']), *value))
            .collect();
        let realm = join(&self.url(""), terms.get("realm").unwrap_or(&""))?;
        let query = Vec::from_iter(
            ["service", "scope"].iter().filter_map(|key| Some(format!("{key}={}", escape(terms.get(key)?)))),
        );
        let url = format!("{realm}{}{}", if realm.contains('?') { '&' } else { '?' }, query.join("&"));
        let reply = self
            .web
            .send(&Call { login: basic.as_deref().map(|value| (&*realm, value)), ..Call::get(&url) })?;
        let grant: Grant = web::parse(&url, &web::document(&url, reply)?)?;
        Ok(grant.token.or(grant.access_token).map(|token| format!("Bearer {token}")))
    }
}
