//! `locale_gen`.

use drover_files::Tool;
use drover_sdk::fs::{self, Links};
use drover_sdk::{Call, Map, ModuleResult, Result, bail, log};
use serde::Deserialize;

use crate::{State, read_text, write_text};

const SELECTION: &str = "/etc/locale.gen";
const CATALOGUES: [&str; 2] = ["/usr/share/i18n/SUPPORTED", "/usr/local/share/i18n/SUPPORTED"];

#[derive(Deserialize)]
pub struct Wanted {
    name: Vec<String>,
    state: State,
}

pub fn locale_gen(wanted: Wanted, call: &Call) -> Result<ModuleResult> {
    if fs::find(SELECTION, Links::Follow)?.is_none() {
        bail!("{SELECTION} is missing. Is the package \"locales\" installed?");
    }
    let catalogue = CATALOGUES.into_iter().map(read_text).collect::<Result<Vec<_>>>()?.join("\n");
    let compiled = compiled_locales()?;
    let is_known = |name: &&str| entry(&catalogue, name).is_some() || compiled.contains(&normalise(name));
    let unknown = Vec::from_iter(wanted.names().filter(|name| !is_known(name)));
    if !unknown.is_empty() {
        bail!(
            "The following locales you have entered are not available on your system: {}",
            unknown.join(", ")
        );
    }

    let pending = wanted.pending(&compiled);
    let mut changed = !pending.is_empty();
    if changed && !call.check_mode {
        let locale_gen = Tool::require("locale-gen")?;
        write_text(SELECTION, &wanted.select(&read_text(SELECTION)?, &catalogue))?;
        locale_gen.check()?;
        let left = wanted.pending(&compiled_locales()?);
        if !left.is_empty() {
            log::warning(&format!("locale-gen left these as they were: {}", left.join(", ")));
        }
        changed = left != pending;
    }
    let mut result = ModuleResult::new().changed(changed).with("name", wanted.name.clone());
    if call.diff_mode {
        result.insert("diff", Map::new());
    }
    Ok(result.with("mechanism", "glibc").with("ubuntu_mode", false))
}

impl Wanted {
    fn names(&self) -> impl Iterator<Item = &str> {
        self.name.iter().map(String::as_str)
    }

    fn pending(&self, compiled: &[String]) -> Vec<&str> {
        self.names()
            .filter(|name| compiled.contains(&normalise(name)) != (self.state == State::Present))
            .collect()
    }

    /// The file with the locales' lines commented in or out, and added where they are missing.
    fn select(&self, old: &str, catalogue: &str) -> String {
        let mark = if self.state == State::Present { "" } else { "# " };
        let mut text = String::new();
        for line in old.split_inclusive('\n') {
            let bare = uncommented(line);
            if self.names().any(|name| is_entry(bare, name)) {
                text.extend([mark, bare]);
            } else {
                text += line;
            }
        }
        for name in self.names().filter(|_| self.state == State::Present) {
            if let (None, Some(line)) = (entry(&text, name), entry(catalogue, name)) {
                let separator = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
                text.extend([separator, line, "\n"]);
            }
        }
        text
    }
}

fn uncommented(line: &str) -> &str {
    line.trim_start_matches(['#', ' ', '\t'])
}

/// An entry is a name and a character set.
fn is_entry(line: &str, name: &str) -> bool {
    let mut words = line.split_whitespace();
    words.next() == Some(name) && words.count() == 1
}

fn entry<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.lines().find(|line| is_entry(line, name))
}

fn compiled_locales() -> Result<Vec<String>> {
    Ok(Tool::require("locale")?.with(["-a"]).read()?.lines().map(normalise).collect())
}

/// As glibc names it: `en_US.UTF-8` is `en_US.utf8`.
fn normalise(name: &str) -> String {
    match name.split_once('.') {
        Some((language, rest)) => format!("{language}.{}", rest.to_lowercase().replace(['-', '_'], "")),
        None => name.to_owned(),
    }
}
