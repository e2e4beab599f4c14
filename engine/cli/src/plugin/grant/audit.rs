//! What each third party's plugin used, by an audit log.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use drover_grants::{ANY, Capability, Lists, SELINUX, Terms};
use drover_plugin::Package;
use drover_value::{Diagnostic, Result};
use serde::Deserialize;

/// In the Python runtime, a temporary file's name has this and then ten hexadecimal digits.
const RANDOM_NAME: &str = "drover_";
const MASK: &str = "$REDACTED$";

#[derive(Default)]
pub struct Uses {
    /// By file.
    pub plugins: BTreeMap<PathBuf, Used>,
    /// The run's own.
    pub grants_file: Option<PathBuf>,
    pub warnings: Vec<String>,
}

#[derive(Default)]
pub struct Used {
    pub digest: String,
    pub native: bool,
    terms: Terms,
    /// Whether its grant has lists of their own for the controller.
    has_modules: bool,
}

#[derive(Deserialize)]
struct Entry {
    package: Option<PathBuf>,
    sha256: Option<String>,
    grants: Option<PathBuf>,
    #[serde(default)]
    callers: Vec<Caller>,
    kind: String,
    on: String,
    action: String,
    subject: String,
    verdict: String,
    #[serde(default)]
    temporary: bool,
}

#[derive(Clone, Deserialize)]
struct Caller {
    package: PathBuf,
    sha256: String,
}

pub fn read(log: &Path) -> Result<Uses> {
    let cannot = |error| Diagnostic::new(format!("can't read {}: {error}", log.display()));
    let mut uses = Uses::default();
    for (number, line) in BufReader::new(std::fs::File::open(log).map_err(cannot)?).lines().enumerate() {
        let line = line.map_err(cannot)?;
        let line = line.trim_start_matches('\u{feff}').trim();
        let malformed = |error| {
            Diagnostic::new(format!(
                "{}:{}: this is no line of an audit log: {error}",
                log.display(),
                number + 1
            ))
            .hint("name the file that --audit wrote")
        };
        if !line.is_empty() {
            uses.add(&serde_json::from_str(line).map_err(malformed)?);
        }
    }
    Ok(uses)
}

impl Uses {
    /// A module that another has called gets no more than its caller, so the act counts for both.
    fn add(&mut self, entry: &Entry) {
        if entry.verdict != "allowed" || entry.temporary || entry.subject == SELINUX {
            return;
        }
        self.grants_file = self.grants_file.take().or(entry.grants.clone());
        let own = entry
            .package
            .clone()
            .zip(entry.sha256.clone())
            .map(|(package, sha256)| Caller { package, sha256 });
        for Caller { package, sha256 } in own.iter().chain(&entry.callers) {
            let used = self.plugins.entry(package.clone()).or_insert_with(|| Used {
                has_modules: entry.kind == "module"
                    || Package::read(package).is_ok_and(|own| own.has_modules()),
                ..Used::default()
            });
            used.digest.clone_from(sha256);
            if entry.action == "native" {
                used.native |= Some(package) == entry.package.as_ref();
            } else if !used.native && used.add(entry).is_none() {
                let (package, Entry { action, subject, .. }) = (package.display(), entry);
                let warning =
                    format!("warning: no grant can spell what {package} used: {action} {subject:?}");
                self.warnings.extend((!self.warnings.contains(&warning)).then_some(warning));
            }
        }
    }
}

impl Used {
    fn add(&mut self, entry: &Entry) -> Option<()> {
        let capability = Capability::ALL.into_iter().find(|capability| capability.key() == entry.action)?;
        let subject = if capability.is_for_files() { lasting(&entry.subject) } else { entry.subject.clone() };
        let is_plain = subject == ANY || !subject.contains(['*', '?']);
        let subject =
            capability.entry(&subject).ok().filter(|subject| is_plain && !subject.contains(MASK))?;
        let is_apart = entry.on == "controller" && self.has_modules;
        let lists =
            if is_apart { self.terms.controller.get_or_insert_default() } else { &mut self.terms.main };
        lists.add(capability, [subject]);
        Some(())
    }

    pub fn added_to(&self, mut terms: Terms) -> Terms {
        terms.merge(&self.terms);
        std::iter::once(&mut terms.main).chain(&mut terms.controller).for_each(leave_least);
        terms
    }

    pub fn caveat(&self) -> Option<&'static str> {
        let runs_programs = self.terms.sides().any(|lists| !lists.get(Capability::Exec).is_empty());
        match self.native {
            true => Some("warning: native = true runs it outside the sandbox"),
            false => runs_programs
                .then_some("note: the log doesn't show the files that its programs use; add those"),
        }
    }
}

/// A temporary file has another name in each run, so it stands for its folder.
fn lasting(path: &str) -> String {
    let has_digits =
        |rest: &str| rest.get(..10).is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
    let is_random = |name: &str| name.split(RANDOM_NAME).skip(1).any(has_digits);
    let parts = Path::new(path).components();
    let fixed = parts.take_while(|part| !is_random(&part.as_os_str().to_string_lossy()));
    fixed.collect::<PathBuf>().to_string_lossy().into_owned()
}

/// Leaves out the paths that others bring with them.
fn leave_least(lists: &mut Lists) {
    use Capability::{Exec, Look, Read, Write};
    lists.0.values_mut().for_each(|entries| {
        entries.sort();
        entries.dedup();
    });
    let all = lists.clone();
    for (capability, stronger) in [(Write, &[][..]), (Read, &[Write]), (Look, &[Write, Read, Exec])] {
        let others = Vec::from_iter(stronger.iter().flat_map(|other| all.get(*other)));
        let is_needless = |path: &String| {
            let peers = || all.get(capability).iter().filter(|peer| *peer != path);
            let is_below = |root: &String| Path::new(path).starts_with(root);
            // One may look at the folders on the way to what is granted.
            let is_above = |root: &String| Path::new(root).starts_with(path) && !all.get(Exec).contains(root);
            others.iter().copied().any(is_below)
                || if capability == Look {
                    others.iter().copied().chain(peers()).any(is_above)
                } else {
                    peers().any(is_below)
                }
        };
        lists.0.entry(capability).or_default().retain(|path| !is_needless(path));
    }
    lists.0.retain(|capability, entries| {
        !entries.is_empty() || all.0.get(capability).is_some_and(Vec::is_empty)
    });
}
