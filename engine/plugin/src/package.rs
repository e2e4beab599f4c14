use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use drover_value::{Diagnostic, Result};
use sha2::{Digest, Sha256};

use crate::{Bounded, Kind, Manifest, Script};

pub(crate) const BUILTIN: &str = "ansible.builtin";

const LARGEST_PACKAGE: u64 = 256 << 20;

/// One component or script, with its manifest.
pub struct Package {
    /// The file's stem.
    pub name: String,
    /// SHA-256 of the bytes, in hexadecimal. A script's covers the files of its own that it imports too.
    pub digest: String,
    pub bundled: bool,
    pub path: Option<PathBuf>,
    pub script: Option<Arc<Script>>,
    bytes: Cow<'static, [u8]>,
    index: Option<Index>,
    manifest: OnceLock<Manifest>,
}

/// What the build found in a bundled package's manifest, so that a run reads only the manifests of
/// the plugins that it uses.
#[derive(Clone, Copy, Debug)]
pub struct Index {
    pub collection: Option<&'static str>,
    /// In the manifest's order: each plugin's declared name, then its aliases.
    pub plugins: &'static [(Kind, &'static [&'static str])],
    pub precompiled: Option<Precompiled>,
}

/// The code that the build has compiled for its own platform.
#[derive(Clone, Copy, Debug)]
pub struct Precompiled {
    /// As an [`Artifact`](crate::Artifact)'s.
    pub key: &'static str,
    pub gzip: &'static [u8],
}

impl Package {
    /// A package that is part of the program. Its manifest is read now.
    pub fn bundled(name: &'static str, bytes: &'static [u8], digest: &'static str) -> Result<Self> {
        let manifest = Manifest::from_component(bytes, Path::new(name))?;
        Ok(Self { manifest: manifest.into(), ..Self::unread(name, bytes, digest) })
    }

    /// Like [`bundled`](Self::bundled), for a package whose manifest the build has read and checked.
    pub fn indexed(name: &'static str, bytes: &'static [u8], digest: &'static str, index: Index) -> Self {
        Self { index: Some(index), ..Self::unread(name, bytes, digest) }
    }

    fn unread(name: &str, bytes: &'static [u8], digest: &str) -> Self {
        Self {
            name: name.into(),
            digest: digest.into(),
            bundled: true,
            path: None,
            script: None,
            bytes: bytes.into(),
            index: None,
            manifest: OnceLock::new(),
        }
    }

    /// A third party's package. The bytes are read once, so the digest and manifest are those of the
    /// code that runs, whatever happens to the file.
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = read_limited(path).map_err(|error| {
            Diagnostic::new(format!("can't read the plugin package {}: {error}", path.display()))
        })?;
        let manifest = Manifest::from_component(&bytes, path)?;
        if manifest.collection.as_deref() == Some(BUILTIN) {
            return Err(Diagnostic::new(format!(
                "{} can't be in '{BUILTIN}': it is not bundled",
                path.display()
            ))
            .hint("remove 'collection' from its manifest, or name one of your own"));
        }
        if manifest.plugins.iter().any(|plugin| plugin.automatic) {
            return Err(Diagnostic::new(format!(
                "{} can't have a callback that is 'automatic'",
                path.display()
            ))
            .hint("remove that from its manifest, and name the callback in callbacks_enabled"));
        }
        Ok(Self {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            digest: hex::encode(Sha256::digest(&bytes)),
            bundled: false,
            path: Some(path.to_owned()),
            script: None,
            bytes: bytes.into(),
            index: None,
            manifest: manifest.into(),
        })
    }

    pub fn scripted(name: &str, path: &Path, digest: &str, script: Arc<Script>, manifest: Manifest) -> Self {
        let (path, script, manifest) = (Some(path.to_owned()), Some(script), manifest.into());
        Self { bundled: false, path, script, manifest, ..Self::unread(name, &[], digest) }
    }

    pub fn bounded(&self) -> Option<&Bounded> {
        self.script.as_ref()?.bounded.as_ref()
    }

    /// The component that runs it.
    pub fn code(&self) -> Result<&Self> {
        self.script.as_ref().map_or(Ok(self), |script| script.interpreter.as_deref().map_err(Clone::clone))
    }

    /// The code with that key as gzip, if the build has made it.
    pub fn precompiled(&self, key: &str) -> Option<&'static [u8]> {
        self.index?.precompiled.filter(|code| code.key == key).map(|code| code.gzip)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn manifest(&self) -> &Manifest {
        self.manifest.get_or_init(|| {
            Manifest::from_component(&self.bytes, Path::new(&self.name))
                .expect("the build has checked this manifest")
        })
    }

    pub fn has_modules(&self) -> bool {
        self.manifest().has_modules()
    }

    pub fn collection(&self) -> Option<&str> {
        let declared =
            self.index.map_or_else(|| self.manifest().collection.as_deref(), |index| index.collection);
        declared.or(self.bundled.then_some(BUILTIN))
    }

    /// As [`Index::plugins`].
    pub(crate) fn names(&self) -> Vec<(Kind, Vec<&str>)> {
        match self.index {
            Some(index) => index.plugins.iter().map(|(kind, names)| (*kind, names.to_vec())).collect(),
            None => {
                self.manifest().plugins.iter().map(|plugin| (plugin.kind, plugin.names().collect())).collect()
            }
        }
    }
}

fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > LARGEST_PACKAGE {
        return Err(io::Error::other(format!("it is larger than {} MiB", LARGEST_PACKAGE >> 20)));
    }
    let mut bytes = Vec::new();
    file.take(LARGEST_PACKAGE).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl fmt::Debug for Package {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Package")
            .field("name", &self.name)
            .field("path", &self.path)
            .finish_non_exhaustive()
    }
}
