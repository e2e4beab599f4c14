//! `drover plugin install` and `drover plugin publish`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use clap::Args;
use drover_galaxy::Web;
use drover_galaxy::oci::{self, Reference, Registry};
use drover_plugin::{Manifest, Package};
use drover_settings::Settings;
use drover_value::{Diagnostic, Result, Warn};

use crate::galaxy::Reporter;
use crate::save::{Mode, save};

const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Args)]
pub struct Install {
    /// oci://HOST/NAME@sha256:DIGEST, or with --sha256 a tag or an http or https URL
    source: String,
    /// The digest that the package must have
    #[arg(long, value_name = "DIGEST")]
    sha256: Option<String>,
    /// Where to put it [default: the plugin folder for its kind, here]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace another file that is there
    #[arg(short, long)]
    force: bool,
    #[command(flatten)]
    access: Access,
}

#[derive(Args)]
pub struct Publish {
    /// A .wasm file
    package: PathBuf,
    /// oci://HOST/NAME:TAG
    destination: String,
    #[command(flatten)]
    access: Access,
}

#[derive(Args)]
struct Access {
    /// Reach the registry without encryption, as one on this machine always is
    #[arg(long)]
    plain_http: bool,
}

impl Access {
    fn registry<'a>(&self, web: &'a Web, reference: &'a Reference) -> Registry<'a> {
        let is_plain = self.plain_http || reference.is_on_this_machine();
        Registry { web, reference, is_plain, login: login(&reference.host), authorization: None.into() }
    }
}

/// From the environment, or else from what `docker login` has stored.
fn login(host: &str) -> Option<(String, String)> {
    let stored = || {
        let folder = std::env::var_os("DOCKER_CONFIG")
            .map(PathBuf::from)
            .or(Some(std::env::home_dir()?.join(".docker")))?;
        let config: serde_json::Value =
            serde_json::from_slice(&std::fs::read(folder.join("config.json")).ok()?).ok()?;
        let pair = String::from_utf8(STANDARD.decode(config["auths"][host]["auth"].as_str()?).ok()?).ok()?;
        pair.split_once(':').map(|(user, password)| (user.to_owned(), password.to_owned()))
    };
    std::env::var("DROVER_REGISTRY_USER")
        .ok()
        .zip(std::env::var("DROVER_REGISTRY_PASSWORD").ok())
        .or_else(stored)
}

pub fn publish(flags: &Publish) -> Result<Vec<String>> {
    let (package, reference) = (Package::read(&flags.package)?, Reference::parse(&flags.destination)?);
    if reference.digest.is_some() {
        return Err(Diagnostic::new("a package is published under a tag, and then gets its digest")
            .hint("leave @sha256:… out"));
    }
    let web = Web::new(true, PATIENCE);
    let pushed =
        flags.access.registry(&web, &reference).push(package.bytes(), &format!("{}.wasm", package.name))?;
    Ok(vec![format!("published {pushed}")])
}

pub fn install(flags: &Install) -> Result<Vec<String>> {
    let (name, bytes) = flags.fetch()?;
    let manifest = Manifest::from_component(&bytes, Path::new(&name))?;
    let usual = || manifest.plugins.first().map(|plugin| Path::new(plugin.kind.folder()).join(&name));
    let path = flags
        .output
        .clone()
        .or_else(usual)
        .ok_or_else(|| Diagnostic::new("the package provides no plugin"))?;
    if !flags.force && std::fs::read(&path).is_ok_and(|present| present != bytes) {
        return Err(
            Diagnostic::new(format!("{} is another file", path.display())).hint("to replace it, use --force")
        );
    }
    save(&path, &bytes, Mode::New(0o666))?;
    let path = path.display();
    Ok(vec![
        format!("installed {path}"),
        format!("It is granted nothing. `drover plugin inspect {path}` shows what it requests."),
    ])
}

impl Install {
    /// Gives a name for the file, and its contents.
    fn fetch(&self) -> Result<(String, Vec<u8>)> {
        let (web, reporter) =
            (Web::new(true, PATIENCE), Reporter::new(&Settings::load(&(Arc::new(drop) as Warn))?, false));
        let wanted = self.sha256.as_deref().map(|digest| digest.trim_start_matches("sha256:").to_lowercase());
        if let Some(digest) = wanted.as_ref().filter(|digest| !oci::is_digest(digest)) {
            return Err(Diagnostic::new(format!("{digest:?} is no SHA-256 digest"))
                .hint("it has 64 hexadecimal digits"));
        }
        let unpinned = Diagnostic::new("a plugin is installed by its digest");
        if !self.source.starts_with(oci::SCHEME) {
            let digest = wanted.ok_or_else(|| unpinned.hint("give it with --sha256"))?;
            return Ok((file_name(&self.source), web.fetch(&self.source, &digest, &reporter)?));
        }
        let reference = Reference::parse(&self.source)?;
        let registry = self.access.registry(&web, &reference);
        let (pinned, digest) = registry.resolve()?;
        match wanted {
            None if reference.digest.is_none() => Err(unpinned.hint(format!("that tag now means {pinned}"))),
            Some(wanted) if wanted != digest => {
                Err(Diagnostic::new(format!("{reference} has the sha256 digest {digest}, and not {wanted}")))
            }
            _ => Ok((file_name(&reference.repository), registry.pull(&digest, &reporter)?)),
        }
    }
}

/// The operator's own words name the file, and never the server's.
fn file_name(source: &str) -> String {
    let last = source.split(['?', '#']).next().and_then(|path| path.rsplit('/').next()).unwrap_or_default();
    format!(
        "{}.wasm",
        Some(last.trim_end_matches(".wasm").trim_start_matches('.'))
            .filter(|stem| !stem.is_empty())
            .unwrap_or("plugin")
    )
}
