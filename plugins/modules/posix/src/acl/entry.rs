//! The entry that a task names, whether in parts or as `entry`.

use drover_sdk::{Result, bail, error};
use serde::Deserialize;

use super::{Acl, State};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Group,
    Mask,
    Other,
    User,
}

pub struct Entry {
    pub is_default: bool,
    kind: Kind,
    entity: String,
    permissions: Option<String>,
}

impl Entry {
    pub fn from_arguments(arguments: &Acl) -> Result<Self> {
        let Acl { state, entity, etype, .. } = arguments;
        let permissions = arguments.permissions.clone().filter(|permissions| !permissions.is_empty());
        if let Some(text) = arguments.entry.as_deref().filter(|text| !text.is_empty()) {
            if etype.is_some() || !entity.is_empty() || permissions.is_some() {
                bail!("'entry' MUST NOT be set when 'entity', 'etype' or 'permissions' are set.");
            }
            return Self::parse(text, *state);
        }
        if *state == State::Absent && permissions.is_some() {
            bail!("'permissions' MUST NOT be set when 'state=absent'.");
        }
        if *state == State::Absent && entity.is_empty() {
            bail!("'entity' MUST be set when 'state=absent'.");
        }
        let Some(kind) = *etype else { bail!("'etype' MUST be set when 'state={}'.", state.name()) };
        Ok(Self { is_default: false, kind, entity: entity.clone(), permissions })
    }

    fn parse(text: &str, state: State) -> Result<Self> {
        let least = if state == State::Present { 3 } else { 2 };
        if !(least..=least + 1).contains(&text.split(':').count()) {
            let (most, state) = (least + 1, state.name());
            bail!("'entry' MUST have {least} or {most} sections divided by ':' when 'state={state}'.");
        }
        let is_default = text.starts_with(['d', 'D']);
        let mut parts = text.split(':').skip(is_default.into());
        let kind = match parts.next().and_then(|word| word.to_lowercase().chars().next()) {
            Some('g') => Kind::Group,
            Some('m') => Kind::Mask,
            Some('o') => Kind::Other,
            Some('u') => Kind::User,
            _ => return Err(error!("The entry '{text}' has no type").hint("use user, group, mask or other")),
        };
        let entity = parts.next().unwrap_or_default().to_owned();
        let permissions = parts.next().filter(|text| state == State::Present && !text.is_empty());
        Ok(Self { is_default, kind, entity, permissions: permissions.map(str::to_owned) })
    }

    pub fn posix_text(&self) -> String {
        let kind = match self.kind {
            Kind::Group => "group",
            Kind::Mask => "mask",
            Kind::Other => "other",
            Kind::User => "user",
        };
        match &self.permissions {
            Some(permissions) => format!("{kind}:{}:{permissions}", self.entity),
            None => format!("{kind}:{}", self.entity),
        }
    }

    /// Servers add `tcy` to any permissions, so an entry without them would never be found again.
    pub fn nfs_text(&self) -> String {
        let flag = if self.kind == Kind::Group { "g" } else { "" };
        let permissions = self.permissions.as_ref().map(|permissions| format!("{permissions}tcy"));
        format!("A:{flag}:{}:{}", self.entity, permissions.unwrap_or_default())
    }
}
