//! Runs modules in one agent.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_grants::Rights;
use drover_plugin::{Artifact, Attachment, Content, Log, Modes, Packed};
use drover_protocol::{Background, CHUNK_BYTES, Call, Job, Reply, Request};
use drover_value::{Map, Value, cbor};
use tokio::io::AsyncReadExt;
use tokio::sync::Mutex;

use crate::bootstrap::Greeting;
use crate::error::{Result, failed};
use crate::payloads::Payloads;
use crate::session::{Sender, Session, unwanted};

/// One call of a module's target half.
pub struct ModuleRequest {
    pub artifact: Arc<Artifact>,
    pub sources: Option<Packed>,
    pub name: String,
    pub arguments: Map,
    /// The arguments in which the target expands `~` and `$VARIABLES`.
    pub path_parameters: Vec<String>,
    pub modes: Modes,
    pub rights: Arc<Rights>,
    pub environment: Vec<(String, String)>,
    /// The working directory, if not the login's: for `local`, the playbook's folder.
    pub directory: Option<PathBuf>,
    pub attachments: Vec<Attachment>,
    pub background: Option<Background>,
}

pub struct Agent {
    pub session: Session,
    /// The keys of the packages that it has. The lock is held while one is being sent.
    packages: Mutex<HashSet<String>>,
    compress: bool,
}

enum Outcome {
    Ran(Map),
    Missing { reason: String },
}

/// What must be in the agent's cache.
#[derive(Clone, Copy)]
enum Need<'a> {
    Code(&'a Artifact),
    Sources(&'a Packed),
}

impl<'a> Need<'a> {
    fn key(self) -> &'a str {
        match self {
            Self::Code(artifact) => &artifact.key,
            Self::Sources(packed) => &packed.key,
        }
    }
}

impl Agent {
    pub fn new(greeting: Greeting, compress: bool) -> Self {
        let packages = Mutex::new(greeting.packages.into_iter().collect());
        Self { session: Session::new(greeting.link), packages, compress }
    }

    pub async fn run_module(
        &self,
        request: &ModuleRequest,
        payloads: &Payloads,
        log: &dyn Log,
    ) -> Result<Map> {
        self.provide(request, payloads).await?;
        if let Outcome::Ran(result) = self.call(request, log).await? {
            return Ok(result);
        }
        // The agent's copy was damaged or removed. The module never started, so it is safe to ask again.
        self.packages.lock().await.retain(|key| request.needs().all(|needed| needed.key() != key));
        self.provide(request, payloads).await?;
        match self.call(request, log).await? {
            Outcome::Ran(result) => Ok(result),
            Outcome::Missing { reason } => {
                Err(failed(format!("the agent could not load the module '{}': {reason}", request.name)))
            }
        }
    }

    async fn provide(&self, request: &ModuleRequest, payloads: &Payloads) -> Result<()> {
        let mut packages = self.packages.lock().await;
        for needed in Vec::from_iter(request.needs().filter(|needed| !packages.contains(needed.key()))) {
            let job = Job::Install { key: needed.key().to_owned(), compressed: self.compress };
            let mut exchange = self.session.start(job).await?;
            let sender = &exchange.sender;
            match (needed, self.compress) {
                (Need::Code(code), true) => {
                    send_bytes(sender, &payloads.compressed_package(code).await?).await?
                }
                (Need::Code(code), false) => send_file(sender, &code.path).await?,
                (Need::Sources(text), true) => {
                    send_bytes(sender, &payloads.compressed_sources(text).await?).await?
                }
                (Need::Sources(text), false) => send_bytes(sender, &text.bytes).await?,
            }
            match exchange.next().await? {
                Reply::Done => exchange.finish(),
                reply => return Err(unwanted(reply)),
            }
            packages.insert(needed.key().to_owned());
        }
        Ok(())
    }

    async fn call(&self, request: &ModuleRequest, log: &dyn Log) -> Result<Outcome> {
        let mut exchange = self.session.start(Job::Run(request.to_call().into())).await?;
        for attachment in &request.attachments {
            match &attachment.content {
                Content::Bytes(bytes) => send_bytes(&exchange.sender, bytes).await?,
                Content::File(path) => send_file(&exchange.sender, path).await?,
            }
        }
        let outcome = outcome(
            exchange
                .next_after_log(&request.rights, request.modes.live, &request.arguments.clone().into(), log)
                .await?,
        )?;
        exchange.finish();
        Ok(outcome)
    }
}

impl ModuleRequest {
    fn needs(&self) -> impl Iterator<Item = Need<'_>> {
        std::iter::once(Need::Code(&self.artifact)).chain(self.sources.iter().map(Need::Sources))
    }

    fn to_call(&self) -> Call {
        Call {
            package: self.artifact.key.clone(),
            sources: self.sources.as_ref().map(|packed| packed.key.clone()),
            name: self.name.clone(),
            arguments: cbor::encode(&Value::from(self.arguments.clone())),
            path_parameters: self.path_parameters.clone(),
            modes: self.modes,
            rights: self.rights.clone(),
            environment: self.environment.clone(),
            background: self.background.clone(),
            directory: self.directory.clone().map(PathBuf::into_os_string),
            attachments: self.attachments.iter().map(|attachment| attachment.name.clone()).collect(),
        }
    }
}

fn outcome(reply: Reply) -> Result<Outcome> {
    match reply {
        Reply::Result(bytes) => decode_result(&bytes).map(Outcome::Ran),
        Reply::Missing { reason } => Ok(Outcome::Missing { reason }),
        Reply::Failed { message, hint, denied: false } => {
            let mut result = Map::new().with("failed", true).with("msg", message);
            result.extend(hint.map(|hint| ("hint".into(), hint.into())));
            Ok(Outcome::Ran(result))
        }
        // A denial is no result, which a controller half could ignore.
        reply => Err(unwanted(reply)),
    }
}

fn decode_result(bytes: &[u8]) -> Result<Map> {
    let result =
        cbor::decode(bytes).map_err(|error| failed(format!("the module's result is not valid: {error}")))?;
    result.as_map().cloned().ok_or_else(|| failed("the module's result is not a mapping"))
}

async fn send_bytes(sender: &Sender, bytes: &[u8]) -> Result<()> {
    for chunk in bytes.chunks(CHUNK_BYTES) {
        sender.send(Request::Data(chunk.to_vec())).await?;
    }
    sender.send(Request::End).await
}

async fn send_file(sender: &Sender, path: &Path) -> Result<()> {
    let unreadable = |error| failed(format!("could not read {}: {error}", path.display()));
    let mut file = tokio::fs::File::open(path).await.map_err(unreadable)?;
    loop {
        let mut chunk = Vec::with_capacity(CHUNK_BYTES);
        match file.read_buf(&mut chunk).await.map_err(unreadable)? {
            0 => return sender.send(Request::End).await,
            _ => sender.send(Request::Data(chunk)).await?,
        }
    }
}
