//! The controller's side of `bootstrap.sh`, which turns a shell into an agent.

use std::io;

use drover_plugin::Platform;
use drover_protocol::Reply;
use drover_protocol::frame::Error::Closed;
use drover_value::Diagnostic;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt};

use crate::error::{Result, TransportError, failed, protocol_violation};
use crate::link::{Link, Stage};
use crate::payloads::{AgentImage, Payloads};
use crate::session::read_reply;

const SCRIPT: &str = include_str!("bootstrap.sh");

/// How much a login may print before the agent starts.
const MAX_NOISE_BYTES: u64 = 1024 * 1024;

/// Room for the keys of some 60,000 packages.
const LARGEST_GREETING: usize = 4 << 20;

const QUOTED_NOISE_CHARS: usize = 200;

#[derive(Clone, Copy)]
pub struct Bootstrap<'a> {
    pub payloads: &'a Payloads,
    /// The preferred place for the cache.
    pub place: Option<&'a str>,
    /// Then there is no network to spare.
    pub is_local: bool,
}

/// A link with an agent at its far end.
pub struct Greeting {
    pub link: Link,
    pub hello: Hello,
}

pub struct Hello {
    pub packages: Vec<String>,
    pub platform: Platform,
}

struct Dialogue {
    link: Link,
    marker: String,
    noise_left: u64,
    /// The last line that was not for us.
    noise: String,
}

/// Why a dialogue gave no agent.
enum Setback {
    Closed(Stage),
    BadCachedAgent,
    Error(TransportError),
}

impl Bootstrap<'_> {
    /// `open` starts a shell that runs the script it is given. It is called a second time if the agent
    /// in the cache won't start, to replace it.
    pub async fn run<F: Future<Output = Result<Link>>>(self, open: impl Fn(String) -> F) -> Result<Greeting> {
        for reuse in [true, false] {
            let marker = format!("drover{:016x}", fastrand::u64(..));
            let link = open(self.script(&marker, reuse)?).await?;
            let mut dialogue = Dialogue { link, marker, noise_left: MAX_NOISE_BYTES, noise: String::new() };
            match self.converse(&mut dialogue).await {
                Ok(hello) => return Ok(Greeting { link: dialogue.link, hello }),
                Err(Setback::BadCachedAgent) => {}
                Err(Setback::Error(error)) => return Err(error),
                Err(Setback::Closed(stage)) => return Err(dialogue.explain(stage).await),
            }
        }
        Err(protocol_violation("it would not replace its agent"))
    }

    async fn converse(self, dialogue: &mut Dialogue) -> Result<Hello, Setback> {
        dialogue.hear(Stage::Login).await?;
        let mut line = dialogue.hear(Stage::Bootstrap).await?;
        if let Some(("send", format, agent)) = self.understand(&line) {
            // After a failed write comes the end of the output, and the link then knows the cause.
            let _ = match format == "gzip" && !self.is_local {
                true => {
                    let packed = self.payloads.compressed_agent(agent).await.map_err(Setback::Error)?;
                    dialogue.upload("gzip", &packed).await
                }
                false => dialogue.upload("plain", agent.bytes).await,
            };
            line = dialogue.hear(Stage::Bootstrap).await?;
        }
        match (self.understand(&line), line.strip_prefix("platform ")) {
            (Some(("start", "cached", agent)), _) => {
                dialogue.hello(agent).await.map_err(|_| Setback::BadCachedAgent)
            }
            (Some(("start", "new", agent)), _) => dialogue.hello(agent).await,
            (_, Some(found)) => Err(Setback::Error(no_agent(&self.agents(), found))),
            _ if line == "homeless" => Err(Setback::Error(homeless())),
            _ => Err(Setback::Error(protocol_violation(format!("it said {line:?}")))),
        }
    }

    /// The modules know only Linux. A controller's own agent is for the tasks that are delegated to it.
    fn agents(self) -> Vec<AgentImage> {
        let fits = |agent: &AgentImage| self.is_local || agent.system_and_machine().0 == "Linux";
        self.payloads.agents.iter().copied().filter(fits).collect()
    }

    /// Two words, and then the position of the agent that the target needs.
    fn understand(self, line: &str) -> Option<(&str, &str, AgentImage)> {
        let [verb, manner, position] = Vec::from_iter(line.split(' '))[..] else { return None };
        Some((verb, manner, *self.agents().get(position.parse::<usize>().ok()?)?))
    }

    fn script(self, marker: &str, reuse: bool) -> Result<String> {
        let describe = |agent: &AgentImage| {
            let (system, machine) = agent.system_and_machine();
            format!("{system} {machine} agent-{} {}", agent.digest, agent.bytes.len())
        };
        let settings = [
            ("marker", marker),
            ("agents", &Vec::from_iter(self.agents().iter().map(describe)).join(" ")),
            ("first", self.place.unwrap_or_default()),
            ("reuse", if reuse { "yes" } else { "no" }),
        ];
        let mut lines = vec!["{".to_owned()];
        for (name, value) in settings {
            let value =
                shlex::try_quote(value).map_err(|_| failed("remote_tmp contains a null character"))?;
            lines.push(format!("drover_{name}={value}"));
        }
        let code = SCRIPT.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        lines.extend(code.map(str::to_owned));
        Ok(lines.join("\n") + "\n}\n")
    }
}

