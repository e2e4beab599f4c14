//! Runs modules in one agent.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_grants::Rights;
use drover_plugin::{Artifact, Attachment, Content, Log, Modes, Packed, Platform};
use drover_protocol::frame::Id;
use drover_protocol::{Background, CHUNK_BYTES, Call, Job, Reply, Request};
use drover_value::{Map, Value, cbor};
use tokio::io::AsyncReadExt;
use tokio::sync::Mutex;

use crate::bootstrap::Greeting;
use crate::error::{Result, failed};
use crate::payloads::Payloads;
use crate::session::{Exchange, Sender, Session, unwanted};

pub type Compile = Box<dyn Fn(&Platform) -> drover_value::Result<Arc<Artifact>> + Send + Sync>;

/// One call of a module's target half.
pub struct ModuleRequest {
    /// Gives its code, once the agent is known. It may block.
    pub compile: Compile,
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
    platform: Platform,
    compress: bool,
}

pub enum Outcome {
    Ran(Map),
    NotRun { reason: String },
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
    pub fn new(Greeting { link, hello }: Greeting, compress: bool, patience_seconds: Option<u32>) -> Self {
        let packages = Mutex::new(hello.packages.into_iter().collect());
        Self { session: Session::new(link, patience_seconds), packages, platform: hello.platform, compress }
    }

    /// Sends the call behind whatever the agent lacks for it, and waits for no reply.
    pub async fn send(
        &self,
        request: &ModuleRequest,
        after: Option<Id>,
        payloads: &Payloads,
    ) -> Result<Exchange> {
        let code = (request.compile)(&self.platform)?;
        self.provide(&code, request, payloads).await?.into_iter().for_each(Exchange::finish);
        let exchange = self.session.start(Job::Run(Call { after, ..request.to_call(&code) }.into())).await?;
        for attachment in &request.attachments {
            match &attachment.content {
                Content::Bytes(bytes) => send_bytes(&exchange.sender, bytes).await?,
                Content::File(path) => send_file(&exchange.sender, path).await?,
            }
        }
        Ok(exchange)
    }

    /// For an agent whose copy was damaged or removed.
    pub async fn provide_anew(&self, request: &ModuleRequest, payloads: &Payloads) -> Result<()> {
        let code = (request.compile)(&self.platform)?;
        self.packages.lock().await.retain(|key| request.needs(&code).all(|needed| needed.key() != key));
        for mut exchange in self.provide(&code, request, payloads).await? {
            match exchange.next().await? {
                Reply::Done => exchange.finish(),
                reply => return Err(unwanted(reply)),
            }
        }
        Ok(())
    }

    async fn provide(
        &self,
        code: &Artifact,
        request: &ModuleRequest,
        payloads: &Payloads,
    ) -> Result<Vec<Exchange>> {
        let (mut packages, mut installs) = (self.packages.lock().await, Vec::new());
        for needed in Vec::from_iter(request.needs(code).filter(|needed| !packages.contains(needed.key()))) {
            let job = Job::Install { key: needed.key().to_owned(), compressed: self.compress };
            let exchange = self.session.start(job).await?;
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
            packages.insert(needed.key().to_owned());
            installs.push(exchange);
        }
        Ok(installs)
    }
}

impl ModuleRequest {
    pub(crate) async fn outcome(&self, mut exchange: Exchange, log: &dyn Log) -> Result<Outcome> {
        let reply = exchange
            .next_after_log(&self.rights, self.modes.live, &self.arguments.clone().into(), log)
            .await?;
        outcome(reply).inspect(|_| exchange.finish())
    }

    fn needs<'a>(&'a self, code: &'a Artifact) -> impl Iterator<Item = Need<'a>> {
        std::iter::once(Need::Code(code)).chain(self.sources.iter().map(Need::Sources))
    }

    fn to_call(&self, code: &Artifact) -> Call {
        Call {
            after: None,
            package: code.key.clone(),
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
        Reply::Missing { reason } => Ok(Outcome::NotRun { reason }),
        Reply::Withheld => Ok(Outcome::NotRun { reason: "it was withheld".into() }),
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
