//! What apt's lists offer, as `apt-cache policy` prints it.

use std::collections::BTreeMap;

use drover_files::Tool;
use drover_sdk::Result;

use crate::dpkg;

#[derive(Default)]
pub struct Offer {
    /// The version that apt would choose.
    pub candidate: Option<String>,
    /// From the highest. A virtual package has none.
    pub versions: Vec<Version>,
}

pub struct Version {
    pub number: String,
    /// A pin gives it a negative priority.
    pub is_forbidden: bool,
    /// The first list that has it.
    pub list: Option<String>,
}

fn apt_cache() -> Result<Tool> {
    // Without the setting, a name that no package has is taken for a regular expression.
    Ok(dpkg::tool("apt-cache")?.with(["-o", "APT::Cmd::Pattern-Only=true"]))
}

/// The offers for those of the names that apt knows. It is asked once, as loading the lists is slow.
pub fn offers(names: &[&str], release: Option<&str>) -> Result<BTreeMap<String, Offer>> {
    if names.is_empty() {
        return Ok(BTreeMap::new());
    }
    let release = release.map(|release| format!("--target-release={release}"));
    let text = apt_cache()?.with(release).with(["policy", "--"]).with(names).read()?;
    let mut offers = Vec::<(String, Offer)>::new();
    for line in text.lines() {
        if let Some(name) = line.strip_suffix(':').filter(|name| !name.contains(' ')) {
            offers.push((name.to_owned(), Offer::default()));
        } else if let Some((_, offer)) = offers.last_mut() {
            offer.take_in(line);
        }
    }
    Ok(offers.into_iter().collect())
}

impl Offer {
    fn take_in(&mut self, line: &str) {
        if let Some(candidate) = line.strip_prefix("  Candidate: ") {
            self.candidate = (candidate != "(none)").then(|| candidate.to_owned());
        } else if let Some(row) = line.strip_prefix("      ") {
            if let Some(version) = self.versions.last_mut() {
                version.list = version.list.take().or_else(|| list_of(row));
            }
        } else if let Some(row) = line.strip_prefix("     ").or(line.strip_prefix(" *** "))
            && let Some((number, priority)) = row.split_once(' ')
        {
            let is_forbidden = priority.starts_with('-');
            self.versions.push(Version { number: number.to_owned(), is_forbidden, list: None });
        }
    }
}

/// A row has a priority, and then the list.
fn list_of(row: &str) -> Option<String> {
    row.trim().split_once(' ').map(|(_, list)| list.to_owned())
}

/// The `Origin` of each list that has one.
pub fn origins() -> Result<BTreeMap<String, String>> {
    let text = apt_cache()?.with(["policy"]).read()?;
    let origins = text.lines().zip(text.lines().skip(1)).filter_map(|(row, next)| {
        let mut fields = next.trim().strip_prefix("release ")?.split(',');
        Some((list_of(row)?, fields.find_map(|field| field.strip_prefix("o="))?.to_owned()))
    });
    Ok(origins.collect())
}

/// The packages that provide a virtual one, installed or not.
pub fn providers(name: &str) -> Result<Vec<String>> {
    let text = apt_cache()?.with(["showpkg", "--", name]).read()?;
    let rows = text.lines().skip_while(|line| !line.starts_with("Reverse Provides:")).skip(1);
    let mut names = Vec::from_iter(rows.filter_map(|row| Some(row.split_once(' ')?.0.to_owned())));
    names.sort();
    names.dedup();
    Ok(names)
}

/// Every package's name, sorted.
pub fn names() -> Result<Vec<String>> {
    let mut names = Vec::from_iter(apt_cache()?.with(["pkgnames"]).read()?.lines().map(String::from));
    names.sort();
    Ok(names)
}
