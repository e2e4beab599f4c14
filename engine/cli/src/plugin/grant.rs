//! `drover plugin grant`.

mod audit;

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
    #[arg(required_unless_present = "from_audit")]
    package: Option<PathBuf>,
    /// Grant each plugin what it used in the run that wrote this audit log
    #[arg(long, value_name = "FILE", conflicts_with_all = ["package", "all"])]
    from_audit: Option<PathBuf>,
    /// The file to write [default: drover.toml beside the package's folder, or the audited run's]
    #[arg(long, value_name = "FILE")]
    grants: Option<PathBuf>,
    /// Replace the lists of an existing grant, which are otherwise kept
    #[arg(long)]
    all: bool,
}

pub fn run(flags: &Flags) -> Result<Vec<String>> {
    match (&flags.package, &flags.from_audit) {
        (Some(file), _) => as_requested(file, flags),
        (None, log) => as_used(audit::read(log.as_ref().expect("clap requires one"))?, flags),
    }
}

fn as_requested(file: &Path, flags: &Flags) -> Result<Vec<String>> {
    if !file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("wasm")) {
        let cause = format!("{} is no .wasm package, so it has no requests to grant", file.display());
        return Err(Diagnostic::new(cause).hint(
            "run it once with `--trust NAME --audit FILE`, then `drover plugin grant --from-audit FILE`",
        ));
    }
    let package = Package::read(file)?;
    let mut draft = Draft::open(&flags.grants.clone().unwrap_or_else(|| usual_file(file)))?;
    let requested = package.manifest().full_grant();
    let existing = draft.file.find(file, &package.digest).map(|grant| grant.terms.clone());
    let kept = existing.filter(|terms| !flags.all && terms.entries().next().is_some());
    let lines = Vec::from_iter(requested.lines().into_iter().filter(|_| kept.is_none()));
    let name = draft.grant(file, &package.digest, &lines, kept.is_none())?;
    draft.save()?;
    let granted = draft.file.find(file, &package.digest).map(|grant| grant.terms.clone()).unwrap_or_default();
    let title = format!("granted '{name}' in {}", draft.file.path.display());
    Ok([vec![title], report(&package, &granted, &requested)].concat())
}

/// What a plugin has already is kept, since one run seldom takes every path through it.
fn as_used(uses: audit::Uses, flags: &Flags) -> Result<Vec<String>> {
    let mut draft = Draft::open(&flags.grants.clone().or(uses.grants_file).unwrap_or(FILE_NAME.into()))?;
    let mut shown = Vec::new();
    for (file, used) in &uses.plugins {
        let existing = draft.file.find(file, &used.digest).map(|grant| grant.terms.clone());
        let terms = used.added_to(existing.unwrap_or_default());
        let lines =
            Vec::from_iter(used.native.then(|| "native = true".to_owned()).into_iter().chain(terms.lines()));
        let name = draft.grant(file, &used.digest, &lines, true)?;
        shown.push(format!("granted '{name}' in {}", draft.file.path.display()));
        shown.extend(lines.iter().map(|line| format!("  {line}")).chain(warnings(&terms)));
        shown.extend(used.caveat().map(String::from));
    }
    match shown.is_empty() {
        true => shown.push("no plugin in that log needs a grant".into()),
        false => draft.save()?,
    }
    Ok([shown, uses.warnings].concat())
}

/// `drover.toml`, as it will be.
struct Draft {
    file: GrantsFile,
    text: String,
}

impl Draft {
    fn open(path: &Path) -> Result<Self> {
        let path = std::path::absolute(path).map_err(Diagnostic::new)?;
        let text = match std::fs::read_to_string(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            read => read.map_err(|error| cannot_update(&path, &error))?,
        };
        Ok(Self { file: GrantsFile::parse(&path, text.clone())?, text })
    }

    /// Gives the table's name.
    fn grant(
        &mut self,
        package: &Path,
        digest: &str,
        lines: &[String],
        replaces_lists: bool,
    ) -> Result<String> {
        let stem = package.file_stem().unwrap_or_default().to_string_lossy();
        let existing = self.file.find(package, digest);
        let name = existing.map_or_else(|| free_name(&self.file, &stem), |grant| grant.name.clone());
        let pin = format!("path = {}\nsha256 = {}", quoted(&self.file.spelling(package)), quoted(digest));
        self.text = edit(&self.text, &name, &format!("{pin}\n{}", lines.join("\n")), replaces_lists)?;
        self.file = GrantsFile::parse(&self.file.path, self.text.clone())?;
        Ok(name)
    }

    fn save(&self) -> Result<()> {
        save(&self.file.path, &self.text).map_err(|error| cannot_update(&self.file.path, &error))
    }
}

fn cannot_update(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::new(format!("can't update {}: {error}", path.display()))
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
