//! A plugin's folder.

use std::fs;
use std::path::{Path, PathBuf};

use drover_plugin::Manifest;
use drover_value::{Diagnostic, Result};

use crate::{Language, component, sdk};

const MANIFEST: &str = "plugin.toml";

/// A component that its author built with no SDK, and that only lacks its manifest.
const PREBUILT: &str = "component.wasm";

pub struct Project {
    /// Absolute.
    pub folder: PathBuf,
    /// None for a prebuilt component.
    language: Option<Language>,
}

impl Project {
    pub fn open(folder: &Path) -> Result<Self> {
        let refuse = |lack: &str| {
            Diagnostic::new(format!("{} has no {lack}", folder.display()))
                .hint("name a plugin's folder, such as one that `drover plugin new` made")
        };
        let real = folder.canonicalize().ok().filter(|real| real.join(MANIFEST).is_file());
        let real = real.ok_or_else(|| refuse(MANIFEST))?;
        if real.join(PREBUILT).is_file() {
            return Ok(Self { folder: real, language: None });
        }
        let is_here = |language: &Language| language.markers().iter().any(|name| real.join(name).is_file());
        match Vec::from_iter(Language::ALL.into_iter().filter(is_here))[..] {
            [language] => Ok(Self { folder: real, language: Some(language) }),
            [first, second, ..] => {
                let cause = format!("{} has plugins in both {first} and {second}", folder.display());
                Err(Diagnostic::new(cause).hint("give each language a folder of its own"))
            }
            [] => {
                let markers = Language::ALL.map(|language| language.markers().join(", ")).join(", ");
                Err(refuse(&format!("source: none of {markers} and {PREBUILT}")))
            }
        }
    }

    /// The package is named after its folder.
    pub fn file_name(&self) -> String {
        format!("{}.wasm", self.folder.file_name().unwrap_or_default().to_string_lossy())
    }

    /// A package under that name would be taken for the source of every later build.
    pub fn check_output(&self, path: &Path) -> Result<()> {
        let folder = path.with_file_name(".").canonicalize();
        if path.ends_with(PREBUILT) && folder.is_ok_and(|folder| folder == self.folder) {
            let cause = format!("{PREBUILT} in a plugin's folder is the name of a source, not of a package");
            return Err(Diagnostic::new(cause).hint("give another name with -o"));
        }
        Ok(())
    }

    /// Where the SDK is unpacked, for compilers and editors.
    pub fn sdk_folder(&self) -> PathBuf {
        self.folder.join(".drover")
    }

    pub fn unpack_sdk(&self) -> Result<()> {
        sdk::unpack(&self.sdk_folder(), self.language)
    }

    /// The package, with its manifest inside. Compilers write their complaints to stderr.
    pub fn build(&self, cache: &Path) -> Result<Vec<u8>> {
        let path = self.folder.join(MANIFEST);
        let manifest = read(&path)?;
        // A Rust library may bring a part of the manifest. Any other is checked before the slow work.
        if self.language.is_some_and(|language| language != Language::Rust) {
            Manifest::from_text(&manifest, &path)?;
        }
        let code = match self.language {
            Some(language) => self.unpack_sdk().and_then(|()| language.build(self, cache))?,
            None => read(&self.folder.join(PREBUILT))?,
        };
        let package = component::with_manifest(code, &manifest);
        Manifest::from_component(&package, &path).map(|_| package)
    }
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(|error| Diagnostic::new(format!("can't read {}: {error}", path.display())))
}
