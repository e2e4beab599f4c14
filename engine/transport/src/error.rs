use std::fmt::Display;

use drover_value::Diagnostic;

pub(crate) type Result<T, E = TransportError> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum TransportError {
    /// The host could not be reached, or the connection to it broke.
    #[error("{0}")]
    Unreachable(Diagnostic),
    #[error("{0}")]
    Failed(Diagnostic),
}

impl From<Diagnostic> for TransportError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Failed(diagnostic)
    }
}

pub(crate) fn failed(message: impl Display) -> TransportError {
    Diagnostic::new(message).into()
}

pub(crate) fn protocol_violation(cause: impl Display) -> TransportError {
    Diagnostic::new(format!("the target broke the agent's protocol: {cause}"))
        .hint("check that nothing in the login's start-up files keeps writing to stdout in the background")
        .into()
}

/// `summary: stderr`, or the summary alone for a program that said nothing.
pub(crate) fn with_stderr(summary: impl Display, stderr: &str) -> Diagnostic {
    match stderr.trim() {
        "" => Diagnostic::new(summary),
        stderr => Diagnostic::new(stderr.replace("\r\n", "\n")).during(summary),
    }
}
