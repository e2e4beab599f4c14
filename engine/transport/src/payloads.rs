//! What is sent to targets on first contact.

use std::collections::HashMap;
use std::io::{self, Read};
use std::sync::Arc;

use drover_plugin::{Artifact, Packed};
use flate2::Compression;
use flate2::read::GzEncoder;
use parking_lot::Mutex;
use tokio::sync::OnceCell;

use crate::error::{Result, failed};

/// The agent's executable.
#[derive(Clone, Copy)]
pub struct AgentImage {
    pub bytes: &'static [u8],
    /// Hexadecimal. It names the file in a target's cache.
    pub digest: &'static str,
    /// As Rust names it.
    pub target: &'static str,
}

impl AgentImage {
    /// As `uname -s` and `uname -m` name them.
    pub(crate) fn system_and_machine(&self) -> (&'static str, &'static str) {
        match self.target.split_once('-').unwrap_or_default() {
            ("aarch64", "apple-darwin") => ("Darwin", "arm64"),
            (machine, "apple-darwin") => ("Darwin", machine),
            (machine, _) => ("Linux", machine),
        }
    }
}

type Compressed = Arc<OnceCell<Arc<[u8]>>>;

/// Compresses each thing once, however many targets want it, and not at all if none does.
pub struct Payloads {
    pub agents: Vec<AgentImage>,
    packed: Mutex<HashMap<String, Compressed>>,
}

impl Payloads {
    pub fn new(agents: Vec<AgentImage>) -> Self {
        Self { agents, packed: Mutex::default() }
    }

    pub async fn compressed_agent(&self, agent: AgentImage) -> Result<Arc<[u8]>> {
        let packed = self.compressed(agent.digest, move || Ok(agent.bytes)).await;
        packed.map_err(|error| failed(format!("could not compress the agent: {error}")))
    }

    pub async fn compressed_package(&self, artifact: &Artifact) -> Result<Arc<[u8]>> {
        let path = artifact.path.clone();
        let packed = self.compressed(&artifact.key, move || std::fs::File::open(path)).await;
        packed.map_err(|error| failed(format!("could not read {}: {error}", artifact.path.display())))
    }

    pub async fn compressed_sources(&self, sources: &Packed) -> Result<Arc<[u8]>> {
        let bytes = sources.bytes.clone();
        let packed = self.compressed(&sources.key, move || Ok(io::Cursor::new(bytes))).await;
        packed.map_err(|error| failed(format!("could not compress a module's sources: {error}")))
    }

    async fn compressed<R: Read>(
        &self,
        key: &str,
        open: impl FnOnce() -> io::Result<R> + Send + 'static,
    ) -> io::Result<Arc<[u8]>> {
        let cell = Arc::clone(self.packed.lock().entry(key.to_owned()).or_default());
        let compress = move || {
            let mut packed = Vec::new();
            GzEncoder::new(open()?, Compression::new(3)).read_to_end(&mut packed)?;
            Ok(packed.into())
        };
        cell.get_or_try_init(|| async { tokio::task::spawn_blocking(compress).await? }).await.cloned()
    }
}
