//! `drover galaxy list`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueEnum};
use drover_document::{Loader, absolute_path};
use drover_galaxy::{Watcher, installed_collections, installed_roles};
use drover_runner::Abort;
use drover_settings::Settings;
use drover_value::{Diagnostic, Map, Result, Value};

use super::{Content, Reporter};

#[derive(Args)]
pub struct Flags {
    /// List only this one
    name: Option<String>,
    /// More folders to look in, with colons between them
    #[arg(short, long, aliases = ["roles-path", "collections-path"], value_delimiter = ':', value_name = "FOLDERS")]
    path: Vec<PathBuf>,
    #[arg(long, default_value = "human")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Human,
    Json,
}

/// A folder, and each name in it with its version.
type Listing = (PathBuf, Vec<(String, String)>);

pub fn run(flags: &Flags, content: Content, settings: &Settings, reporter: &Reporter) -> Result<(), Abort> {
    let configured =
        if content == Content::Roles { &settings.roles_path } else { &settings.collections_path };
    let mut listings = Vec::<Listing>::new();
    for path in flags.path.iter().chain(configured).filter(|path| path.is_dir()) {
        let (folder, mut found) = list(absolute_path(path)?, content);
        found.retain(|(name, _)| flags.name.as_ref().is_none_or(|wanted| wanted == name));
        if !found.is_empty() && listings.iter().all(|(other, _)| *other != folder) {
            listings.push((folder, found));
        }
    }
    match flags.format {
        Format::Human => {
            listings.iter().flat_map(|listing| lines(listing, content)).for_each(|line| reporter.say(&line))
        }
        Format::Json => {
            let versions = |found: Vec<_>| {
                Map::from_iter(
                    found.into_iter().map(|(name, version)| (name, Map::new().with("version", version))),
                )
            };
            let all = Map::from_iter(
                listings.into_iter().map(|(folder, found)| (folder.display().to_string(), versions(found))),
            );
            reporter.say(&serde_json::to_string(&Value::from(all)).map_err(Diagnostic::new)?);
        }
    }
    Ok(())
}

fn list(folder: PathBuf, content: Content) -> Listing {
    if content != Content::Roles {
        return installed_collections(&folder);
    }
    let roles = installed_roles(&folder, &Loader::new(Arc::new(drop)));
    (
        folder,
        roles
            .into_iter()
            .map(|(name, version)| (name, version.unwrap_or("(unknown version)".into())))
            .collect(),
    )
}

fn lines((folder, found): &Listing, content: Content) -> Vec<String> {
    let heading = format!("# {}", folder.display());
    if content == Content::Roles {
        return [heading]
            .into_iter()
            .chain(found.iter().map(|(name, version)| format!("- {name}, {version}")))
            .collect();
    }
    let rows = Vec::from_iter(
        [("Collection", "Version")]
            .into_iter()
            .chain(found.iter().map(|(name, version)| (&**name, &**version))),
    );
    let (left, right) = rows
        .iter()
        .fold((0, 0), |(left, right), (name, version)| (name.len().max(left), version.len().max(right)));
    let mut lines =
        Vec::from_iter(rows.iter().map(|(name, version)| format!("{name:left$} {version:right$}")));
    lines.insert(1, format!("{} {}", "-".repeat(left), "-".repeat(right)));
    lines.splice(..0, [String::new(), heading]);
    lines
}
