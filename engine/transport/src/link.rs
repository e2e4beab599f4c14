use std::pin::Pin;

use tokio::io::{AsyncRead, AsyncWrite, BufReader};

use crate::TransportError;

pub type Reader = BufReader<Box<dyn AsyncRead + Send + Unpin>>;
pub type Writer = Box<dyn AsyncWrite + Send + Unpin>;

/// The stdin and stdout of a POSIX shell on a target, and later of the agent that replaces it.
pub struct Link {
    pub reader: Reader,
    pub writer: Writer,
    /// To be awaited once the pipe has closed, to learn why. Dropping it hangs up.
    pub ending: Ending,
}

pub type Ending = Box<dyn End>;

pub trait End: Send {
    fn explain(self: Box<Self>, stage: Stage) -> Pin<Box<dyn Future<Output = TransportError> + Send>>;
}

/// How far a link had come when it closed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// No shell had answered.
    Login,
    Bootstrap,
    Session,
}

impl Stage {
    pub fn summary(self) -> &'static str {
        match self {
            Self::Login => "could not start /bin/sh on the target",
            Self::Bootstrap => "could not start the agent",
            Self::Session => "the agent ended unexpectedly",
        }
    }
}

impl Link {
    pub fn new(
        reader: impl AsyncRead + Send + Unpin + 'static,
        writer: impl AsyncWrite + Send + Unpin + 'static,
        ending: impl End + 'static,
    ) -> Self {
        Self { reader: BufReader::new(Box::new(reader)), writer: Box::new(writer), ending: Box::new(ending) }
    }
}
