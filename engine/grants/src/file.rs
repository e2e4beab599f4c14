//! `drover.toml`.

use std::io::{ErrorKind, Read};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use drover_value::{Author, Diagnostic, Origin, Result};
use toml::de::DeTable;

use crate::{Capability, PROJECT, Remedy, Side, Terms, TomlSource, quoted, real_path};

pub const FILE_NAME: &str = "drover.toml";

const LARGEST_FILE: u64 = 16 << 20;
const ANYONE_WRITES: u32 = 0o002;

#[derive(Debug, Default)]
pub struct GrantsFile {
    /// Absolute. The file need not exist.
    pub path: PathBuf,
    pub plugins: Vec<Grant>,
    pub roles: Vec<Grant>,
}

/// One table of the file.
#[derive(Debug)]
pub struct Grant {
    pub name: String,
    /// With every link resolved.
    pub path: Option<PathBuf>,
    pub sha256: Option<String>,
    /// It runs outside the sandbox.
    pub native: bool,
    pub terms: Terms,
    pub origin: Origin,
}

impl Grant {
    /// Whether it knows its plugin by name alone.
    pub fn is_unbound(&self) -> bool {
        self.path.is_none() && self.sha256.is_none()
    }
}

impl GrantsFile {
    /// The file in a playbook's folder, if there is one.
    pub fn beside(folder: &Path) -> Result<Self> {
        let path = std::path::absolute(folder.join(FILE_NAME)).map_err(Diagnostic::new)?;
        if path.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
            return Ok(Self { path, ..Self::default() });
        }
        // Passing it over, as Ansible does such an `ansible.cfg`, would lift its ceilings.
        let is_open = |path: &&Path| path.metadata().is_ok_and(|found| found.mode() & ANYONE_WRITES != 0);
        if let Some(open) = path.ancestors().take(2).find(is_open) {
            let cause = format!("{} is not trusted: anyone can write to {}", path.display(), open.display());
            return Err(
                Diagnostic::new(cause).hint("run `chmod o-w` on that, or name the file with --grants")
            );
        }
        Self::read(&path)
    }

    pub fn read(path: &Path) -> Result<Self> {
        let unreadable = |error| Diagnostic::new(format!("can't read {}: {error}", path.display()));
        let mut text = String::new();
        let file = std::fs::File::open(path).map_err(unreadable)?;
        if file.take(LARGEST_FILE).read_to_string(&mut text).map_err(unreadable)? as u64 == LARGEST_FILE {
            return Err(Diagnostic::new(format!("{} is over {} MiB", path.display(), LARGEST_FILE >> 20)));
        }
        Self::parse(&std::path::absolute(path).map_err(unreadable)?, text)
    }

    pub fn parse(path: &Path, text: String) -> Result<Self> {
        let origin = Origin::new(path, text, Author::Operator);
        let source = TomlSource::new(&origin);
        let document = source.document()?;
        source.check_keys(&document, &["plugins", "roles"])?;
        let mut file = Self { path: path.to_owned(), ..Self::default() };
        for (key, tables) in &document {
            for (name, table) in source.table(tables, &format!("[{}.NAME]", key.get_ref()))? {
                let table = source.table(table, &format!("[{}.NAME]", key.get_ref()))?;
                let (name, origin) = (name.get_ref().to_string(), source.origin(name.span()));
                if key.get_ref() == "roles" {
                    file.roles.push(ceiling(&source, table, name, origin)?);
                } else {
                    file.add(file.grant(&source, table, name, origin)?)?;
                }
            }
        }
        Ok(file)
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// The grant that binds to a package's file or, failing that, to its digest alone.
    pub fn find(&self, path: &Path, digest: &str) -> Option<&Grant> {
        let path = real_path(path).ok();
        let by_path = self.plugins.iter().find(|grant| grant.path.is_some() && grant.path == path);
        let by_digest = |grant: &&Grant| grant.path.is_none() && grant.sha256.as_deref() == Some(digest);
        by_path.or_else(|| self.plugins.iter().find(by_digest))
    }

    /// A package's path as the file would spell it.
    pub fn spelling(&self, package: &Path) -> String {
        let absolute = std::path::absolute(package).unwrap_or_else(|_| package.to_owned());
        absolute.strip_prefix(self.folder()).unwrap_or(&absolute).display().to_string()
    }

    /// Where a line goes that widens a table, such as `plugins` and `motd`.
    pub fn remedy(&self, section: &str, name: &str, terms: &Terms, side: Side) -> Remedy {
        let is_bare = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'));
        let name = if is_bare && section != "roles" { name.to_owned() } else { quoted(name) };
        Remedy {
            lead: format!("to allow it, put this in {}:\n  [{section}.{name}]", self.path.display()),
            side_is_named: side == Side::Controller,
            written: terms.allowed(side),
        }
    }

    fn add(&mut self, grant: Grant) -> Result<()> {
        let is_same = |other: &&Grant| match (&grant.path, &grant.sha256) {
            (Some(_), _) => other.path == grant.path,
            (None, Some(_)) => other.path.is_none() && other.sha256 == grant.sha256,
            (None, None) => false,
        };
        if let Some(other) = self.plugins.iter().find(is_same) {
            let cause = format!("'{}' and '{}' are grants for the same package", other.name, grant.name);
            return Err(Diagnostic::new(cause).at(&grant.origin).hint("make them one"));
        }
        self.plugins.push(grant);
        Ok(())
    }

    fn grant(&self, source: &TomlSource, table: &DeTable, name: String, origin: Origin) -> Result<Grant> {
        let terms = Terms::read(source, table, &["path", "sha256", "native"], true)?;
        let text = |key| table.get(key).map(|value| source.read::<String>(value)).transpose();
        let path = text("path")?.map(|path| real_path(&self.folder().join(path))).transpose();
        let path = path.map_err(|error| Diagnostic::new(error).during("'path'").at(&origin))?;
        let sha256 = text("sha256")?.map(|digest| digest.to_lowercase());
        let is_digest = |text: &String| text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        if !sha256.as_ref().is_none_or(is_digest) {
            let cause = Diagnostic::new("'sha256' must be 64 hexadecimal digits").at(&origin);
            return Err(cause.hint("`drover plugin grant FILE` writes it"));
        }
        let native = table.get("native").map_or(Ok(false), |value| source.read(value))?;
        Ok(Grant { name, path, sha256, native, terms, origin })
    }
}

fn ceiling(source: &TomlSource, table: &DeTable, name: String, origin: Origin) -> Result<Grant> {
    let is_dotted =
        table.iter().any(|(key, value)| key.get_ref() != "controller" && value.get_ref().is_table());
    let terms = Terms::read(source, table, &[], false).map_err(|error| match is_dotted {
        true => error.hint("put a name that has a dot in quotes: [roles.\"acme.nginx\"]"),
        false => error,
    })?;
    let refuse = |cause: String, hint: &str| Err(Diagnostic::new(cause).at(&origin).hint(hint));
    if terms.sides().any(|lists| lists.has_all(Capability::Exec)) {
        return refuse(
            "a ceiling can't have exec = [\"*\"], which bounds nothing".into(),
            "name the programs",
        );
    }
    if let Some(entry) = terms.entries().find(|entry| entry.starts_with('$')) {
        let reason = if entry == PROJECT { "it depends on the task" } else { "the role chooses its value" };
        return refuse(format!("a ceiling can't have \"{entry}\": {reason}"), "name the path");
    }
    if name.is_empty() {
        return refuse("a ceiling needs its role's name".into(), "write [roles.\"NAME\"]");
    }
    Ok(Grant { name, path: None, sha256: None, native: false, terms, origin })
}
