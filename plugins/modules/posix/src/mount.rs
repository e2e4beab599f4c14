//! `mount`: an entry of fstab, and what is mounted at its path.

mod commands;
mod fstab;
mod table;

use drover_files::{Attributes, directory};
use drover_sdk::fs::{self, Links};
use drover_sdk::{Call, Context, Map, ModuleResult, Result, bail, error, target, warn};
use serde::Deserialize;

use self::fstab::{Entry, Fstab};

#[derive(Deserialize)]
pub struct Mount {
    path: String,
    state: State,
    src: Option<String>,
    fstype: Option<String>,
    opts: Option<String>,
    dump: String,
    passno: String,
    fstab: Option<String>,
    boot: bool,
    backup: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum State {
    Absent,
    AbsentFromFstab,
    Ephemeral,
    Mounted,
    Present,
    Remounted,
    Unmounted,
}

#[derive(Default)]
struct Outcome {
    changed: bool,
    backup: Option<String>,
}

/// The controller half. A parameter is secret always or never, so `opts_no_log` repeats `opts` in one that is.
pub fn hide_options(mut arguments: Map, _: &Call) -> Result<ModuleResult> {
    let secret = arguments.get("opts").filter(|_| arguments.is_set("opts_no_log")).cloned();
    arguments.extend(secret.map(|options| ("_secret", options)));
    target::finish_with("mount", &arguments, &[])
}

pub fn mount(mount: Mount, call: &Call) -> Result<ModuleResult> {
    if mount.path.is_empty() {
        return Err(error!("path can't be empty").hint("give the mount point, or `none` for swap"));
    }
    let outcome = match mount.state {
        State::Present => mount.fstab()?.with_entry(&mount.entry()?).save(mount.backup, call)?,
        State::AbsentFromFstab => mount.remove_entry(call)?,
        State::Absent => mount.remove(call)?,
        State::Mounted => mount.mount_lastingly(call)?,
        State::Ephemeral => change(call, || mount.mount_briefly())?,
        State::Remounted => change(call, || mount.refresh())?,
        State::Unmounted if table::is_mounted(&mount.path)? => change(call, || mount.unmount())?,
        State::Unmounted => Outcome::default(),
    };
    let mut result = ModuleResult::new()
        .changed(outcome.changed)
        .with("name", &mount.path)
        .with("opts", mount.options())
        .with("dump", &mount.dump)
        .with("passno", &mount.passno)
        .with("fstab", mount.fstab_path())
        .with("boot", if mount.boot { "yes" } else { "no" })
        .with("backup_file", outcome.backup.unwrap_or_default());
    result.extend(mount.src.map(|source| ("src", source)));
    result.extend(mount.fstype.map(|kind| ("fstype", kind)));
    Ok(result)
}

fn change(call: &Call, apply: impl FnOnce() -> Result<()>) -> Result<Outcome> {
    if !call.check_mode {
        apply()?;
    }
    Ok(Outcome { changed: true, backup: None })
}

impl Mount {
    fn fstab_path(&self) -> &str {
        self.fstab.as_deref().unwrap_or("/etc/fstab")
    }

    fn fstab(&self) -> Result<Fstab> {
        Fstab::read(self.fstab_path())
    }

    fn options(&self) -> String {
        let stated = self.opts.as_deref().filter(|options| !options.is_empty()).unwrap_or("defaults");
        if self.boot || self.state == State::Ephemeral {
            stated.to_owned()
        } else {
            format!("{stated},noauto")
        }
    }

    fn is_bind(&self) -> bool {
        self.options().split(',').any(|option| matches!(option, "bind" | "rbind"))
    }

    fn entry(&self) -> Result<Entry> {
        let [source, kind] = [&self.src, &self.fstype].map(|field| field.as_deref().unwrap_or_default());
        Entry::new([source, &self.path, kind, &self.options(), &self.dump, &self.passno])
    }

    fn remove_entry(&self, call: &Call) -> Result<Outcome> {
        self.fstab()?.without(&self.path, self.src.as_deref()).save(self.backup, call)
    }

    fn remove(&self, call: &Call) -> Result<Outcome> {
        let outcome = self.remove_entry(call)?;
        if outcome.changed && !call.check_mode {
            if table::is_mounted(&self.path)? {
                self.unmount()?;
            }
            if self.path.starts_with('/') && fs::find(&self.path, Links::Follow)?.is_some() {
                fs::remove_directory(&self.path).with_context(|| format!("Error rmdir {}", self.path))?;
            }
        }
        Ok(outcome)
    }

    fn unmount(&self) -> Result<()> {
        commands::unmount(&self.path).with_context(|| format!("Error unmounting {}", self.path))
    }

    fn refresh(&self) -> Result<()> {
        if self.options() == "defaults" {
            return commands::remount(self).with_context(|| format!("Error remounting {}", self.path));
        }
        // Mounting afresh would bring the options of fstab, not these.
        commands::remount_in_place(self).map_err(|cause| {
            let error = error!(
                "Options were specified with remounted, but the remount command failed. Failing in order to \
                 prevent an unexpected mount result. Try replacing this command with a \"state: unmounted\" \
                 followed by a \"state: mounted\" using the full desired mount options instead."
            );
            error.hint(cause.message().trim())
        })
    }

    fn mount_lastingly(&self, call: &Call) -> Result<Outcome> {
        let entry = self.entry()?;
        let fstab = self.fstab()?.with_entry(&entry);
        let bound = self.src.as_deref().filter(|_| self.is_bind());
        let is_mounted = table::is_mounted(&self.path)? && !table::is_other_folder(&self.path, bound);
        let changed = fstab.is_changed() || !is_mounted;
        if call.check_mode || !changed {
            return Ok(Outcome { changed, backup: None });
        }
        if is_mounted && fstab.had_other_source(&entry) {
            warn(format!("{} keeps its old source until it is unmounted.", self.path));
        }
        self.with_mount_point(|| {
            let saved = fstab.save(self.backup, call)?;
            let mounted = if is_mounted { commands::remount(self) } else { commands::mount(self) };
            if let Err(cause) = mounted {
                // An entry that doesn't mount could keep the machine from booting.
                fstab.restore(call)?;
                return Err(cause.context(format!("Error mounting {}", self.path)));
            }
            Ok(Outcome { changed, ..saved })
        })
    }

    fn mount_briefly(&self) -> Result<()> {
        let is_mounted = table::is_mounted(&self.path)?;
        if is_mounted && !table::has_source(&self.path, self.src.as_deref().unwrap_or_default())? {
            bail!(
                "Ephemeral mount point is already mounted with a different source than the specified one. \
                 Failing in order to prevent an unwanted unmount or override operation. Try replacing this \
                 command with a \"state: unmounted\" followed by a \"state: ephemeral\", or use a different \
                 destination path."
            );
        }
        self.with_mount_point(|| {
            let mounted = if is_mounted { commands::remount(self) } else { commands::mount(self) };
            mounted.with_context(|| format!("Error mounting {}", self.path))
        })
    }

    /// Makes the missing folders, and removes them again if `attempt` fails.
    fn with_mount_point<T>(&self, attempt: impl FnOnce() -> Result<T>) -> Result<T> {
        let missing = directory::missing(&self.path)?;
        directory::create_all(&self.path, &Attributes::default())
            .with_context(|| format!("Error making dir {}", self.path))?;
        attempt().inspect_err(|_| {
            for folder in missing.iter().rev() {
                fs::remove_directory(folder).ok();
            }
        })
    }
}
