//! Installs roles, with those that they depend on.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use drover_document::Loader;
use drover_value::{Author, Diagnostic, Result, Value};

use crate::lock::Pin;
use crate::requirements::RoleOrigin;
use crate::server::GALAXY;
use crate::source::Obtained;
use crate::tree::{self, Staging};
use crate::{Installer, Lock, RoleRequirement, archive, version};

/// Where Ansible keeps the installed version too.
const RECEIPT: &str = "meta/.galaxy_install_info";
const MOST_ROLES: usize = 2000;

struct Pending {
    role: RoleRequirement,
    is_dependency: bool,
    may_be_local: bool,
}

/// Each role in the folder, with its version if that is known.
pub fn installed_roles(folder: &Path, loader: &Loader) -> Vec<(String, Option<String>)> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let roles = paths.filter(|path| meta_file(path, "main").is_some() || path.join("tasks").is_dir());
    let mut roles =
        Vec::from_iter(roles.filter_map(|path| {
            Some((path.file_name()?.to_str()?.to_owned(), installed_version(&path, loader)))
        }));
    roles.sort();
    roles
}

fn installed_version(role: &Path, loader: &Loader) -> Option<String> {
    let receipt = loader.load_mapping(&role.join(RECEIPT), &Author::Operator).ok()?;
    receipt.get("version").filter(|version| version.is_truthy()).map(Value::to_string)
}

fn meta_file(role: &Path, name: &str) -> Option<PathBuf> {
    ["yml", "yaml"]
        .into_iter()
        .map(|ending| role.join(format!("meta/{name}.{ending}")))
        .find(|path| path.is_file())
}

