use std::ffi::OsString;
use std::sync::Arc;

use drover_grants::{Act, Rights};
use drover_plugin::{Channel, Level, Modes};
use serde::{Deserialize, Serialize};

use crate::Secret;
use crate::frame::Id;

/// From the controller. A *stream* is any number of `Data`, then `End`.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Start(Job),
    Data(#[serde(with = "serde_bytes")] Vec<u8>),
    End,
    /// Nobody waits for this exchange any more. A module that has started still runs to its end.
    Cancel,
}

/// What an exchange is for. Any of them can end with [`Reply::Failed`].
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Job {
    /// A stream follows with a precompiled package, as gzip if `compressed`. Ends with `Done`.
    /// A call that needs the package may be sent without waiting for that.
    Install { key: String, compressed: bool },
    /// A stream follows for each attachment. Any number of `Log`, `Act` and `Output`, then `Result`,
    /// `Missing` or `Withheld`.
    Run(Box<Call>),
    /// Perhaps `Act`, then `Opened`, any number of `Data`, and `Done`.
    Fetch {
        path: OsString,
        directory: Option<OsString>,
        environment: Vec<(String, String)>,
        rights: Arc<Rights>,
    },
    /// Starts a shell as another user. `Data` carries its stdin one way and its stdout the other.
    /// Ends with `Refused` or `Exited`.
    Escalate(Escalate),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    /// The key of the package.
    pub package: String,
    /// The key of the sources that it interprets, which are installed as a package is.
    pub sources: Option<String>,
    pub name: String,
    /// A map, as CBOR.
    #[serde(with = "serde_bytes")]
    pub arguments: Vec<u8>,
    pub path_parameters: Vec<String>,
    pub modes: Modes,
    pub rights: Arc<Rights>,
    pub environment: Vec<(String, String)>,
    pub directory: Option<OsString>,
    /// Their names, in the order of their streams.
    pub attachments: Vec<String>,
    /// With this the result comes at once, and names the job.
    pub background: Option<Background>,
    /// The call that must end before this one starts.
    pub after: Option<Id>,
}

/// `async`: the call runs in a process that outlives the connection.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Background {
    /// Where its result goes. It may start with `~` or `$HOME`.
    pub directory: String,
    pub seconds: u64,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Escalate {
    pub program: String,
    pub arguments: Vec<String>,
    /// Whether it needs a terminal, to ask for the password.
    pub terminal: bool,
    pub dialogue: Dialogue,
}

/// What to expect of a program that starts a shell as another user.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dialogue {
    pub prompt: Prompt,
    /// What the shell writes to standard output once it runs.
    pub success: String,
    pub password: Option<Secret>,
    /// How long to wait for either.
    pub timeout_seconds: u32,
}

/// How a program asks for the password.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Prompt {
    Exactly(String),
    /// It waits after a colon. If there are words, the line must have one of them.
    Question {
        words: Vec<String>,
    },
}

/// From the agent, which the controller does not trust.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// The first frame, which belongs to no exchange.
    Hello {
        /// The keys of those in the agent's cache.
        packages: Vec<String>,
        is_cramped: bool,
    },
    Log {
        level: Level,
        message: String,
    },
    Act(Act),
    /// Lines from a program that is still running.
    Output(Channel, #[serde(with = "serde_bytes")] Vec<u8>),
    /// The module's result map, as CBOR.
    Result(#[serde(with = "serde_bytes")] Vec<u8>),
    /// The package is gone from the cache, or can't be loaded, so nothing ran.
    Missing {
        reason: String,
    },
    Opened {
        mode: u32,
        size: u64,
    },
    Data(#[serde(with = "serde_bytes")] Vec<u8>),
    Done,
    Refused(Refusal),
    Exited {
        stderr: String,
    },
    Failed {
        message: String,
        hint: Option<String>,
        denied: bool,
    },
    /// Nothing ran, because the call that this one follows didn't either, or gave facts.
    Withheld,
    /// It belongs to no exchange, and comes at every [`HEARTBEAT`](crate::HEARTBEAT) while one is open.
    Alive,
}

/// Why the agent gave up on becoming another user.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    MissingPassword,
    IncorrectPassword,
    Timeout { stderr: String },
}
