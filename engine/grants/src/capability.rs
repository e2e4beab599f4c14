//! The things that can be granted, and how each is spelt.

use std::collections::BTreeMap;

use drover_value::{Diagnostic, Result};
use serde::{Deserialize, Serialize};

use crate::quoted;

pub const ANY: &str = "*";

/// Stands for the folders in which the task's files are looked for.
pub const PROJECT: &str = "$PROJECT";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Capability {
    Read,
    Write,
    Exec,
    Net,
    Env,
    Vars,
    Ini,
    Look,
}

/// A capability that is left out differs from an empty list only where a default applies.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lists(pub BTreeMap<Capability, Vec<String>>);

impl Capability {
    pub const ALL: [Self; 8] =
        [Self::Read, Self::Write, Self::Exec, Self::Net, Self::Env, Self::Vars, Self::Ini, Self::Look];

    pub fn key(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Write => "write",
            Self::Exec => "exec",
            Self::Net => "net",
            Self::Env => "env",
            Self::Vars => "vars",
            Self::Ini => "ini",
            Self::Look => "look",
        }
    }

    pub fn verb(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Write => "write",
            Self::Exec => "run",
            Self::Net => "connect to",
            Self::Env => "read the environment variable",
            Self::Vars => "use the variable",
            Self::Ini => "read the setting",
            Self::Look => "look at",
        }
    }

    pub fn is_for_files(self) -> bool {
        matches!(self, Self::Read | Self::Write | Self::Look)
    }

    /// The entry that allows all of it.
    pub fn everything(self) -> &'static str {
        if self.is_for_files() { "/" } else { ANY }
    }

    /// Checks an entry of a list, and gives its usual spelling.
    pub fn entry(self, text: &str) -> Result<String> {
        if text == ANY {
            return Ok(self.everything().to_owned());
        }
        let is_path = text.starts_with(['/', '~']) && !text.contains('*');
        let (fits, hint) = match self {
            Self::Read | Self::Write | Self::Look => (
                is_path || text.strip_prefix('$').is_some_and(is_name),
                "write an absolute path, which covers all below it, or a parameter such as \"$dest\"",
            ),
            Self::Exec => (
                is_path || !text.is_empty() && !text.contains(['/', '*', '$', ' ']),
                "write a program's absolute path or its name, with no arguments, or \"*\"",
            ),
            Self::Net => (is_endpoint(text), "write HOST:PORT, such as \"api.example.com:443\""),
            Self::Env | Self::Vars | Self::Ini => {
                (!text.is_empty() && glob::Pattern::new(text).is_ok(), "write a name, in which * is any text")
            }
        };
        if !fits || text.contains(char::is_control) {
            return Err(Diagnostic::new(format!("{text:?} can't be in '{}'", self.key())).hint(hint));
        }
        Ok(text.to_owned())
    }

    /// Whether an entry covers a name. Files and programs are for [`Reach`](crate::Reach).
    pub(crate) fn covers(self, entry: &str, name: &str) -> bool {
        // Brackets hold an IPv6 address, not a class of characters.
        let plain = |text: &str| text.replace(['[', ']'], "").to_lowercase();
        let matches = |entry: &str, name: &str| glob::Pattern::new(entry).is_ok_and(|all| all.matches(name));
        entry == ANY
            || if self == Self::Net { matches(&plain(entry), &plain(name)) } else { matches(entry, name) }
    }
}

/// Whether a manifest may name a plugin or a parameter so.
pub fn is_name(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'))
}

fn is_endpoint(text: &str) -> bool {
    text.rsplit_once(':').is_some_and(|(host, port)| {
        !host.is_empty() && !host.contains(['/', ' ']) && (port == ANY || port.parse::<u16>().is_ok())
    })
}

impl Lists {
    pub fn get(&self, capability: Capability) -> &[String] {
        self.0.get(&capability).map_or(&[], Vec::as_slice)
    }

    pub fn add(&mut self, capability: Capability, entries: impl IntoIterator<Item = impl Into<String>>) {
        self.0.entry(capability).or_default().extend(entries.into_iter().map(Into::into));
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(capability, entries)| self.add(*capability, entries));
    }

    /// Sorts each list, and leaves out what another of its entries makes needless.
    pub fn tidy(&mut self) {
        for (capability, entries) in &mut self.0 {
            if entries.iter().any(|entry| entry == capability.everything()) {
                *entries = vec![capability.everything().to_owned()];
            }
            entries.sort();
            entries.dedup();
        }
    }

    pub fn has_all(&self, capability: Capability) -> bool {
        self.get(capability).iter().any(|entry| entry == capability.everything())
    }

    pub fn covers(&self, capability: Capability, name: &str) -> bool {
        self.get(capability).iter().any(|entry| capability.covers(entry, name))
    }

    /// As TOML: `read = ["/etc"]`.
    pub fn line(&self, capability: Capability) -> String {
        let entries: Vec<_> = self.get(capability).iter().map(|entry| quoted(entry)).collect();
        format!("{} = [{}]", capability.key(), entries.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::Capability::{Net, Vars};

    #[test]
    fn patterns_cover_whole_names() {
        let cases = [
            (Vars, "acme_*", "acme_token", true),
            (Vars, "acme_*", "my_acme_token", false),
            (Vars, "acme", "ACME", false),
            (Net, "api.example.com:443", "API.example.com:443", true),
            (Net, "api.example.com:443", "api.example.com:4430", false),
            (Net, "*.example.com:*", "a.example.com:80", true),
            (Net, "*.example.com:*", "example.com.example.org:80", false),
            (Net, "[::1]:80", "[::1]:80", true),
            (Net, "[::1]:80", "1:80", false),
        ];
        for (capability, entry, name, expected) in cases {
            assert_eq!(capability.covers(entry, name), expected, "{entry} {name}");
        }
    }
}