impl Installer<'_> {
    /// Nothing is installed unless all of them can be.
    pub fn install_roles(
        &self,
        roles: &[RoleRequirement],
        destination: &Path,
        lock: &mut Lock,
    ) -> Result<()> {
        let staging = Staging::within(destination)?;
        let wanted =
            |role: &RoleRequirement| Pending { role: role.clone(), is_dependency: false, may_be_local: true };
        let (mut queue, mut pins, mut prepared) =
            (VecDeque::from_iter(roles.iter().map(wanted)), Vec::<Pin>::new(), Vec::new());
        while let Some(pending) = queue.pop_front() {
            let name = &pending.role.name;
            if let Some(first) = pins.iter().find(|pin| pin.name == *name) {
                self.warn_of_other_version(
                    &pending.role,
                    first.version.as_deref(),
                    "what was required first",
                );
                continue;
            } else if pins.len() == MOST_ROLES {
                return Err(Diagnostic::new(format!(
                    "with their dependencies, there are over {MOST_ROLES} roles"
                )));
            }
            let during = |cause: Diagnostic| cause.during(format_args!("can't install the role {name}"));
            let (pin, folder) = self.prepare_role(&pending, destination, &staging, lock).map_err(during)?;
            self.manner.check_lock(&pin, &lock.roles)?;
            let may_be_local =
                matches!(&pending.role.origin, RoleOrigin::Elsewhere(source) if source.is_local());
            let dependencies =
                self.dependencies(folder.as_ref().unwrap_or(&destination.join(name))).map_err(during)?;
            queue.extend(dependencies.into_iter().map(|role| Pending {
                role,
                is_dependency: true,
                may_be_local,
            }));
            prepared.extend(folder.map(|folder| (folder, pin.clone())));
            pins.push(pin);
        }
        for (folder, Pin { name, version, .. }) in prepared {
            staging.install(&folder, &destination.join(&name))?;
            let version = version.map(|version| format!(" ({version})")).unwrap_or_default();
            self.watcher.say(&format!("- {name}{version} was installed successfully"));
        }
        pins.extend(
            lock.roles
                .iter()
                .filter(|old| !self.manner.with_dependencies && pins.iter().all(|new| new.name != old.name))
                .cloned()
                .collect::<Vec<_>>(),
        );
        pins.sort_by(|one, other| one.name.cmp(&other.name));
        lock.roles = pins;
        Ok(())
    }

    fn warn_of_other_version(&self, role: &RoleRequirement, present: Option<&str>, what: &str) {
        if let Some(wanted) = role.version.as_ref().filter(|wanted| Some(wanted.as_str()) != present) {
            let present = present.unwrap_or("of no version");
            self.watcher.warn(Diagnostic::new(format!(
                "{} ({wanted}) is passed over for {what} ({present})",
                role.name
            )));
        }
    }

    /// There is no folder for one that is installed already.
    fn prepare_role(
        &self,
        pending: &Pending,
        destination: &Path,
        staging: &Staging,
        lock: &Lock,
    ) -> Result<(Pin, Option<PathBuf>)> {
        let (role, home) = (&pending.role, destination.join(&pending.role.name));
        let source = match &role.origin {
            RoleOrigin::Galaxy(name) if *name == role.name => GALAXY.to_owned(),
            RoleOrigin::Galaxy(name) => format!("{GALAXY}:{name}"),
            RoleOrigin::Elsewhere(source) => source.describe(),
        };
        let is_meant = |pin: &&Pin| {
            pin.name == role.name
                && pin.source == source
                && (role.version.is_none() || pin.version == role.version)
        };
        let pinned = lock.roles.iter().find(is_meant).filter(|_| !self.manner.upgrade);
        let mut pin = Pin {
            name: role.name.clone(),
            source: source.clone(),
            version: role.version.clone(),
            ..Pin::default()
        };
        // Without a receipt it may be the operator's own work.
        let is_upgraded = self.manner.upgrade && home.join(RECEIPT).exists();
        if home.exists() && !self.manner.replaces(pending.is_dependency) && !is_upgraded {
            pin.version = installed_version(&home, self.loader);
            self.warn_of_other_version(
                role,
                pin.version.as_deref(),
                "what is installed, which --force would replace",
            );
            self.watcher.say(&format!("- {} is already installed, skipping.", role.name));
            return Ok((self.kept(pin, pinned, &home)?, None));
        }
        let obtained = match &role.origin {
            RoleOrigin::Elsewhere(source) => source.obtain(
                self,
                staging,
                pinned.and_then(|pin| pin.commit.as_deref()),
                pending.may_be_local,
            )?,
            RoleOrigin::Galaxy(name) => {
                let (version, obtained) = self.download_role(
                    name,
                    role.version.as_ref().or(pinned.and_then(|pin| pin.version.as_ref())),
                    staging,
                )?;
                pin.version = Some(version);
                obtained
            }
        };
        let folder = staging.place();
        tree::copy(&root_of_role(&obtained.folder)?, &folder, obtained.is_live, &|_| true)?;
        (pin.commit, pin.sha256) =
            (obtained.commit, Some(tree::digest(&folder)?).filter(|_| !obtained.is_live));
        pin.check_against(pinned)?;
        let receipt =
            format!("version: {}\n", serde_json::Value::from(pin.version.clone().unwrap_or_default()));
        std::fs::write(folder.join(RECEIPT), receipt).map_err(|error| tree::cannot_write(&folder, error))?;
        Ok((pin, Some(folder)))
    }

    /// Without a version it takes the latest, or else the repository's branch.
    fn download_role(
        &self,
        name: &str,
        wanted: Option<&String>,
        staging: &Staging,
    ) -> Result<(String, Obtained)> {
        let (owner, short) =
            name.rsplit_once('.').ok_or_else(|| Diagnostic::new("a role on Galaxy is named OWNER.NAME"))?;
        let mut servers = self.servers.iter().filter(|_| !self.manner.offline);
        let found = servers.find_map(|server| {
            server.role(owner, short).map(|found| found.map(|found| (server, found))).transpose()
        });
        let (server, (role, versions)) =
            found.transpose()?.ok_or_else(|| Diagnostic::new("no server has it"))?;
        let branch = role.github_branch.filter(|branch| !branch.is_empty()).unwrap_or("master".into());
        let latest = versions.iter().max_by_key(|listed| version::parse(listed.name.trim_start_matches('v')));
        let version = wanted.or(latest.map(|latest| &latest.name)).unwrap_or(&branch);
        let listed = versions.iter().find(|listed| listed.name == *version);
        if listed.is_none() && !versions.is_empty() && *version != branch {
            return Err(Diagnostic::new(format!("it has no version {version}"))
                .suggest(version, versions.iter().map(|listed| &listed.name)));
        }
        let on_github = role.github_user.zip(role.github_repo).map(|(user, repository)| {
            format!("https://github.com/{user}/{repository}/archive/{version}.tar.gz")
        });
        let url = listed.and_then(|listed| listed.download_url.clone()).or(on_github);
        let url = url.ok_or_else(|| Diagnostic::new("the server doesn't say where its archive is"))?;
        let folder = staging.folder()?;
        archive::unpack(server.download(&url, self.watcher)?.file, &folder, &crate::web::shown(&url))?;
        Ok((version.clone(), Obtained { folder, commit: None, is_live: false }))
    }

    /// One with a bare name is the project's own, and one with two dots is in a collection.
    fn dependencies(&self, role: &Path) -> Result<Vec<RoleRequirement>> {
        let load = |name| {
            meta_file(role, name)
                .filter(|_| self.manner.with_dependencies)
                .map(|path| self.loader.load(&path, &Author::Operator))
        };
        let (main, more) = (
            load("main").transpose()?.unwrap_or_default(),
            load("requirements").transpose()?.unwrap_or_default(),
        );
        let listed = [
            main.as_map().and_then(|main| main.get("dependencies")),
            more.as_map().map_or(Some(&more), |more| more.get("roles")),
        ];
        let is_path = |entry: &&Value| {
            let name = entry
                .as_map()
                .map_or(Some(*entry), |entry| entry.get("src").or(entry.get("role")).or(entry.get("name")));
            name.and_then(Value::as_str).is_some_and(|name| {
                name.contains("{{") || name.contains('/') && !name.contains(':') && !name.contains(".tar")
            })
        };
        let entries =
            listed.into_iter().flatten().filter_map(Value::as_list).flatten().filter(|entry| !is_path(entry));
        let mut roles: Vec<_> =
            entries.map(|entry| RoleRequirement::read(entry, false)).collect::<Result<_>>()?;
        roles.retain(
            |role| !matches!(&role.origin, RoleOrigin::Galaxy(name) if name.matches('.').count() != 1),
        );
        Ok(roles)
    }
}

/// An archive usually has the role in a folder of its own.
fn root_of_role(folder: &Path) -> Result<PathBuf> {
    let below = folder
        .read_dir()
        .map_err(Diagnostic::new)?
        .flatten()
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    let candidates = [folder.to_owned()].into_iter().chain(below.map(|entry| entry.path()));
    let root = candidates.filter(|path| meta_file(path, "main").is_some()).min();
    root.ok_or_else(|| Diagnostic::new("it has no meta/main.yml, so it is not a role"))
}
