//! Where a role or collection comes from, if not from a Galaxy server.

use std::fs::File;
use std::path::PathBuf;

use drover_value::{Diagnostic, Result};

use crate::tree::Staging;
use crate::web::{Call, shown};
use crate::{Installer, archive, git};

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// The URL may end in `#FOLDER`.
    Git {
        url: String,
        version: Option<String>,
    },
    Url(String),
    /// An archive or a folder.
    Local(PathBuf),
}

pub struct Obtained {
    pub folder: PathBuf,
    pub commit: Option<String>,
    /// Whether it is a folder of the operator's own, which is not pinned.
    pub is_live: bool,
}

impl Source {
    /// None for a name on Galaxy.
    pub fn guess(text: &str, version: Option<String>) -> Option<Self> {
        let is_web = ["http://", "https://"].iter().any(|scheme| text.starts_with(scheme));
        match (text.strip_prefix("git+"), text.strip_prefix("file://")) {
            (Some(url), _) => Some(Self::Git { url: url.into(), version }),
            _ if text.starts_with("git@") || is_web && text.ends_with(".git") => {
                Some(Self::Git { url: text.into(), version })
            }
            (_, Some(path)) => Some(Self::local(path)),
            _ if text.contains("://") => Some(Self::Url(text.into())),
            _ => (text.contains('/') || text.starts_with('.') || std::path::Path::new(text).is_file())
                .then(|| Self::local(text)),
        }
    }

    pub fn local(path: &str) -> Self {
        let in_home = path.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        Self::Local(in_home.unwrap_or_else(|| path.into()))
    }

    /// As the lock file and messages have it.
    pub fn describe(&self) -> String {
        match self {
            Self::Git { url, version } => {
                format!("git+{},{}", shown(url), version.as_deref().unwrap_or("HEAD"))
            }
            Self::Url(url) => shown(url),
            Self::Local(path) => path.display().to_string(),
        }
    }

    /// What is on this machine may name more that is. A stranger's dependency may not.
    pub fn is_local(&self) -> bool {
        match self {
            Self::Git { url, .. } => url.starts_with("file://") || !url.contains(':'),
            Self::Url(_) => false,
            Self::Local(_) => true,
        }
    }

    pub fn obtain(
        &self,
        installer: &Installer,
        staging: &Staging,
        pinned_commit: Option<&str>,
        may_be_local: bool,
    ) -> Result<Obtained> {
        if self.is_local() && !may_be_local {
            let cause = format!(
                "{} is refused: a dependency of what was downloaded can't be on this machine",
                self.describe()
            );
            return Err(Diagnostic::new(cause).hint("if you want it, list it yourself and use --no-deps"));
        }
        if installer.manner.offline && !self.is_local() {
            return Err(Diagnostic::new(format!("{} can't be had under --offline", self.describe())));
        }
        let unreadable = |error| Diagnostic::new(format!("can't read {}: {error}", self.describe()));
        let mut obtained = Obtained { folder: staging.folder()?, commit: None, is_live: false };
        match self {
            Self::Git { url, version } => {
                let (url, part) = url.split_once('#').unwrap_or((url, ""));
                let version = pinned_commit.or(version.as_deref());
                obtained.commit = Some(git::check_out(url, version, &obtained.folder, may_be_local)?);
                let inner =
                    obtained.folder.join(part.trim_matches('/')).canonicalize().map_err(unreadable)?;
                if !inner.starts_with(&obtained.folder) {
                    return Err(Diagnostic::new(format!("the folder {part:?} leads out of its repository")));
                }
                obtained.folder = inner;
            }
            Self::Url(url) => {
                let download = installer.web.download(&Call::get(url), installer.watcher)?;
                archive::unpack(download.file, &obtained.folder, &self.describe())?;
            }
            Self::Local(path) if path.is_dir() => {
                (obtained.folder, obtained.is_live) = (path.canonicalize().map_err(unreadable)?, true);
            }
            Self::Local(path) => {
                archive::unpack(File::open(path).map_err(unreadable)?, &obtained.folder, &self.describe())?
            }
        }
        Ok(obtained)
    }
}