impl Dialogue {
    /// What follows the next marker, which noise with no line end may precede on the same line.
    async fn hear(&mut self, stage: Stage) -> Result<String, Setback> {
        loop {
            let mut line = Vec::new();
            let mut output = (&mut self.link.reader).take(self.noise_left);
            let count = output.read_until(b'\n', &mut line).await.unwrap_or(0);
            self.noise_left = output.limit();
            let line = String::from_utf8_lossy(&line);
            if let Some((_, said)) = line.split_once(&self.marker) {
                return Ok(said.trim().to_owned());
            } else if self.noise_left == 0 {
                let error = Diagnostic::new("the login printed over 1 MiB before the agent could start");
                return Err(Setback::Error(
                    error.hint("check the shell's start-up files on the target").into(),
                ));
            } else if count == 0 {
                return Err(Setback::Closed(stage));
            } else if !line.trim().is_empty() {
                self.noise = line.trim().chars().take(QUOTED_NOISE_CHARS).collect();
            }
        }
    }

    async fn explain(self, stage: Stage) -> TransportError {
        drop(self.link.writer);
        drop(self.link.reader);
        let mut error = self.link.ending.explain(stage).await;
        // `nologin` and forced commands say what is wrong on stdout.
        if stage == Stage::Login && !self.noise.is_empty() {
            let (TransportError::Failed(cause) | TransportError::Unreachable(cause)) = &mut error;
            cause.message = format!("{}: {}", cause.message, self.noise);
        }
        error
    }

    async fn upload(&mut self, format: &str, bytes: &[u8]) -> io::Result<()> {
        self.link.writer.write_all(format!("{format} {}\n", bytes.len()).as_bytes()).await?;
        self.link.writer.write_all(bytes).await
    }

    async fn hello(&mut self, agent: AgentImage) -> Result<Hello, Setback> {
        match read_reply(&mut self.link.reader, LARGEST_GREETING).await {
            Ok((_, Reply::Hello { packages, is_cramped })) => {
                Ok(Hello { packages, platform: Platform { target: agent.target.into(), is_cramped } })
            }
            Ok(_) => Err(Setback::Error(protocol_violation("it sent no greeting"))),
            Err(Closed) => Err(Setback::Closed(Stage::Bootstrap)),
            Err(error) => Err(Setback::Error(protocol_violation(error))),
        }
    }
}

fn no_agent(agents: &[AgentImage], found: &str) -> TransportError {
    let known = Vec::from_iter(agents.iter().map(|agent| agent.system_and_machine().1)).join(" and ");
    let known = if known.is_empty() { "the controller".into() } else { format!("Linux on {known}") };
    Diagnostic::new(format!("the target is {found:?}, and this drover has an agent only for {known}"))
        .hint("release packages have agents for x86_64 and aarch64; only `raw` and `script` need none")
        .into()
}

fn homeless() -> TransportError {
    Diagnostic::new("found no folder on the target that is private, writable and allows running programs")
        .hint("set ansible_remote_tmp to one; drover also tried ~/.cache, /var/tmp, /tmp and /dev/shm")
        .into()
}
