//! `drover plugin grant`.

use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use clap::Args;
use drover_grants::{FILE_NAME, GrantsFile, Terms, quoted, real_path};
use drover_plugin::{Kind, Package};
use drover_value::{Diagnostic, Result};
use toml_edit::{DocumentMut, Item, Table};

use super::inspect::warnings;

#[derive(Args)]
pub struct Flags {
    /// A .wasm file
    package: PathBuf,
    /// The file to write [default: drover.toml beside the package's folder, or else here]
    #[arg(long, value_name = "FILE")]
    grants: Option<PathBuf>,
    /// Replace the lists of an existing grant, which are otherwise kept
    #[arg(long)]
    all: bool,
}

pub fn run(flags: &Flags) -> Result<Vec<String>> {
    let package = Package::read(&flags.package)?;
    let path = flags.grants.clone().unwrap_or_else(|| usual_file(&flags.package));
    let path = std::path::absolute(path).map_err(Diagnostic::new)?;
    let cannot = |error: io::Error| Diagnostic::new(format!("can't update {}: {error}", path.display()));
    let old = match std::fs::read_to_string(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        read => read.map_err(cannot)?,
    };
    let file = GrantsFile::parse(&path, old.clone())?;
    let existing = file.find(&flags.package, &package.digest);
    let name = existing.map_or_else(|| free_name(&file, &package.name), |grant| grant.name.clone());

    let requested = package.manifest().full_grant();
    let kept =
        existing.map(|grant| &grant.terms).filter(|terms| !flags.all && terms.entries().next().is_some());
    let mut lines = vec![format!("path = {}", quoted(&file.spelling(&flags.package)))];
    lines.push(format!("sha256 = {}", quoted(&package.digest)));
    lines.extend(requested.lines().into_iter().filter(|_| kept.is_none()));
    let new = edit(&old, &name, &lines.join("\n"), kept.is_none())?;
    let written = GrantsFile::parse(&path, new.clone())?;
    save(&path, &new).map_err(cannot)?;

    let granted =
        written.find(&flags.package, &package.digest).map(|grant| grant.terms.clone()).unwrap_or_default();
    Ok([vec![format!("granted '{name}' in {}", path.display())], report(&package, &granted, &requested)]
        .concat())
}

fn report(package: &Package, granted: &Terms, requested: &Terms) -> Vec<String> {
    let indent = |line: &String| format!("  {line}");
    let mut lines = vec![format!("  sha256 = {}", quoted(&package.digest))];
    lines.extend(granted.lines().iter().map(indent));
    if (&granted.main, &granted.controller) != (&requested.main, &requested.controller) {
        lines.push("Its lists were kept. `--all` would replace them with what it requests:".into());
        lines.extend(requested.lines().iter().map(indent));
    }
    lines.extend(warnings(granted));
    lines
}

/// A role's own `drover.toml` is never read, so for its plugins that is the current folder's.
fn usual_file(package: &Path) -> PathBuf {
    let folder =
        package.parent().filter(|folder| Kind::ALL.iter().any(|kind| folder.ends_with(kind.folder())));
    let is_role = |project: &&Path| project.parent().is_some_and(|parent| parent.ends_with("roles"));
    folder.and_then(Path::parent).filter(|project| !is_role(project)).unwrap_or(Path::new("")).join(FILE_NAME)
}

fn free_name(file: &GrantsFile, stem: &str) -> String {
    let mut names = std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem}-{number}")));
    names.find(|name| file.plugins.iter().all(|grant| grant.name != *name)).unwrap_or_default()
}

/// Keeps the file's comments, layout and line ends.
fn edit(old: &str, name: &str, entries: &str, replaces_lists: bool) -> Result<String> {
    let parse = |text: &str| text.parse::<DocumentMut>().map_err(Diagnostic::new);
    let mut document = parse(old)?;
    let mut implicit = Table::new();
    implicit.set_implicit(true);
    let plugins = document.entry("plugins").or_insert(Item::Table(implicit)).as_table_like_mut();
    let table =
        plugins.and_then(|plugins| plugins.entry(name).or_insert(toml_edit::table()).as_table_like_mut());
    let table = table.ok_or_else(|| Diagnostic::new(format!("'plugins.{name}' is not a table")))?;
    if replaces_lists {
        let lists = drover_grants::Capability::ALL.map(|capability| capability.key());
        lists.into_iter().chain(["controller"]).for_each(|key| drop(table.remove(key)));
    }
    for (key, item) in parse(entries)?.iter() {
        match (table.get_mut(key).and_then(Item::as_value_mut), item.as_value()) {
            (Some(old), Some(new)) => {
                let comments = old.decor().clone();
                *old = new.clone();
                *old.decor_mut() = comments;
            }
            _ => drop(table.insert(key, item.clone())),
        }
    }
    let new = document.to_string().replace("\r\n", "\n");
    Ok(if old.contains("\r\n") { new.replace('\n', "\r\n") } else { new })
}

/// All at once, so that a full disk leaves the old grants whole.
fn save(path: &Path, text: &str) -> io::Result<()> {
    let path = real_path(path)?;
    let usual = std::fs::Permissions::from_mode(0o644);
    let permissions = path.metadata().map_or(usual, |old| old.permissions());
    let mut draft = tempfile::Builder::new().permissions(permissions).tempfile_in(path.with_file_name(""))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(&path).map(drop)?)
}
