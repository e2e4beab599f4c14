use drover_sdk::fs::{self, Links, Metadata};
use drover_sdk::{Context as _, Error, Result, Value, env, error, system};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::diff::Differences;
use crate::selinux::{self, Context};
use crate::{Mode, format_mode, inode_flags};

#[cfg(target_arch = "wasm32")]
const _: () = {
    const TEXT: &str = concat!("\0", include_str!("../parameters.toml"), "\0");

    #[unsafe(link_section = "drover-manifest")]
    #[used]
    static PARAMETER_GROUPS: [u8; TEXT.len()] = *TEXT.as_bytes().first_chunk().unwrap();
};

/// The parameters of the group `file_attributes`. What is `None` is left as it is.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, remote = "Self")]
pub struct Attributes {
    pub mode: Option<Value>,
    pub owner: Option<String>,
    pub group: Option<String>,
    #[serde(rename = "attributes")]
    pub flags: Option<String>,
    pub seuser: Option<String>,
    pub serole: Option<String>,
    pub setype: Option<String>,
    pub selevel: Option<String>,
    /// Whether the task turns it on. See [`Self::allows_unsafe_writes`].
    #[serde(skip)]
    pub unsafe_writes: bool,
    /// As the task has it. If it is left out, the target's environment decides.
    #[serde(rename = "unsafe_writes")]
    pub given_unsafe_writes: Option<bool>,
}

impl<'de> Deserialize<'de> for Attributes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let given = Self::deserialize(deserializer)?;
        Ok(Self { unsafe_writes: given.given_unsafe_writes == Some(true), ..given })
    }
}

impl Serialize for Attributes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

/// What must change for a file to have the attributes that a task asks for.
#[derive(Clone, Debug, Default)]
pub struct AttributeChanges {
    pub(crate) uid: Option<u32>,
    pub(crate) gid: Option<u32>,
    pub(crate) mode: Option<u32>,
    pub(crate) context: Option<Context>,
    flags: Option<u32>,
    pub differences: Differences,
}

impl Attributes {
    /// Compares them with a file's. A link stands for itself, and has no mode or flags.
    pub fn plan(&self, path: &str) -> Result<AttributeChanges> {
        self.plan_from(path, path, &fs::stat(path, Links::NoFollow)?)
    }

    /// Plans, and applies unless in check mode. Says whether anything differed, and adds that to
    /// `differences`.
    pub fn ensure(&self, path: &str, check_mode: bool, differences: &mut Differences) -> Result<bool> {
        let mut changes = self.plan(path)?;
        if !check_mode {
            changes.apply(path)?;
        }
        let changed = !changes.is_empty();
        differences.extend(changes.differences);
        Ok(changed)
    }

    /// Fails for an unknown owner or a malformed mode, so that nothing is made that can't be finished.
    pub fn check(&self) -> Result<()> {
        self.uid()?;
        self.gid()?;
        self.mode.as_ref().map(Mode::parse).transpose()?;
        self.flags.as_ref().map(|request| inode_flags::apply(request, 0)).transpose()?;
        Ok(())
    }

    /// These with another mode, as for the directories above a file.
    pub fn with_mode(&self, mode: Option<Value>) -> Self {
        Self { mode, ..self.clone() }
    }

    /// None of these, but with the same leave to write in place.
    pub fn cleared(&self) -> Self {
        let Self { unsafe_writes, given_unsafe_writes, .. } = *self;
        Self { unsafe_writes, given_unsafe_writes, ..Self::default() }
    }

    /// Whether the task, or else `ANSIBLE_UNSAFE_WRITES`, allows writing in place.
    pub fn allows_unsafe_writes(&self) -> bool {
        let is_on =
            |text: String| matches!(text.to_lowercase().as_str(), "1" | "on" | "t" | "true" | "y" | "yes");
        self.unsafe_writes
            || self.given_unsafe_writes.is_none() && env::get("ANSIBLE_UNSAFE_WRITES").is_some_and(is_on)
    }

    /// The plan for the file at `path`, as `current` describes it, which will be `final_path`.
    pub(crate) fn plan_from(
        &self,
        path: &str,
        final_path: &str,
        current: &Metadata,
    ) -> Result<AttributeChanges> {
        let mut changes = AttributeChanges {
            uid: self.uid()?.filter(|uid| *uid != current.uid),
            gid: self.gid()?.filter(|gid| *gid != current.gid),
            ..AttributeChanges::default()
        };
        if let Some(uid) = changes.uid {
            changes.differences.record("owner", current.uid, uid);
        }
        if let Some(gid) = changes.gid {
            changes.differences.record("group", current.gid, gid);
        }
        self.plan_context(path, final_path, &mut changes)?;
        if !current.is_symlink() {
            self.plan_mode(current, &mut changes)?;
            self.plan_flags(path, &mut changes)?;
        }
        Ok(changes)
    }

