//! The keys that apt trusts, through `apt-key` and `gpg`.

use drover_files::{Tool, path};
use drover_sdk::{Context, Result, env, fs};

const TRIES: usize = 5;

pub struct Keyring(Tool);

impl Keyring {
    /// One file, or else all that apt trusts.
    pub fn open(file: Option<&str>) -> Result<Self> {
        let tool = Tool::require("apt-key")
            .map_err(|error| error.hint("newer systems lack it: use deb822_repository with signed_by"))?;
        Tool::require("gpg")?;
        Ok(Self(tool.with(file.into_iter().flat_map(|file| ["--keyring", file]))))
    }

    /// Of keys and subkeys that have not expired.
    pub fn ids(&self) -> Result<Vec<String>> {
        let listing = self
            .0
            .with(["adv", "--list-public-keys", "--with-colons"])
            .read()
            .context("Unable to list public keys")?;
        Ok(ids(&listing).filter(|(validity, _)| *validity != "e").map(|(_, id)| id.to_owned()).collect())
    }

    pub fn has(&self, fingerprint: &str) -> Result<bool> {
        Ok(!self.0.with(["export", fingerprint]).run()?.stdout.is_empty())
    }

    pub fn add(&self, material: Vec<u8>) -> Result<()> {
        self.0
            .with(["add", "-"])
            .configure(|command| command.stdin(material))
            .check()
            .context("Unable to add a key")?;
        Ok(())
    }

    pub fn remove(&self, id: &str) -> Result<()> {
        self.0.with(["del", id]).check().with_context(|| format!("Unable to remove a key with id {id}"))?;
        Ok(())
    }

    pub fn receive(&self, server: &str, id: &str) -> Result<()> {
        receive_with(&self.0.with(["adv"]), server, id)
    }
}

/// The validity and the id of each key in gpg's listing.
fn ids(listing: &str) -> impl Iterator<Item = (&str, &str)> {
    listing.lines().filter_map(|line| match Vec::from_iter(line.split(':')).as_slice() {
        ["pub" | "sub", validity, _, _, id, ..] => Some((*validity, *id)),
        _ => None,
    })
}

/// With a home of its own, so that the user's keys stay as they are.
fn gpg() -> Result<Tool> {
    let home = path::join(&fs::scratch_directory()?, "gnupg");
    if fs::find(&home, fs::Links::Follow)?.is_none() {
        fs::create_directory(&home, 0o700)?;
    }
    Ok(Tool::require("gpg")?.with(["--homedir", &home, "--batch"]))
}

pub fn first_id(material: &[u8]) -> Result<String> {
    let listing = gpg()?.with(["--with-colons"]).configure(|command| command.stdin(material)).run()?;
    let id = ids(&listing.stdout).next().map(|(_, id)| id.to_owned());
    id.with_context(|| format!("Unable to extract key: {}", listing.stderr.trim()))
}

/// Key servers often fail once.
fn receive_with(gpg: &Tool, server: &str, id: &str) -> Result<()> {
    let proxy = env::get("http_proxy").or_else(|| env::get("HTTP_PROXY")).filter(|proxy| !proxy.is_empty());
    let tool = gpg
        .with(["--no-tty", &format!("--keyserver={server}")])
        .with(proxy.map(|proxy| format!("--keyserver-options=http-proxy={proxy}")))
        .with(["--recv-keys", id]);
    let outcome = (1..TRIES).fold(tool.check(), |outcome, _| outcome.or_else(|_| tool.check()));
    outcome.map(drop).with_context(|| format!("Error fetching key {id} from keyserver: {server}"))
}

/// Writes a key server's key to a file, for a system without `apt-key`.
pub fn receive_into(file: &str, server: &str, id: &str) -> Result<()> {
    let (gpg, exported) = (gpg()?, path::join(&fs::scratch_directory()?, "exported.gpg"));
    receive_with(&gpg, server, id)?;
    gpg.with(["--output", &exported, "--export", id]).check()?;
    fs::replace(file, &fs::read(&exported)?, 0o644)?;
    Ok(fs::set_mode(file, 0o644)?)
}
