mod line;
mod ppa;
mod sources;

use drover_sdk::{Call, Context, ModuleResult, Result, Value, bail, map};
use serde::Deserialize;

use self::line::Line;
use self::ppa::Ppa;
use self::sources::Sources;
use crate::lists::{self, Retries};
use crate::presence::Presence;

/// Seconds to wait for the lock on the lists, as `apt` does by default.
const LOCK_TIMEOUT: u32 = 60;

#[derive(Deserialize)]
pub struct AptRepository {
    repo: String,
    state: Presence,
    filename: Option<String>,
    mode: Option<Value>,
    codename: Option<String>,
    update_cache: bool,
    #[serde(flatten)]
    retries: Retries,
    validate_certs: bool,
}

pub fn apt_repository(wanted: AptRepository, call: &Call) -> Result<ModuleResult> {
    if wanted.repo.is_empty() {
        bail!("Please set argument 'repo' to a non-empty value");
    }
    let ppa = Ppa::parse(&wanted.repo, wanted.codename.as_deref())?;
    let source = Line::source_of(&ppa.as_ref().map_or_else(|| wanted.repo.clone(), Ppa::source))?;
    let before = Sources::read()?;
    let mut after = before.clone();
    match wanted.state {
        Presence::Absent => after.remove(&source),
        Presence::Present => {
            let suggested = || file_stem(&ppa.as_ref().map_or_else(|| source.clone(), Ppa::label));
            after.add(&source, &wanted.filename.clone().unwrap_or_else(suggested));
        }
    }
    let (old, new) = (before.texts(), after.texts());
    if let Some(ppa) = ppa.filter(|_| old != new && wanted.state == Presence::Present) {
        let fingerprint =
            ppa.fingerprint(wanted.validate_certs).context("failed to fetch PPA information")?;
        if !call.check_mode {
            ppa.trust(&fingerprint)?;
        }
    }
    if old != new && !call.check_mode {
        apply(&wanted, &after)?;
    }
    let added = Vec::from_iter(new.iter().filter(|(path, _)| !old.contains_key(*path)));
    let removed = Vec::from_iter(old.iter().filter(|(path, _)| !new.contains_key(*path)));
    let diffs = added.iter().map(|(path, text)| diff(("/dev/null", ""), (path, text)));
    let diffs = diffs.chain(removed.iter().map(|(path, text)| diff((path, text), ("/dev/null", ""))));
    Ok(ModuleResult::new()
        .changed(old != new)
        .with("repo", &wanted.repo)
        .with("state", if wanted.state == Presence::Present { "present" } else { "absent" })
        .with("sources_added", Vec::from_iter(added.iter().map(|(path, _)| path.as_str())))
        .with("sources_removed", Vec::from_iter(removed.iter().map(|(path, _)| path.as_str())))
        .with("diff", Vec::from_iter(diffs.filter(|_| call.diff_mode))))
}

/// A source that can't be fetched would fail every later update, so it is taken back.
fn apply(wanted: &AptRepository, sources: &Sources) -> Result<()> {
    let mut outcome = sources.save(wanted.mode.as_ref());
    if wanted.update_cache {
        outcome = outcome.and_then(|()| lists::fetch(&wanted.retries, LOCK_TIMEOUT));
    }
    outcome.or_else(|error| sources.restore().and(Err(error)))
}

fn diff(before: (&str, &str), after: (&str, &str)) -> Value {
    map! { "before_header" => before.0, "before" => before.1, "after_header" => after.0, "after" => after.1 }
        .into()
}

/// The letters and digits of the address, without its scheme and any login.
fn file_stem(source: &str) -> String {
    let address =
        line::words(source).into_iter().find(|word| !line::TYPES.contains(word)).unwrap_or_default();
    let address = match address.split_once("://") {
        // Of a scheme such as `tor+http`, Ansible drops only the last word.
        Some((scheme, rest)) => format!("{}{rest}", scheme.trim_end_matches(char::is_alphanumeric)),
        None => address.to_owned(),
    };
    let address = address.split_once('@').map_or(address.as_str(), |(_, host)| host);
    let parts = address.split(|character: char| !character.is_ascii_alphanumeric());
    Vec::from_iter(parts.filter(|part| !part.is_empty())).join("_")
}