    fn plan_mode(&self, current: &Metadata, changes: &mut AttributeChanges) -> Result<()> {
        let Some(mode) = &self.mode else { return Ok(()) };
        let before = changes.mode_after_chown(current);
        let after = Mode::parse(mode)?.apply(before, current.is_directory(), system::identity().umask);
        if after != before {
            changes.mode = Some(after);
            changes.differences.record("mode", format_mode(before), format_mode(after));
        }
        Ok(())
    }

    fn plan_flags(&self, path: &str, changes: &mut AttributeChanges) -> Result<()> {
        let Some(request) = &self.flags else { return Ok(()) };
        let before = inode_flags::read(path);
        changes.flags = Some(inode_flags::apply(request, before)?).filter(|after| *after != before);
        if changes.flags.is_some() {
            let operator = if request.starts_with(['+', '-', '=']) { "" } else { "=" };
            changes.differences.record(
                "attributes",
                inode_flags::letters(before),
                format!("{operator}{request}"),
            );
        }
        Ok(())
    }

    fn plan_context(&self, path: &str, final_path: &str, changes: &mut AttributeChanges) -> Result<()> {
        let wanted = [&self.seuser, &self.serole, &self.setype, &self.selevel].map(Option::as_deref);
        if wanted.iter().any(Option::is_some)
            && let Some(before) = selinux::context(path)
        {
            let after = selinux::merge(&before, wanted, || selinux::default_context(final_path))?;
            if after != before {
                changes.differences.record("secontext", before, after.clone());
                changes.context = Some(after);
            }
        }
        Ok(())
    }

    fn uid(&self) -> Result<Option<u32>> {
        let Some(owner) = &self.owner else { return Ok(None) };
        let uid = match owner.parse() {
            Ok(uid) => Some(uid),
            Err(_) => system::user_by_name(owner)?.map(|user| user.uid),
        };
        uid.map(Some).with_context(|| format!("chown failed: failed to look up user {owner}"))
    }

    fn gid(&self) -> Result<Option<u32>> {
        let Some(group) = &self.group else { return Ok(None) };
        let gid = match group.parse() {
            Ok(gid) => Some(gid),
            Err(_) => system::group_by_name(group)?.map(|group| group.gid),
        };
        gid.map(Some).with_context(|| format!("chgrp failed: failed to look up group {group}"))
    }
}

impl AttributeChanges {
    pub fn is_empty(&self) -> bool {
        (self.uid, self.gid, self.mode, self.flags) == (None, None, None, None) && self.context.is_none()
    }

    /// Makes the changes, and forgets a context that the file system can't hold.
    pub fn apply(&mut self, path: &str) -> Result<()> {
        // An immutable file takes no other change, so that flag goes off first and comes on last.
        let unlocks = self.flags.is_some_and(|flags| flags & !inode_flags::read(path) == 0);
        if unlocks {
            self.apply_flags(path)?;
        }
        self.apply_access(path)?;
        if unlocks { Ok(()) } else { self.apply_flags(path) }
    }

    /// The context, the owner and the mode.
    pub(crate) fn apply_access(&mut self, path: &str) -> Result<()> {
        if let Some(context) = &self.context
            && !selinux::set_context(path, context)?
        {
            self.context = None;
        }
        if self.uid.is_some() || self.gid.is_some() {
            let verb = if self.uid.is_some() { "chown" } else { "chgrp" };
            fs::set_owner(path, self.uid, self.gid, Links::NoFollow)
                .context(format_args!("{verb} failed"))?;
        }
        if let Some(mode) = self.mode {
            fs::set_mode(path, mode).context("chmod failed")?;
        }
        Ok(())
    }

    pub(crate) fn apply_flags(&self, path: &str) -> Result<()> {
        let Some(flags) = self.flags else { return Ok(()) };
        fs::set_inode_flags(path, flags).map_err(|cause| -> Error {
            error!("chattr failed").with("details", format!("Error while setting attributes: {cause}"))
        })
    }

    /// A program that changes hands loses its setuid and setgid bits.
    pub(crate) fn mode_after_chown(&self, current: &Metadata) -> u32 {
        if current.is_directory() || (self.uid, self.gid) == (None, None) {
            return current.mode;
        }
        current.mode & if current.mode & 0o010 == 0 { !0o4000 } else { !0o6000 }
    }
}
