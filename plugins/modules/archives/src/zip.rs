//! Zip archives, through Info-ZIP's unzip.

use drover_files::Tool;
use drover_sdk::Result;

use crate::archive::{Paths, Plan, Signature, no_handler};
use crate::arguments::Unarchive;
use crate::containment::ExistingLinks;
use crate::zip_comparison::{Comparison, Finding};
use crate::zip_listing;

/// Anything may come before a zip archive's first member, as in one that extracts itself.
pub fn handles(source: &str, signature: Signature) -> bool {
    let can_list = |unzip: Tool| unzip.with(["-qql", source]).run().is_ok_and(|ran| ran.succeeded());
    signature == Signature::Zip || signature == Signature::Other && Tool::find("unzip").is_some_and(can_list)
}

pub fn plan(task: &Unarchive, paths: &Paths) -> Result<Plan> {
    let Some(unzip) = Tool::find("unzip") else {
        return Err(no_handler(&paths.source, "Unable to find required 'unzip' binary in the path."));
    };
    let listing = zip_listing::read(&unzip, &paths.source, &selection(task, &[]))?;
    let comparison = Comparison::new(task, &paths.destination)?;
    let (mut members, mut newer, mut diff) = (Vec::new(), Vec::new(), String::new());
    for entry in listing.entries {
        match comparison.of(&entry)? {
            Finding::Same => {}
            Finding::Differs(summary) => diff += &format!("{summary} {}\n", entry.member.name),
            Finding::Newer => {
                newer.push(literal_pattern(&entry.member.name));
                continue;
            }
        }
        members.push(entry.member);
    }
    let extraction = (!diff.is_empty() || listing.lacks_included).then(|| {
        let with_options = unzip.with(["-o"]).with(&task.extra_opts).with([&paths.source]);
        with_options.with(selection(task, &newer)).with(["-d", &paths.destination])
    });
    Ok(Plan { handler: "ZipArchive", members, extraction, existing_links: ExistingLinks::Kept, diff })
}

/// The arguments that choose members.
fn selection(task: &Unarchive, also_excluded: &[String]) -> Vec<String> {
    let argument = |pattern: &str| format!("{}{pattern}", if pattern.starts_with('-') { "\\" } else { "" });
    let excluded =
        Vec::from_iter(task.excluded().chain(also_excluded.iter().map(String::as_str)).map(argument));
    let mut words = Vec::from_iter(task.include.iter().map(|pattern| argument(pattern)));
    words.extend((!excluded.is_empty()).then(|| "-x".to_owned()));
    words.extend(excluded);
    words
}

fn literal_pattern(name: &str) -> String {
    let escaped = name.chars().flat_map(|it| ["\\*?[".contains(it).then_some('\\'), Some(it)]);
    escaped.flatten().collect()
}
