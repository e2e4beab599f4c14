//! `drover galaxy install`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use drover_document::Loader;
use drover_galaxy::{
    CollectionRequirement, Installer, Lock, Manner, Requirements, RoleRequirement, Server, Watcher,
};
use drover_runner::Abort;
use drover_settings::Settings;
use drover_value::{Diagnostic, Result};

use super::{Content, Reporter, servers};
use crate::save::{Mode, save};

#[derive(Args)]
pub struct Flags {
    /// Names, archives, folders, URLs or git+URLs
    #[arg(required_unless_present = "requirements", conflicts_with = "requirements")]
    names: Vec<String>,
    /// A file that lists them. Its lock file is kept beside it
    #[arg(short, long = "requirements-file", alias = "role-file", value_name = "FILE")]
    requirements: Option<PathBuf>,
    /// Where they go [default: the first of roles_path or collections_path]
    #[arg(short, long, aliases = ["roles-path", "collections-path"], value_name = "DIR")]
    path: Option<PathBuf>,
    /// Replace those that are installed
    #[arg(short, long)]
    force: bool,
    /// Replace their dependencies too
    #[arg(long, conflicts_with = "no_deps")]
    force_with_deps: bool,
    /// Leave dependencies out
    #[arg(short, long)]
    no_deps: bool,
    /// Take the latest versions that fit, whatever is installed or pinned
    #[arg(short = 'U', long)]
    upgrade: bool,
    /// Fail unless the lock file pins all that is installed
    #[arg(long, requires = "requirements", conflicts_with = "upgrade")]
    locked: bool,
    /// Allow prereleases of collections
    #[arg(long)]
    pre: bool,
    /// Ask no server
    #[arg(long)]
    offline: bool,
    /// Install collections though a keyring is configured
    #[arg(long)]
    disable_gpg_verify: bool,

    #[command(flatten)]
    servers: servers::Flags,
}

pub fn run(flags: &Flags, content: Content, settings: &Settings, reporter: &Reporter) -> Result<(), Abort> {
    let loader = Loader::new(Arc::new(drop));
    let Requirements { roles, collections } = flags.requirements(content, &loader, reporter)?;
    let lock_path = flags.requirements.as_deref().map(Lock::beside);
    let old = lock_path.as_deref().map(Lock::read).transpose()?.unwrap_or_default();
    let installer = Installer {
        manner: flags.manner(),
        servers: flags.servers.servers(settings)?,
        other_server: &|url| Server::new(url, url, None, flags.servers.web(settings)),
        web: flags.servers.web(settings),
        loader: &loader,
        watcher: reporter,
    };
    let places = |configured: &[PathBuf], what: &str| {
        let paths = flags.path.clone().map_or(configured.to_vec(), |path| vec![path]);
        let first = paths.first().ok_or_else(|| {
            Diagnostic::new(format!("there is no folder for {what}")).hint("give one with -p")
        })?;
        reporter.is_verbose.then(|| reporter.say(&format!("Installing {what} to {}", first.display())));
        Result::<_>::Ok(paths)
    };
    let mut lock = old.clone();
    if !collections.is_empty() {
        flags.check_needs_no_signatures(settings)?;
        installer.install_collections(
            &collections,
            &places(&settings.collections_path, "collections")?,
            &mut lock,
        )?;
    }
    let outcome = match roles.is_empty() {
        true => Ok(()),
        false => installer.install_roles(&roles, &places(&settings.roles_path, "roles")?[0], &mut lock),
    };
    lock_path.iter().filter(|_| !flags.locked).for_each(|path| keep(&lock, &old, path, reporter));
    Ok(outcome?)
}

/// A project may be read-only, and is installed from all the same.
fn keep(lock: &Lock, old: &Lock, path: &Path, reporter: &Reporter) {
    if lock != old {
        let saved =
            save(path, lock.text().as_bytes(), if path.exists() { Mode::Kept } else { Mode::New(0o666) });
        saved.map_or_else(
            |cause| reporter.warn(cause),
            |()| reporter.say(&format!("Wrote {}", path.display())),
        );
    } else if path.exists() {
        reporter.say(&format!(
            "The versions are those that {} pins. --upgrade takes the latest.",
            path.display()
        ));
    }
}

impl Flags {
    fn manner(&self) -> Manner {
        let Self { force, upgrade, offline, locked, .. } = *self;
        let (force_dependencies, with_dependencies, prereleases) =
            (self.force_with_deps, !self.no_deps, self.pre);
        Manner { force, force_dependencies, with_dependencies, upgrade, prereleases, offline, locked }
    }

    fn requirements(&self, content: Content, loader: &Loader, reporter: &Reporter) -> Result<Requirements> {
        let mut wanted = self
            .requirements
            .as_ref()
            .map(|path| Requirements::read(path, loader))
            .transpose()?
            .unwrap_or_default();
        for name in &self.names {
            match content {
                Content::Collections => wanted.collections.push(CollectionRequirement::parse(name)?),
                _ => wanted.roles.push(RoleRequirement::parse(name)?),
            }
        }
        if content == Content::Collections {
            wanted.roles.clear();
        } else if (content == Content::Roles || self.path.is_some())
            && !std::mem::take(&mut wanted.collections).is_empty()
        {
            // As in Ansible, one folder is not taken for both.
            let warning =
                Diagnostic::new("The requirements' collections are not installed, only their roles.");
            (content == Content::Both).then(|| {
                reporter.warn(warning.hint("leave -p out, or use `galaxy collection install -r` too"))
            });
        }
        if wanted.roles.is_empty() && wanted.collections.is_empty() {
            reporter.say("Skipping install, no requirements found");
        }
        Ok(wanted)
    }

    fn check_needs_no_signatures(&self, settings: &Settings) -> Result<()> {
        if settings.galaxy.gpg_keyring.is_none()
            || settings.galaxy.disable_gpg_verify
            || self.disable_gpg_verify
        {
            return Ok(());
        }
        Err(Diagnostic::new("gpg_keyring is set, and drover doesn't verify signatures")
            .hint("to install without, use --disable-gpg-verify"))
    }
}
