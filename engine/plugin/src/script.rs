//! Plugins that are kept as source text or as a program, and that a bundled component runs.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::sync::{Arc, OnceLock};

use drover_value::{Diagnostic, Result};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use sha2::{Digest, Sha256};

use crate::{Bounded, Package};

pub struct Script {
    /// What runs it in the sandbox, or why nothing can.
    pub interpreter: Result<Arc<Package>>,
    /// What starts a module outside the sandbox.
    pub launcher: Arc<Package>,
    /// It is a program, which has no other way to run.
    pub is_program: bool,
    /// The program that runs it there, such as `python` or `bash`.
    pub language: Option<String>,
    /// The role under a ceiling that brought it.
    pub bounded: Option<Bounded>,
    pub sandboxed: Bundle,
    pub native: Bundle,
}

/// What `wit/source.wit` serves.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sources {
    pub entry: String,
    pub path: OsString,
    pub files: BTreeMap<String, ByteBuf>,
}

/// Sources that are gathered when they are first needed, since libraries may be large.
pub struct Bundle {
    gather: Box<dyn Fn() -> Result<Sources> + Send + Sync>,
    sources: OnceLock<Result<Arc<Sources>>>,
    packed: OnceLock<Packed>,
}

/// Sources as they travel, and the name that a target's cache knows them by.
#[derive(Clone)]
pub struct Packed {
    pub key: String,
    pub bytes: Arc<[u8]>,
}

impl Sources {
    pub fn unpack(bytes: &[u8]) -> Result<Self> {
        postcard::from_bytes(bytes).map_err(|error| Diagnostic::new(error).during("its sources are damaged"))
    }

    pub fn key(bytes: &[u8]) -> String {
        hex::encode(Sha256::new_with_prefix("sources").chain_update(bytes).finalize())
    }
}

impl Bundle {
    pub fn new(gather: impl Fn() -> Result<Sources> + Send + Sync + 'static) -> Self {
        Self { gather: Box::new(gather), sources: OnceLock::new(), packed: OnceLock::new() }
    }

    pub fn sources(&self) -> Result<Arc<Sources>> {
        self.sources.get_or_init(|| (self.gather)().map(Arc::new)).clone()
    }

    pub fn packed(&self) -> Result<Packed> {
        let sources = self.sources()?;
        let pack = || {
            let bytes = postcard::to_stdvec(&*sources).expect("text and bytes can be written");
            Packed { key: Sources::key(&bytes), bytes: bytes.into() }
        };
        Ok(self.packed.get_or_init(pack).clone())
    }
}
